"""The levels below and above a topic."""

from collections.abc import Sequence

import numpy as np

from m3.features.sentences import Vectors
from m3.features.signals import Signals, unit
from m3.grouping.neighbours import members
from m3.method import Group, Rows

SMALLEST_DIVIDED = 10
SMALLEST_PART = 3
LEAST_PART_SHARE = 0.06
MOST_PARTS = 6
POSTS_COMPARED = 300
PART_LIKENESS = 0.13
"""The mean likeness within a part, once all that the whole topic shares is taken away."""
LEAST_DIVIDED_SHARE = 0.45
"""Two small knots in a large topic do not divide it."""
KINSHIP = 0.5
"""The likeness of two topics' centres at which they have one broader subject."""


def divided(signals: Signals, rows: Rows) -> Group:
    """The topic, with subtopics where it truly divides."""
    if len(rows) < SMALLEST_DIVIDED:
        return Group(rows)
    step = -(-len(rows) // POSTS_COMPARED)
    rest = _differences(signals, rows, step)
    compared = rest[::step]
    knots = _average_linkage(compared @ compared.T, PART_LIKENESS)
    least = max(SMALLEST_PART, LEAST_PART_SHARE * len(compared))
    knots = sorted((knot for knot in knots if len(knot) >= least), key=len)[-MOST_PARTS:]
    if len(knots) < 2 or sum(map(len, knots)) < LEAST_DIVIDED_SHARE * len(compared):
        return Group(rows)
    if step == 1:
        return Group(rows, [rows[knot] for knot in knots])
    likeness = rest @ np.array([compared[knot].mean(axis=0) for knot in knots]).T
    nearest = np.where(likeness.max(axis=1) > PART_LIKENESS, likeness.argmax(axis=1), -1)
    return Group(rows, [rows[nearest == part] for part in np.unique(nearest[nearest >= 0])])


def refined(signals: Signals, rows: Rows) -> list[Rows]:
    """The topic's subtopics, each with the other posts that are nearest to it."""
    parts = divided(signals, rows).parts
    if not parts:
        return [rows]
    centres = unit(np.array([signals.detail[part].mean(axis=0) for part in parts]))
    nearest = (signals.detail[rows] @ centres.T).argmax(axis=1)
    return [rows[nearest == part] for part in np.unique(nearest)]


def broadened(signals: Signals, groups: Sequence[Rows]) -> list[Group]:
    """Kindred topics joined, each becoming a subtopic."""
    if len(groups) < 2:
        return [Group(rows) for rows in groups]
    views = signals.gist, signals.field
    centres = unit(np.array([np.hstack([v[rows].mean(axis=0) for v in views]) for rows in groups]))
    families = _average_linkage(centres @ centres.T, KINSHIP)
    kin = [[groups[number] for number in family] for family in families]
    return [Group(np.sort(np.concatenate(parts)), parts if parts[1:] else ()) for parts in kin]


def _differences(signals: Signals, rows: Rows, step: int) -> Vectors:
    """Each post's vector and repeated words, less the topic's mean."""
    words = signals.words[rows]
    uses = np.bincount(words[::step].indices, minlength=1)
    repeated = np.flatnonzero(uses > 1)
    repeated = repeated[np.argsort(-uses[repeated], kind="stable")[:200]]
    both = np.hstack([signals.detail[rows], 0.8 * words[:, repeated].toarray()])
    return unit(both - both.mean(axis=0))


def _average_linkage(likeness: Vectors, least: float) -> list[Rows]:
    from scipy.cluster.hierarchy import fcluster, linkage

    distances = np.maximum(1 - likeness[np.triu_indices(len(likeness), 1)], 0)
    return members(fcluster(linkage(distances, "average"), 1 - least, "distance") - 1)
