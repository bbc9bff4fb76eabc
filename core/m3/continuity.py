"""Matches new groups to the topics and subtopics of the last answer."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from m3.base.method import Rows
from m3.base.model import PreviousTopic


def both_levels(previous: Sequence[PreviousTopic]) -> Iterator[PreviousTopic]:
    """Without those whose id the caller gave twice, or whose label is blank."""
    seen = set()
    for topic in (*previous, *(part for top in previous for part in top.subtopics)):
        if topic.label.strip() and topic.id not in seen:
            seen.add(topic.id)
            yield topic


def heirs(groups: Sequence[Rows], previous: Sequence[Rows]) -> dict[int, int]:
    """For each group that continues an earlier row, of either level, that row's position.

    The most alike go first. So after a split the larger part continues the row, and after a merger
    the larger row goes on.
    """
    groups_of = defaultdict(list)
    for number, rows in enumerate(groups):
        for row in rows.tolist():
            groups_of[row].append(number)
    shared = Counter(
        (number, earlier)
        for earlier, rows in enumerate(previous)
        for row in rows.tolist()
        for number in groups_of[row]
    )
    matched: dict[int, int] = {}
    taken = set()
    for number, earlier in sorted(
        shared, key=lambda pair: -shared[pair] / (len(groups[pair[0]]) + len(previous[pair[1]]))
    ):
        is_free = number not in matched and earlier not in taken
        if is_free and 3 * shared[number, earlier] > len(previous[earlier]):
            matched[number] = earlier
            taken.add(earlier)
    return matched
