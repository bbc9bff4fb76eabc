"""Groups posts by their vectors alone, where there are too many to judge pair by pair."""

from collections.abc import Iterable, Sequence

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from m3.auto.reading.sentences import Vectors, unit
from m3.base.method import Rows

_AT_ONCE = 2000


def numbered(sets: Iterable[Rows], size: int) -> Rows:
    """For each post, the number of its set, or -1."""
    numbers = np.full(size, -1)
    for number, own in enumerate(sets):
        numbers[own] = number
    return numbers


def by_number(numbers: Rows) -> list[Rows]:
    """The places of each number but -1."""
    return [np.flatnonzero(numbers == number) for number in np.unique(numbers[numbers >= 0])]


def outside(sets: Sequence[Rows], rows: Rows) -> Rows:
    """Those of the rows that are in no set, in their order."""
    return rows[~np.isin(rows, np.concatenate([rows[:0], *sets]))]


def closeness(vectors: Vectors) -> float:
    """The mean likeness of each to the centre of the others, which a newcomer would be held to."""
    return float(np.vdot(unit(vectors.sum(axis=0) - vectors), vectors)) / max(len(vectors), 1)


def grown(vectors: Vectors, sets: list[Rows], rest: Rows, share: float, least: float) -> list[Rows]:
    """Each of the rest joins the nearest set, given that share of its closeness, and `least`."""
    if not sets or not len(rest):
        return sets
    targets, usual = centres(vectors, sets), np.array([closeness(vectors[own]) for own in sets])
    best = nearest(vectors[rest], targets)
    is_near = (
        np.einsum("ij,ij->i", vectors[rest], targets[best])
        >= np.maximum(share * usual, least)[best]
    )
    rest, best = rest[is_near], best[is_near]
    return [np.sort(np.concatenate([own, rest[best == at]])) for at, own in enumerate(sets)]


def merged(vectors: Vectors, sets: list[Rows], least: float) -> list[Rows]:
    """Sets whose centres are so alike become one."""
    if len(sets) < 2:
        return sets
    families = by_number(fcluster(tree_of(vectors, sets), 1 - least, "distance"))
    return [np.sort(np.concatenate([sets[at] for at in family])) for family in families]


def tree_of(vectors: Vectors, sets: Sequence[Rows]) -> Vectors:
    """Average linkage of their centres."""
    found = centres(vectors, sets)
    return np.asarray(linkage(squareform(1 - found @ found.T, checks=False).clip(0), "average"))


def centres(vectors: Vectors, sets: Iterable[Rows]) -> Vectors:
    return unit(np.array([vectors[rows].mean(axis=0) for rows in sets]))


def nearest(vectors: Vectors, targets: Vectors) -> Rows:
    starts = range(0, len(vectors), _AT_ONCE)
    return np.concatenate(
        [(vectors[at : at + _AT_ONCE] @ targets.T).argmax(axis=1) for at in starts]
    )


def halves(vectors: Vectors, rows: Rows) -> tuple[Rows, Rows]:
    """By 2-means. Neither half has less than a tenth of the rows."""
    own = vectors[rows] - vectors[rows].mean(axis=0)
    side = own @ own[np.linalg.norm(own, axis=1).argmax()]
    for _ in range(8):
        side = own @ (np.sign(side) @ own)
    least = -(-len(rows) // 10)
    cut = np.clip(np.count_nonzero(side < 0), least, len(rows) - least)
    order = rows[side.argsort(kind="stable")]
    return np.sort(order[:cut]), np.sort(order[cut:])
