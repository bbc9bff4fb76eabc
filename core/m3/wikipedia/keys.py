"""64-bit keys of titles and phrases. The index holds these in place of 50 million strings."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

from m3.text.words import fold

Keys = NDArray[np.uint64]

MULTIPLIER = 0x9E3779B97F4A7C15
"""The key of a phrase is that of all but its last word, times this, plus that of the last."""
MASK = 2**64 - 1
ABSENT = -1


def key(text: str) -> int:
    return xxh3_64_intdigest(text.encode(errors="replace"))


def phrase_key(words: Iterable[str]) -> int:
    total = 0
    for word in words:
        total = (total * MULTIPLIER + key(word)) & MASK
    return total


def canonical_title(title: str) -> str:
    """As MediaWiki spells it: no section, no underscores, a capital first."""
    title = " ".join(title.partition("#")[0].replace("_", " ").split())
    return title[:1].upper() + title[1:]


def title_keys(titles: Sequence[str]) -> Keys:
    """For each canonical title, a row: the key of its exact spelling, and of its folded one."""
    pairs = [(key(title), key(fold(title))) for title in titles]
    return np.array(pairs, np.uint64).reshape(-1, 2)


def rows_of(sorted_keys: Keys, wanted: Keys) -> NDArray[np.intp]:
    """Where each wanted key is, or ABSENT."""
    if not len(sorted_keys):
        return np.full(len(wanted), ABSENT)
    rows = sorted_keys.searchsorted(wanted)
    return np.where(sorted_keys.take(rows, mode="clip") == wanted, rows, ABSENT)
