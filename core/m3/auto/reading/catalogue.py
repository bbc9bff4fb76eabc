"""The subjects that M3 knows by name, each with its place among the sentence vectors."""

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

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
    within: str | None = None
    """The wider entry that it belongs to."""


@dataclass(frozen=True)
class Catalogue:
    entries: list[Entry]
    vectors: Vectors
    """By level, then by entry."""
    cue_keys: NDArray[np.uint64]
    """Sorted keys of the phrases that point to an entry, once for each entry."""
    cue_entries: NDArray[np.uint16]

    def cued_by(self, keys: NDArray[np.uint64]) -> tuple[list[int], NDArray[np.uint16]]:
        """For each cue among the keys, its place in them and its entry's number."""
        starts, ends = self.cue_keys.searchsorted(keys), self.cue_keys.searchsorted(keys, "right")
        found = np.flatnonzero(ends - starts).tolist()
        cues = [(at, cue) for at in found for cue in range(starts[at], ends[at])]
        return [at for at, _ in cues], self.cue_entries[[cue for _, cue in cues]]

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {entry.name: place for place, entry in enumerate(self.entries)}

    @cached_property
    def covers(self) -> csr_array:
        """For each entry, those within it at any depth."""
        size = len(self.entries)
        pairs = [(at, at) for at in range(size)]
        for wide, narrow in pairs:  # It grows as it is read.
            if (wider := self.numbers.get(self.entries[wide].within or "", wide)) != wide:
                pairs.append((wider, narrow))
        places = tuple(zip(*pairs[size:], strict=True))
        return csr_array((np.ones(len(pairs) - size, np.float32), places), (size, size))

    @cached_property
    def priors(self) -> Vectors:
        """A small lead in likeness for the names that people use most."""
        return (0.02 * np.log1p([e.feeds + e.popularity for e in self.entries])).astype(np.float32)

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as arrays:
            entries = [Entry(*entry) for entry in json.loads(arrays["entries"].tobytes())]
            vectors = arrays["vectors"].astype(np.float32) / _STEPS
            return cls(entries, vectors, arrays["cue_keys"], arrays["cue_entries"])

    def save(self, path: Path) -> None:
        entries = np.frombuffer(json.dumps(self.entries).encode(), np.uint8)
        vectors = np.round(self.vectors * _STEPS).clip(-127, 127).astype(np.int8)
        np.savez_compressed(
            path,
            entries=entries,
            vectors=vectors,
            cue_keys=self.cue_keys,
            cue_entries=self.cue_entries,
        )


def load_catalogue(resources: Resources) -> Catalogue:
    return Catalogue.load(weights_folder(resources) / CATALOGUE_FILE)


def subject_shares(likeness: Vectors) -> Vectors:
    """From likenesses to the entries, a unit vector of which entries a text may be on."""
    return unit(np.exp(SHARPNESS / 2 * (likeness - likeness.max(axis=-1, keepdims=True))))
