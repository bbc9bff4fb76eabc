"""The texts of one request, and what the stages have found in them."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from m3.base.model import Notice, Post
from m3.base.progress import Progress, unreported
from m3.base.resources import Resources, Stage
from m3.base.text import Text

T = TypeVar("T")
_SEARCH_DOWN = "search_unavailable"


@dataclass
class Corpus:
    """The organizer passes distinct, sorted texts, so no method sees the order of the posts."""

    resources: Resources
    texts: Sequence[Text]
    notices: list[Notice] = field(default_factory=list)
    progress: Progress = unreported
    posts: Sequence[Sequence[Post]] = ()
    """For each text, its post and that post's copies, if the caller knows them."""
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
        step: str = "Reading posts",
    ) -> list[T]:
        """The stage's result for each text, in order. Progress shows `step` meanwhile.

        A stage that builds on another takes `inputs`, one for each text, in place of the texts.
        If it asked `Resources` for them, a large corpus would have pushed them out by then.
        """
        if stage not in self._analyses:
            given: Sequence[Any] = self.texts if inputs is None else list(inputs)
            self._analyses[stage] = self.resources.analyse(stage, given, self.progress, step)
        return self._analyses[stage]

    def reworded(self, texts: Sequence[Text]) -> "Corpus":
        """Other texts for the same request, which shares its notices and its progress."""
        return Corpus(self.resources, texts, self.notices, self.progress)

    def part(self, rows: Sequence[int]) -> "Corpus":
        """Some of the texts, with what has been found in them so far."""
        found = {stage: [own[row] for row in rows] for stage, own in self._analyses.items()}
        posts = [self.posts[row] for row in rows] if self.posts else ()
        return replace(self, texts=[self.texts[row] for row in rows], posts=posts, _analyses=found)
