"""Gathers the mentions of each phrase into its senses and its link probability."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from m3.wikipedia.arrays import RaggedArrayWriter, append, distinct, mapped
from m3.wikipedia.keys import ABSENT
from m3.wikipedia.store import SENSE, USAGE

_MOST_SENSES = 32
_LOWEST_PRIOR = 0.01
_LINKING = np.dtype([("anywhere", "u4"), ("in_prose", "u4"), ("prior", "f4")])


def write_senses(folder: Path, work: Path, buckets: Iterable[NDArray[Any]]) -> int:
    """Returns the number of anchors."""
    senses, count = RaggedArrayWriter(folder / "senses"), 0
    (folder / "anchors.keys").touch()
    (work / "linking").touch()
    for mentions in buckets:
        keys, anchors = np.unique(mentions["key"], return_inverse=True)
        append(folder / "anchors.keys", keys)
        senses.extend(*_senses(anchors, mentions))
        linking = np.zeros(len(keys), _LINKING)
        is_link = mentions["source"] != ABSENT
        for column, counted in (("anywhere", is_link), ("in_prose", mentions["in_prose"])):
            pairs = distinct(anchors[counted] << 32 | mentions["source"][counted])
            linking[column] = np.bincount(pairs >> 32, minlength=len(keys))
        np.maximum.at(linking["prior"], anchors, mentions["prior"])
        append(work / "linking", linking)
        count += len(keys)
    return count


def write_usage(folder: Path, work: Path, occurrences: NDArray[np.uint32]) -> None:
    """`occurrences` counts articles: all, those with links, and those that use lower case."""
    linking = mapped(work / "linking", _LINKING)
    (folder / "anchors").touch()
    for start in range(0, len(linking), 1_000_000):
        part = linking[start : start + 1_000_000]
        anywhere, among_links, lowercase = occurrences[start : start + len(part)].T
        usage = np.empty(len(part), USAGE)
        # One imagined link in 1 / prior imagined uses: it takes many real links to make an
        # everyday phrase a strong anchor, and none for a rare name.
        imagined = 1 / np.maximum(part["prior"], _LOWEST_PRIOR)
        uses = np.maximum(among_links, part["in_prose"])
        usage["link_probability"] = (part["in_prose"] + 1) / (uses + imagined)
        usage["link_count"] = part["anywhere"]
        usage["occurrences"] = anywhere
        usage["lowercase_share"] = lowercase / np.maximum(anywhere, 1)
        append(folder / "anchors", usage)


def _senses(
    anchors: NDArray[np.intp], mentions: NDArray[Any]
) -> tuple[NDArray[Any], NDArray[np.intp]]:
    pairs, pair_of_mention = np.unique(anchors << 32 | mentions["target"], return_inverse=True)
    weights = np.bincount(pair_of_mention, mentions["weight"])
    owners = pairs >> 32
    senses = np.empty(len(pairs), SENSE)
    senses["concept"] = pairs & 0xFFFFFFFF
    senses["commonness"] = weights / np.bincount(owners, weights)[owners]
    ranks = np.arange(len(pairs)) - owners.searchsorted(owners)
    kept = np.lexsort((-weights, owners))[ranks < _MOST_SENSES]
    return senses[kept], np.minimum(np.bincount(owners), _MOST_SENSES)
