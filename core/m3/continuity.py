"""Matches new groups to the topics of the last answer."""

from collections import Counter
from collections.abc import Sequence

from m3.base.method import Rows


def heirs(groups: Sequence[Rows], previous: Sequence[Rows]) -> dict[int, int]:
    """For each group that continues an earlier topic, that topic's position.

    After a split the larger part continues the topic; after a merger the larger topic goes on.
    """
    group_of = {row: number for number, rows in enumerate(groups) for row in rows.tolist()}
    overlaps = Counter(
        (group_of[row], earlier)
        for earlier, rows in enumerate(previous)
        for row in rows.tolist()
        if row in group_of
    )
    matched: dict[int, int] = {}
    for (number, earlier), shared in overlaps.most_common():
        is_free = number not in matched and earlier not in matched.values()
        if is_free and 3 * shared > len(previous[earlier]):
            matched[number] = earlier
    return matched
