"""A method is a representation, a clusterer and a labeller."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from m3.base.corpus import Corpus
from m3.base.model import Detail

Features = TypeVar("Features")

Rows: TypeAlias = NDArray[np.intp]
"""Positions in `Corpus.texts`."""


@dataclass(frozen=True, slots=True)
class Wishes:
    """What the caller asked of the grouping."""

    topic_count: int | None = None
    detail: Detail = "normal"
    seed: int = 0
    previous: Sequence[Rows] = ()
    """The topics of the last answer, which a clusterer may favour."""


@dataclass(frozen=True, slots=True)
class Group:
    rows: Rows
    parts: Sequence[Rows] = ()
    """Its subtopics, if the clusterer finds any."""

    def only(self, rows: Rows) -> "Group":
        if len(rows) == len(self.rows):
            return self
        parts = (np.intersect1d(part, rows) for part in self.parts)
        return Group(rows, [part for part in parts if len(part) > 1])


@dataclass(frozen=True, slots=True)
class Label:
    text: str
    concept: int | None = None
    """The Wikipedia concept that it names, if any."""
    confidence: float = 1.0
    """The chance that a reader would accept it, if the labeller knows."""


@dataclass(frozen=True)
class Method(Generic[Features]):
    represent: Callable[[Corpus], Features]
    cluster: Callable[[Features, Wishes], list[Group]]
    """Groups share no row. A row in no group stays ungrouped."""
    label: Callable[[Corpus, Features, Sequence[Rows]], list[list[Label]]]
    """For each set of rows, its labels, best first. A group with none stays ungrouped."""
    fit: Callable[[Corpus, Features, Label, Rows, Rows], NDArray[np.float32]] | None = None
    """Given a label and the rows that it was found for, its chance of being true of each of some
    rows. Without this, a topic is its whole group."""
    remembers_labels: bool = False
    """Whether rows that it has labelled once cost next to nothing to label again."""
