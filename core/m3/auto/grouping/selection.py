"""Finds a sitting's stories and subjects."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import squareform

from m3.auto.grouping.centres import numbered
from m3.auto.grouping.gathering import mean_between
from m3.auto.grouping.pairs import pair_chances
from m3.auto.grouping.rows import Sets, pulls, row_features
from m3.auto.grouping.sitting import LONGEST_LABELLED, Sitting
from m3.auto.reading.sentences import LEVELS, Vectors
from m3.auto.weights.judge import judge
from m3.base.method import Group, Rows

DAMPING = 0.4, 0.1
"""By level, how much less a pair counts among many likely pairs: a busy subject has several."""
CUT = 0.15, 0.16
"""By level, the mean of damped chances at which average linkage stops."""
FEW_POSTS_POWER = 0.1, 0.25
APART = 0.42
"""Two clusters stay apart if they are less alike than this share of what each is within."""
TIGHT_FROM = 4
LEAST_PULL = 0.55
"""A post belongs to the set that draws it most, if by this share of what its members have."""
LEAST_MERIT = 0.21
"""The overlap with a careful reader's row that a set must be expected to have."""
LEAST_TO_ENTER = 0.3
ONCE_SHOWN = 0.12
"""Added to the chance of posts that the reader has seen together, so that rows do not flicker."""
LEAST_ADDED = 2
"""What a subject must add to its only story."""
MOST_OF_SUBJECT = 0.8
"""A story that holds more of its subject would only say it again."""


class Selection(NamedTuple):
    stories: list[Rows]
    subjects: list[Rows]


def select(sitting: Sitting, earlier: Selection) -> Selection:
    chances = pair_chances(sitting)
    # A row that is shown tends to stay, so one that comes up while scrolling needs more.
    least_merit = LEAST_TO_ENTER if earlier.subjects else LEAST_MERIT
    found = []
    for level, _ in LEVELS:
        shown = as_sets(earlier[level], sitting.size)
        together = (shown.T @ shown) & ~np.eye(sitting.size, dtype=bool)
        sets = clusters(np.minimum(chances[level] + ONCE_SHOWN * together, 1), level)
        merits = judge(sitting.resources, "rows")(row_features(sitting, chances, sets, level))[:, 0]
        is_shown = 2 * (sets.astype(np.float32) @ shown.T) > shown.sum(axis=1)
        is_tied = mean_between(sitting.ties, sets.T.astype(np.float32)) > 0.5
        is_kept = (merits >= least_merit) | is_shown.any(axis=1) | is_tied
        found.append([*map(np.flatnonzero, sets[is_kept])])
    return Selection(*found)


def clusters(chances: Vectors, level: int, strictness: float = 1) -> Sets:
    """Average linkage, after which each post may move once to the set that suits it best."""
    if len(chances) < 2:
        return np.empty((0, len(chances)), bool)
    crowding = (chances.sum(axis=1) + 1) ** (DAMPING[level] / 2)
    damped = chances / crowding / crowding[:, None]
    tree = linkage(1 - squareform(damped, checks=False), "average")
    # Among few posts any two are likelier to share a subject, which says nothing of these two.
    strictness *= max(LONGEST_LABELLED / len(chances), 1) ** FEW_POSTS_POWER[level]
    sets = _sets_of(_cut(tree, strictness * CUT[level]))
    if not len(sets):
        return sets
    pull = pulls(sets.astype(np.float32), damped)
    best, usual = pull.argmax(axis=0), (pull * sets).sum(axis=1) / sets.sum(axis=1)
    return _sets_of(np.where(pull.max(axis=0) >= LEAST_PULL * usual[best], best + 1, 0))


def as_sets(rows: Sequence[Rows], size: int) -> Sets:
    sets = np.zeros((len(rows), size), bool)
    for members, own in zip(sets, rows, strict=True):
        members[own] = True
    return sets


def nest(stories: Sequence[Rows], subjects: Sequence[Rows], size: int) -> list[Group]:
    """A story goes whole into the subject that has half of it, or else stands alone."""
    subject_of = numbered(subjects, size)
    parts: dict[int, list[Group]] = {number: [] for number in range(-1, len(subjects))}
    for rows in stories:
        votes = np.bincount(subject_of[rows] + 1, minlength=2)[1:]
        subject_of[rows] = home = int(votes.argmax()) if 2 * votes.max() >= len(rows) else -1
        parts[home].append(Group(rows, is_story=True))
    groups = parts.pop(-1)
    for number, own in parts.items():
        rows = np.flatnonzero(subject_of == number)
        if len(own) == 1 and len(rows) - len(own[0].rows) < LEAST_ADDED:
            groups.append(Group(rows, is_story=True))
        elif len(rows):
            groups.append(
                Group(rows, [g for g in own if len(g.rows) <= MOST_OF_SUBJECT * len(rows)])
            )
    return groups


def _cut(tree: Vectors, least: float) -> Rows:
    """A number for each post's cluster. Two tight clusters need more than `least` to merge."""
    size = len(tree) + 1
    posts = {post: [post] for post in range(size)}
    sums = dict.fromkeys(posts, 0.0)
    for node, (one, other, distance, _) in enumerate(tree.tolist(), size):
        sides, link = (int(one), int(other)), 1 - distance
        if link < least or not all(side in posts for side in sides):
            continue
        counts = [len(posts[side]) for side in sides]
        if min(counts) >= TIGHT_FROM:
            inside = min(
                2 * sums[side] / (n * n - n) for side, n in zip(sides, counts, strict=True)
            )
            if link < APART * inside:
                continue
        posts[node] = posts.pop(sides[0]) + posts.pop(sides[1])
        sums[node] = sums[sides[0]] + sums[sides[1]] + link * counts[0] * counts[1]
    numbers = np.zeros(size, np.intp)
    for number, own in enumerate(posts.values(), 1):
        numbers[own] = number
    return numbers


def _sets_of(numbers: Rows) -> Sets:
    """The posts of each number but 0 that two posts or more have."""
    return np.asarray(np.flatnonzero(np.bincount(numbers)[1:] > 1)[:, None] + 1 == numbers)
