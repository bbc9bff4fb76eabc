"""A method is a representation, a clusterer and a labeller."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from m3.base.corpus import Corpus
from m3.base.model import Detail
from m3.base.network import Floats

Features = TypeVar("Features")

Rows: TypeAlias = NDArray[np.intp]
"""Positions in `Corpus.texts`."""


@dataclass(frozen=True, slots=True)
class Group:
    rows: Rows
    parts: Sequence["Group"] = ()
    """Its subtopics, if the clusterer finds any."""
    is_story: bool = False
    earlier_label: str | None = None
    """What it was called in the last answer, for a labeller to judge again."""


@dataclass(frozen=True, slots=True)
class Wishes:
    """What the caller asked of the grouping."""

    topic_count: int | None = None
    detail: Detail = "normal"
    seed: int = 0
    previous: Sequence[Group] = ()
    """The topics of the last answer, which a clusterer may favour."""


@dataclass(frozen=True, slots=True)
class Label:
    text: str
    concept: int | None = None
    """The Wikipedia concept that it names, if any."""
    confidence: float = 1.0
    """The chance that a reader would accept it, if the labeller knows."""
    meaning: Floats | None = field(default=None, compare=False)
    """A unit vector, by which synonyms are known."""
    found: Sequence[int] = ()
    """The concepts that a search for its group found, one of which may be its article."""


class Portrait(NamedTuple):
    typical_row: int
    concept: int | None
    """Its background article."""
    is_story: bool = False


@dataclass(frozen=True)
class Method(Generic[Features]):
    represent: Callable[[Corpus], Features]
    cluster: Callable[[Features, Wishes], list[Group]]
    """Groups share no row. A row in no group stays ungrouped."""
    label: Callable[[Corpus, Features, Sequence[Group]], list[list[Label]]]
    """For each group, its labels, best first. A group with none stays ungrouped."""
    portray: Callable[[Features, Sequence[tuple[Group, Label]]], list[Portrait]] | None = None
    """Without this, a topic has its label's article, and its words choose its typical post."""
