"""The texts of one request, and what the stages have found in them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from m3.model import Notice
from m3.resources import Resources, Stage
from m3.text.cleaning import Text

T = TypeVar("T")


@dataclass
class Corpus:
    """The organizer passes distinct, sorted texts, so no method sees the order of the posts."""

    resources: Resources
    texts: Sequence[Text]
    notices: list[Notice] = field(default_factory=list)
    _analyses: dict[Stage[Any], list[Any]] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.texts)

    def analyse(self, stage: Stage[T]) -> list[T]:
        """The stage's result for each text, in order."""
        if stage not in self._analyses:
            self._analyses[stage] = self.resources.analyse(stage, self.texts)
        return self._analyses[stage]
