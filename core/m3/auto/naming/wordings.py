"""Names in the posts' own words."""

import heapq
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product

import regex

from m3.auto.naming.capitals import spell
from m3.auto.naming.digest import Digest
from m3.auto.naming.phrases import Key, Phrase, key_of
from m3.auto.naming.subjects import is_split_subject
from m3.text.languages import FOREIGN
from m3.text.lexicon import usage
from m3.text.stopwords import MONTHS
from m3.text.words import fold, words

PHRASES, SINGLE_WORDS = 12, 8
LEAST_WEIGHT = 1.6
"""A name must say more than "time" or "people" does."""
LEAST_COMPOUND_SHARE = 0.18
FEW = 8
RARE, MOSTLY_A_NAME = 2.5, 0.75
CUT_SHORT = 0.7
"""A phrase that runs on into one word this often is a scrap of a longer one."""
LEAST_TITLE_SHARE = 0.3

_WORD = r"[\p{Lu}\d][\w'-]*"
_QUOTED = regex.compile(rf"[“\"]({_WORD}(?: (?:of |the |and |in |& )?{_WORD}){{0,2}})[,.]?[”\"]")


def best_phrases(digest: Digest) -> list[Key]:
    if _shares_one_foreign_word(digest):
        return []
    promise: tuple[dict[Key, float], dict[Key, float]] = {}, {}
    for key, uses in digest.phrases.items():
        is_sound = _is_borne_out(digest, key, uses[0]) if len(uses) == 1 else is_whole(uses)
        says_enough = is_sound and sum(digest.weights.get(s, 2) for s in key) >= LEAST_WEIGHT
        if says_enough and not (_is_scrap(digest, uses[0].written) or _describes_a_name(uses)):
            salience = [digest.salience.get(stem, 0) for stem in key]
            share = len(uses) / digest.size
            promise[len(key) == 1][key] = (sum(salience) + 2 * min(salience)) * math.sqrt(share)
    return [
        key
        for scores, count in zip(promise, (PHRASES, SINGLE_WORDS), strict=True)
        for key in heapq.nlargest(count, scores, key=scores.__getitem__)
    ]


def compounds(digest: Digest, keys: Sequence[Key], titles: Sequence[str]) -> Iterator[str]:
    """Posts say "floods in Colorado" and "Colorado is flooded"; a reader says "Colorado floods"."""
    names, nouns = [], []
    for key in sorted(keys, key=lambda key: -len(digest.phrases[key]) * len(key) ** 0.7):
        uses = digest.phrases[key]
        if len(uses) >= max(2, LEAST_COMPOUND_SHARE * digest.size) and len(key) < 3:
            written = " ".join(uses[0].written)
            if _is_name(written):
                names.append(uses)
            elif _is_noun(written) and not all(use.is_tag for use in uses):
                nouns.append(uses)
    if nouns:
        spelt = [spell(uses, digest.store) for uses in names[:2]]
        spelt += [t for t in titles if _is_name(t) and len(words(t)) < 3 and "," not in t][:2]
        heads = [spell(uses, digest.store, opens=False) for uses in nouns[:3]]
        for name, head in product(dict.fromkeys(spelt), heads):
            named, stems = set(key_of(name)), key_of(head)
            together = sum(stems[-1] in own and not named.isdisjoint(own) for own in digest.stems)
            is_repeated = any(stem in name.lower() for stem in stems)
            if together >= max(2, LEAST_COMPOUND_SHARE * digest.size) and not is_repeated:
                yield f"{name} {head}"


def quoted_titles(digest: Digest) -> dict[str, float]:
    """Shows and books that the posts name in quotation marks, and the share that name each."""
    uses = Counter(title for text in digest.texts for title in set(_QUOTED.findall(text.quotable)))
    shares = {title: count / digest.size for title, count in sorted(uses.items())}
    return {
        title: share
        for title, share in shares.items()
        if share >= LEAST_TITLE_SHARE and (key := key_of(title)) and len(set(key)) == len(key)
    }


def _shares_one_foreign_word(digest: Digest) -> bool:
    """Nothing tells us whether that word is a subject, or the language's "very"."""
    shared = [stem for stem, uses in digest.stem_uses.items() if 2 * uses > digest.size]
    is_known = any(usage(fold(digest.written[stem])).is_known for stem in shared)
    return digest.foreign > FOREIGN and digest.size < FEW and len(shared) < 2 and not is_known


def _is_borne_out(digest: Digest, key: Key, use: Phrase) -> bool:
    """One post's phrase can name the group only if other posts have its words."""
    if use.before or use.after:
        return len(key) == 1 and digest.stem_uses[key[0]] > 1
    return digest.size < 3 or all(digest.stem_uses[stem] > 1 for stem in key)


def is_whole(uses: Sequence[Phrase]) -> bool:
    edges = Counter((side, word) for u in uses for side, word in enumerate((u.before, u.after)))
    return all(count < CUT_SHORT * len(uses) for (_, word), count in edges.items() if word)


def _describes_a_name(uses: Sequence[Phrase]) -> bool:
    """As a headline does, with "drug maker Acme". A reader would say only the name."""
    endings = [use.written[-2:] for use in uses if use.has_plain_capitals and use.written[1:]]
    count = sum(w.islower() and usage(fold(w)).noun > 0.5 and n[0].isupper() for w, n in endings)
    return 2 * count > len(uses)


def is_accident(digest: Digest, key: Key) -> bool:
    """Posts that share one ordinary word and nothing else may each mean another "pitch"."""
    uses = digest.phrases.get(key, ())
    if len(key) > 1 or not 1 < digest.size < FEW or not uses or digest.has_clear_subject:
        return False
    lower = [use for use in uses if use.written[0].islower()]
    is_ordinary = 2 * len(lower) >= len(uses) and any(
        use.has_plain_capitals or usage(fold(use.written[0])).capitalised < MOSTLY_A_NAME
        for use in lower
    )
    shared = (stem for stem, count in digest.stem_uses.items() if 2 * count > digest.size)
    return is_ordinary and not any(digest.weights[s] > RARE and s not in key for s in shared)


def is_source(digest: Digest, key: Key) -> bool:
    """An outlet that writes "our Acme experts" is not writing about Acme."""
    names = (digest.phrases.get((stem,), ()) for stem in digest.names.intersection(key))
    return any(sum(use.follows_our and bool(use.after) for use in uses) > 1 for uses in names)


def _is_scrap(digest: Digest, written: Sequence[str]) -> bool:
    """Two letters alone, such as a hashtag's "PH", an "Israeli" with no noun, or a split name."""
    joined = fold("".join(written))
    last = usage(fold(written[-1]))
    if last.adjective > 0.55 and last.capitalised > 0.9 and not digest.foreign > FOREIGN:
        return True
    if len(written) == 1:
        return len(joined) < 3 and joined.isascii() and joined.isalpha()
    return is_split_subject(written)


def _is_name(text: str) -> bool:
    known = [usage(word) for word in words(text)]
    is_proper = all(word.name > 0.6 and word.capitalised > 0.6 for word in known)
    return is_proper and len(text) > 2 and text.lower() not in MONTHS


def _is_noun(text: str) -> bool:
    found = words(text)
    return all(len(w) > 2 and usage(w).noun > 0.4 and usage(w).capitalised < 0.5 for w in found)
