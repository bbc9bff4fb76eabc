"""Joins and divides groups, for a caller who wants fewer, more, or a number of them."""

import heapq
from collections.abc import Sequence

import numpy as np
from scipy.cluster.hierarchy import cut_tree, fcluster

from m3.auto.grouping.centres import centres, halves, nearest, tree_of
from m3.auto.reading.feed import Feed
from m3.auto.reading.sentences import SUBJECT, Vectors
from m3.base.method import Group, Rows

KINDRED = 0.25
"""The least likeness of two topics that "broader" joins."""
LEAST_LEFT = 4


def broader(feed: Feed, groups: list[Group]) -> list[Group]:
    """Kindred topics are joined, and become subtopics."""
    if len(groups) < 2:
        return groups
    return _joined(groups, fcluster(_tree(feed, groups), 1 - KINDRED, "distance"))


def finer(groups: Sequence[Group]) -> list[Group]:
    """Stories stand alone, beside what is left of their subjects."""
    found: list[Group] = []
    for group in groups:
        left = np.setdiff1d(group.rows, [row for part in group.parts for row in part.rows])
        found += group.parts
        if not group.parts or len(left) >= LEAST_LEFT:
            found.append(Group(left, is_story=group.is_story))
    return found


def exactly(count: int, feed: Feed, groups: list[Group]) -> list[Group]:
    """So many groups, or as many as there are texts, and every text in one."""
    groups = max(groups, finer(groups), key=lambda own: -abs(len(own) - count))
    if len(groups) > count:
        groups = _joined(groups, cut_tree(_tree(feed, groups), count)[:, 0])
    vectors = feed.meanings.sum(axis=0)
    group_of = (
        nearest(vectors, centres(vectors, (g.rows for g in groups)))
        if groups
        else np.zeros(len(feed), int)
    )
    for number, group in enumerate(groups):
        group_of[group.rows] = number
    pending = [_by_size(np.flatnonzero(group_of == number)) for number in np.unique(group_of)]
    heapq.heapify(pending)
    while len(pending) < min(count, len(feed)):
        feed.corpus.progress("Grouping", len(pending), count)
        for half in halves(vectors, heapq.heappop(pending)[-1]):
            heapq.heappush(pending, _by_size(half))
    return [Group(rows) for *_, rows in sorted(pending)]


def _by_size(rows: Rows) -> tuple[int, int, Rows]:
    return -len(rows), int(rows[0]), rows


def _tree(feed: Feed, groups: Sequence[Group]) -> Vectors:
    return tree_of(feed.relative[SUBJECT], [group.rows for group in groups])


def _joined(groups: Sequence[Group], families: Rows) -> list[Group]:
    members: dict[int, list[Group]] = {}
    for group, family in zip(groups, families.tolist(), strict=True):
        members.setdefault(family, []).append(group)
    return [
        Group(
            np.sort(np.concatenate([group.rows for group in own])),
            [Group(group.rows, is_story=group.is_story) for group in own],
        )
        if own[1:]
        else own[0]
        for own in members.values()
    ]
