"""Runs methods on labelled posts, and does nothing twice that experiments can share."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from m3.base.method import Group, Wishes
from m3.base.progress import Progress
from m3.methods import find_method
from m3.papers.evaluation.labelled import Labelled
from m3.papers.evaluation.measures import Numbers
from m3.papers.paper_methods import CLUSTERERS
from m3.papers.partition import partition

T = TypeVar("T")
Measure = Callable[[Numbers, Numbers], float]


class Trials:
    """A method is given by its name, with any options: "m3,theta=0.3"."""

    def __init__(self, labelled: Labelled, runs: int, progress: Progress) -> None:
        self.labelled = labelled
        self.runs = runs
        self.progress = progress
        self.topic_count = len(labelled.names)
        self._features: dict[str, Any] = {}
        self._groups: dict[tuple[str, str | None, int | None, int], list[Group]] = {}

    def features(self, method: str) -> Any:  # noqa: ANN401 - each method has its own kind
        if method not in self._features:
            self._features[method] = find_method(method).represent(self.labelled.corpus)
        return self._features[method]

    def groups(
        self, method: str, clusterer: str | None, count: int | None, seed: int = 0
    ) -> list[Group]:
        """With no `clusterer`, the method's own. With no `count`, it finds the number itself."""
        key = (method, clusterer, count, seed)
        if key not in self._groups:
            features, wishes = self.features(method), Wishes(count, seed=seed)
            self._groups[key] = (
                partition(CLUSTERERS[clusterer], features, wishes)
                if clusterer
                else find_method(method).cluster(features, wishes)
            )
        return self._groups[key]

    def scores(
        self, measure: Measure, method: str, clusterer: str | None, count: int | None, runs: int
    ) -> list[float]:
        found = (self.groups(method, clusterer, count, seed) for seed in range(runs))
        return [measure(self.labelled.classes, self.labelled.clusters(groups)) for groups in found]

    def each(self, step: str, items: Sequence[T]) -> Iterator[T]:
        """The items, reporting progress as they are worked through."""
        for done, item in enumerate(items):
            self.progress(step, done, len(items))
            yield item
        self.progress(step, len(items), len(items))
