"""The levels below and above a topic."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from m3.auto.grouping.linkage import average_linkage
from m3.auto.reading.lenses import unit
from m3.auto.reading.sentences import Vectors
from m3.auto.reading.signals import Signals
from m3.base.method import Group, Rows

SMALLEST_DIVIDED = 10
SMALLEST_PART = 3
LEAST_PART_SHARE = 0.04
MOST_PARTS = 6
POSTS_COMPARED = 300
PART_LIKENESS = 0.07
"""The mean likeness within a part, once all that the whole topic shares is taken away."""
LEAST_DIVIDED_SHARE = 0.3
"""Two small knots in a large topic do not divide it."""
KINSHIP = 0.45
"""The likeness of two topics' centres at which they have one broader subject."""


def divided(signals: Signals, rows: Rows) -> Group:
    """The topic, with subtopics where it truly divides."""
    if len(rows) < SMALLEST_DIVIDED:
        return Group(rows)
    step = -(-len(rows) // POSTS_COMPARED)
    words = _repeated_words(signals, rows, step)
    both = np.hstack([signals.detail[rows], 0.8 * words])
    rest = unit(both - both.mean(axis=0))
    compared, has_word = rest[::step], words[::step] > 0
    least = max(SMALLEST_PART, LEAST_PART_SHARE * len(compared))
    knots = average_linkage(compared, PART_LIKENESS)
    knots = [knot for knot in knots if len(knot) >= least and _has_own_word(has_word, knot)]
    knots = sorted(knots, key=len)[-MOST_PARTS:]
    if len(knots) < 2 or sum(map(len, knots)) < LEAST_DIVIDED_SHARE * len(compared) + 2:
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
        return [divided(signals, rows) for rows in groups]
    views = signals.gist, signals.field
    centres = unit(np.array([np.hstack([v[rows].mean(axis=0) for v in views]) for rows in groups]))
    families = average_linkage(centres, KINSHIP)
    kin = [[groups[number] for number in family] for family in families]
    return [
        Group(np.sort(np.concatenate(parts)), parts) if parts[1:] else divided(signals, parts[0])
        for parts in kin
    ]


def _repeated_words(signals: Signals, rows: Rows, step: int) -> Vectors:
    words = signals.words[rows]
    columns, uses = np.unique(words[::step].indices, return_counts=True)
    commonest = np.argsort(-uses, kind="stable")[: min(200, (uses > 1).sum())]
    weights: Vectors = words[:, columns[commonest]].toarray()
    return weights


def _has_own_word(has_word: NDArray[np.bool_], knot: Rows) -> bool:
    """A real part has a word that most of its posts use, and few of the others."""
    inside = has_word[knot].sum(axis=0)
    outside = (has_word.sum(axis=0) - inside) / max(len(has_word) - len(knot), 1)
    return bool(((inside >= SMALLEST_PART) & (inside / len(knot) - outside >= 0.5)).any())
