"""The default clusterer. It finds the number of topics itself and leaves one-offs out."""

from collections.abc import Sequence

import numpy as np

from m3.auto.grouping.comparison import Pairs
from m3.auto.grouping.events import by_place
from m3.auto.grouping.exact_count import into_count
from m3.auto.grouping.levels import broadened, divided, refined
from m3.auto.grouping.merging import THRESHOLDS, Judge, Models, load_models, merge
from m3.auto.grouping.neighbours import members
from m3.auto.reading.sentences import Vectors
from m3.auto.reading.signals import Reading
from m3.base.method import Group, Rows, Wishes

LOYALTY = 4.0
"""The log odds by which the last answer favours keeping its topics together, and apart."""
CAUTION = (60, 200), (0.0, 2.5)
"""The log odds against a merger, by the size of the smaller group."""
STRICTNESS = {"broader": -1.0, "normal": 0.0, "finer": 1.0}


def cluster(reading: Reading, wishes: Wishes, models: Models | None = None) -> list[Group]:
    signals = reading.signals
    if len(signals) < 2:
        return [Group(np.zeros(1, np.intp))] if wishes.topic_count else []
    models = models or load_models()
    graph = models.graph(signals)
    judge = _loyal(models.judge, wishes.previous, len(signals)) if wishes.previous else models.judge
    judge = judge if wishes.topic_count else _cautious(judge)
    numbers = merge(graph, judge, [odds + STRICTNESS[wishes.detail] for odds in THRESHOLDS])
    if wishes.topic_count:
        numbers = into_count(signals, numbers, wishes.topic_count)
        return [divided(signals, rows) for rows in members(numbers)]
    merged = (rows for rows in members(numbers) if len(rows) > 1)
    groups = [part for rows in merged for part in by_place(reading, rows) if len(part) > 1]
    if wishes.detail == "broader":
        return broadened(signals, groups)
    if wishes.detail == "finer":
        return [Group(part) for rows in groups for part in refined(signals, rows)]
    return [divided(signals, rows) for rows in groups]


def _cautious(judge: Judge) -> Judge:
    """The model has seen few large groups, and would chain whole subjects together."""

    def cautious_judge(numbers: Rows, pairs: Pairs) -> Vectors:
        against = np.interp(np.bincount(numbers)[pairs.smaller], *CAUTION)
        return judge(numbers, pairs) - against.astype(np.float32)

    return cautious_judge


def _loyal(judge: Judge, previous: Sequence[Rows], count: int) -> Judge:
    earlier = np.full(count, -1)
    for number, rows in enumerate(previous):
        earlier[rows] = number
    known = np.flatnonzero(earlier >= 0)

    def loyal_judge(numbers: Rows, pairs: Pairs) -> Vectors:
        # Each group is taken to stand for the earlier topic that most of its posts were in.
        both, shared = np.unique(
            numbers[known] * len(previous) + earlier[known], return_counts=True
        )
        order = np.argsort(shared, kind="stable")
        groups, topics = np.divmod(both[order], len(previous))
        sizes = np.bincount(numbers)
        topic, share = np.full(len(sizes), -1), np.zeros(len(sizes), np.float32)
        topic[groups], share[groups] = topics, shared[order] / sizes[groups]
        agreement = np.where(topic[pairs.smaller] == topic[pairs.larger], LOYALTY, -LOYALTY)
        return judge(numbers, pairs) + agreement * share[pairs.smaller] * share[pairs.larger]

    return loyal_judge
