"""Matches new groups to the topics and subtopics of the last answer."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from m3.base.method import Rows
from m3.base.model import PreviousTopic

ACROSS_LEVELS = 0.8
"""Else a story that has grown could swap ids with its subject."""


class Standing(NamedTuple):
    """A row's posts, and its level."""

    posts: Rows
    is_top: bool


def both_levels(previous: Sequence[PreviousTopic]) -> Iterator[PreviousTopic]:
    """Without those whose id the caller gave twice, or whose label is blank."""
    seen = set()
    for topic in (*previous, *(part for top in previous for part in top.subtopics)):
        if topic.label.strip() and topic.id not in seen:
            seen.add(topic.id)
            yield topic


def heirs(groups: Sequence[Standing], previous: Sequence[Standing]) -> dict[int, int]:
    """For each group that continues an earlier row, of either level, that row's position.

    The most alike go first. So after a split the larger part continues the row, and after a merger
    the larger row goes on.
    """
    groups_of = defaultdict(list)
    for number, group in enumerate(groups):
        for post in group.posts.tolist():
            groups_of[post].append(number)
    shared = Counter(
        (number, earlier)
        for earlier, row in enumerate(previous)
        for post in row.posts.tolist()
        for number in groups_of[post]
    )

    def likeness(pair: tuple[int, int]) -> float:
        group, row = groups[pair[0]], previous[pair[1]]
        overlap = shared[pair] / (len(group.posts) + len(row.posts))
        return overlap if group.is_top == row.is_top else ACROSS_LEVELS * overlap

    matched: dict[int, int] = {}
    taken = set()
    for number, earlier in sorted(shared, key=likeness, reverse=True):
        is_free = number not in matched and earlier not in taken
        if is_free and 3 * shared[number, earlier] > len(previous[earlier].posts):
            matched[number] = earlier
            taken.add(earlier)
    return matched
