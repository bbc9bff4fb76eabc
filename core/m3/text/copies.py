"""Finds posts that say the same in nearly the same words."""

from collections.abc import Iterator, Sequence
from zlib import crc32

from m3.text.cleaning import Text
from m3.text.words import words

Shingles = tuple[int, ...]
"""The hashes of a text's word triples, sorted."""

SHARED_TRIPLES = 0.65
"""TweetMotif's threshold on the Jaccard index."""
KEYS_PER_TEXT = 4
ORIGINALS_PER_KEY = 8
"""Bounds the work when a template puts one triple in thousands of posts."""


def shingles(prose: str) -> Shingles:
    found = words(prose)
    triples = map(" ".join, zip(found, found[1:], found[2:], strict=False))
    hashes = {crc32(triple.encode()) for triple in triples} or {crc32(" ".join(found).encode())}
    return tuple(sorted(hashes))


def originals(texts: Sequence[Text], all_shingles: Sequence[Shingles]) -> Iterator[int]:
    """For each text, the position of the first text that it copies, or its own."""
    # Near-copies almost surely share one of their smallest hashes, so only those are compared.
    by_key: dict[int, tuple[int, ...]] = {}
    for position, own in enumerate(all_shingles):
        keys = own[:KEYS_PER_TEXT]
        for earlier in sorted({earlier for key in keys for earlier in by_key.get(key, ())}):
            if _alike(own, all_shingles[earlier]) and _same_voice(texts[position], texts[earlier]):
                yield earlier
                break
        else:
            yield position
            for key in keys:
                by_key[key] = (*by_key.get(key, ())[1 - ORIGINALS_PER_KEY :], position)


def _alike(one: Shingles, other: Shingles) -> bool:
    shared = len(set(one).intersection(other))
    return shared >= SHARED_TRIPLES * (len(one) + len(other) - shared)


def _same_voice(one: Text, other: Text) -> bool:
    """Two short replies to one long post share most of their words, yet are not copies."""
    if one.own is None and other.own is None:
        return True
    return _alike(*(shingles(t.prose if t.own is None else t.own) for t in (one, other)))
