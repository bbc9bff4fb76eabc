"""The subjects that M3 knows by name, each with its place among the sentence vectors."""

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from m3.auto.reading.sentences import Vectors, unit
from m3.auto.weights import weights_folder
from m3.base.resources import Resources

CATALOGUE_FILE = "catalogue.npz"
SHARPNESS = 14.0
_STEPS = 400
"""A unit vector's numbers are stored as bytes, in 400ths."""


class Entry(NamedTuple):
    name: str
    article: str | None
    """Its Wikipedia title, if that is known."""
    popularity: int
    """From 1 to 4 as the catalogue's files rate it, or 0 if only a labelled feed had it."""
    feeds: int
    """How many labelled feeds had a row of this name."""


@dataclass(frozen=True)
class Catalogue:
    entries: list[Entry]
    vectors: Vectors
    """By level, then by entry."""

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {entry.name: place for place, entry in enumerate(self.entries)}

    @cached_property
    def priors(self) -> Vectors:
        """A small lead in likeness for the names that people use most."""
        return (0.02 * np.log1p([e.feeds + e.popularity for e in self.entries])).astype(np.float32)

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as arrays:
            entries = [Entry(*entry) for entry in json.loads(arrays["entries"].tobytes())]
            return cls(entries, arrays["vectors"].astype(np.float32) / _STEPS)

    def save(self, path: Path) -> None:
        entries = np.frombuffer(json.dumps(self.entries).encode(), np.uint8)
        vectors = np.round(self.vectors * _STEPS).clip(-127, 127).astype(np.int8)
        np.savez_compressed(path, entries=entries, vectors=vectors)


def load_catalogue(resources: Resources) -> Catalogue:
    return Catalogue.load(weights_folder(resources) / CATALOGUE_FILE)


def subject_shares(likeness: Vectors) -> Vectors:
    """From likenesses to the entries, a unit vector of which entries a text may be on."""
    return unit(np.exp(SHARPNESS / 2 * (likeness - likeness.max(axis=-1, keepdims=True))))
