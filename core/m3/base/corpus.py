"""The texts of one request, and what the stages have found in them."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from m3.base.model import Notice
from m3.base.resources import Resources, Stage
from m3.text.cleaning import Text

T = TypeVar("T")
Progress = Callable[[str, int, int], None]
"""Told the name of a step, how much of it is done, and how much there is."""

TEXTS_PER_REPORT = 1000
_SEARCH_DOWN = "search_unavailable"


def reporting(progress: Progress, step: str, items: Sequence[T]) -> Iterator[T]:
    """The items, with a report after each thousand and after the last."""
    for start in range(0, len(items), TEXTS_PER_REPORT):
        yield from items[start : start + TEXTS_PER_REPORT]
        progress(step, min(start + TEXTS_PER_REPORT, len(items)), len(items))


@dataclass
class Corpus:
    """The organizer passes distinct, sorted texts, so no method sees the order of the posts."""

    resources: Resources
    texts: Sequence[Text]
    notices: list[Notice] = field(default_factory=list)
    progress: Progress = lambda step, done, total: None
    _analyses: dict[Stage[Any], list[Any]] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.texts)

    @property
    def is_search_down(self) -> bool:
        return any(notice.code == _SEARCH_DOWN for notice in self.notices)

    def note_search_down(self, error: Exception) -> None:
        self.notices.append(Notice(_SEARCH_DOWN, f"{error} Wikipedia was not searched."))

    def analyse(
        self,
        stage: Callable[[Resources, Sequence[Any]], Sequence[T]],
        inputs: Iterable[Hashable] | None = None,
    ) -> list[T]:
        """The stage's result for each text, in order.

        A stage that builds on another takes `inputs`, one for each text, in place of the texts.
        If it asked `Resources` for them, a large corpus would have pushed them out by then.
        """
        if stage not in self._analyses:
            step = stage.__name__.strip("_").replace("_", " ").capitalize()
            given: Sequence[Any] = self.texts if inputs is None else list(inputs)
            results: list[T] = []
            for start in range(0, len(self), TEXTS_PER_REPORT):
                results += self.resources.analyse(stage, given[start : start + TEXTS_PER_REPORT])
                self.progress(step, len(results), len(self))
            self._analyses[stage] = results
        return self._analyses[stage]

    def part(self, rows: Sequence[int]) -> "Corpus":
        """Some of the texts, with what has been found in them so far."""
        found = {stage: [own[row] for row in rows] for stage, own in self._analyses.items()}
        return replace(self, texts=[self.texts[row] for row in rows], _analyses=found)
