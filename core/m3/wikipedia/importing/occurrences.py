"""The third pass: counts the articles whose prose has each anchor, linked or not."""

import pickle
import zlib
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

from m3.text.words import words
from m3.wikipedia.arrays import RaggedArray, append, mapped
from m3.wikipedia.keys import ABSENT, MULTIPLIER, Keys, phrase_key, rows_of
from m3.wikipedia.qualifiers import bare_title

_LONGEST_PHRASE = 6


def write_sieve(folder: Path, work: Path) -> None:
    """A table by the top bits of a key, which rules out most phrases without a search."""
    anchors = mapped(folder / "anchors.keys", np.uint64)
    sieve = np.zeros(8 << len(anchors).bit_length(), bool)
    sieve[_slots(anchors, len(sieve))] = True
    append(work / "sieve", sieve)


def count_occurrences(folder: Path, batch: Path) -> tuple[NDArray[np.intp], NDArray[np.uint32]]:
    """The anchors in a batch. For each, the articles: all, with links, and in lower case."""
    first, articles = pickle.loads(batch.with_suffix(".prose").read_bytes())
    anchors = mapped(folder / "anchors.keys", np.uint64)
    sieve = mapped(batch.with_name("sieve"), bool)
    texts = RaggedArray(folder / "texts")

    tokens, capitals = [], [np.empty(0, np.uint8)]
    for concept, (_, prose) in enumerate(articles, first):
        tokens += zlib.decompress(texts[concept].data).split(b" ")[: prose.length]
        capitals.append(np.unpackbits(np.frombuffer(prose.capitals, np.uint8), count=prose.length))
    word_keys = np.fromiter(map(xxh3_64_intdigest, tokens), np.uint64, len(tokens))
    capitals_before = np.append(0, np.cumsum(np.concatenate(capitals), dtype=np.int64))
    owners = np.repeat(np.arange(len(articles)), [prose.length for _, prose in articles])
    own_titles = np.array([phrase_key(words(bare_title(t))) for t, _ in articles], np.uint64)

    found, phrases = [], word_keys
    for length in range(1, _LONGEST_PHRASE + 1):
        starts = np.flatnonzero(sieve[_slots(phrases, len(sieve))])
        starts = starts[owners[starts] == owners[starts + length - 1]]
        # An article cannot link to itself, so its own title says nothing of linking.
        starts = starts[phrases[starts] != own_titles[owners[starts]]]
        starts = starts[np.argsort(phrases[starts])]  # Searching in order is kind to the cache.
        rows = rows_of(anchors, phrases[starts])
        has_capital = capitals_before[starts + length] > capitals_before[starts]
        found.append((rows << 32 | owners[starts] << 1 | has_capital)[rows != ABSENT])
        phrases = phrases[:-1] * np.uint64(MULTIPLIER) + word_keys[length:]

    uses = np.sort(np.concatenate(found))
    uses = uses[np.diff(uses >> 1, prepend=ABSENT) != 0]  # One an article, lower case first.
    rows, anchor_of_use = np.unique(uses >> 32, return_inverse=True)
    has_links = np.array([prose.has_links for _, prose in articles], bool)
    columns = (None, has_links[(uses & 0xFFFFFFFF) >> 1], 1 - (uses & 1))
    counts = [np.bincount(anchor_of_use, weights) for weights in columns]
    return rows, np.stack(counts, axis=1).astype(np.uint32)


def _slots(keys: Keys, size: int) -> NDArray[np.int64]:
    return (keys >> np.uint64(65 - size.bit_length())).view(np.int64)
