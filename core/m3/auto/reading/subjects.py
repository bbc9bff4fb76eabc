"""Says which everyday subjects a post may be on, such as Cooking, Chess or Immigration.

Posts on one hobby share few words, and seldom name it. Training draws each subject from a written
catalogue, then adds the words of the Wikipedia articles that fall under it.
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import marisa_trie
import numpy as np

from m3.auto.reading.sentences import Vectors
from m3.auto.weights import FOLDER

SUBJECTS_FILE = FOLDER / "subjects.npz"
CUES_FILE = FOLDER / "cues.marisa"
CUE_FORMAT = "<HB"
"""A subject's number, and the cue's weight for it."""
CUE_STEPS = 32
LONGEST_CUE = 3
CUE_POWER = 2.1
NO_SUBJECT = 7.2
"""The score of being on none of them, which a vague post gives most of its chance to."""
LIKELIEST = 10
FAINT = 0.3


class Entry(NamedTuple):
    name: str
    article: str | None
    within: str | None
    """The name for a mix of this subject and its sisters."""


@dataclass(frozen=True)
class Catalogue:
    entries: list[Entry]
    directions: Vectors
    """Takes a sentence vector to a score for each subject. The last row is added."""
    places: Vectors
    """Kindred subjects lie near each other."""
    cues: marisa_trie.RecordTrie

    def chances(self, vector: Vectors, stems: Sequence[str]) -> dict[int, float]:
        """Of the likeliest subjects, by number."""
        odds = np.exp(vector @ self.directions[:-1] + self.directions[-1])
        odds *= (1 + self._cued(stems)) ** CUE_POWER
        best = np.argpartition(odds, -LIKELIEST)[-LIKELIEST:]
        chances = odds[best] / (odds.sum() + np.exp(NO_SUBJECT))
        return dict(zip(best.tolist(), chances.tolist(), strict=True))

    def place_of_words(self, stems: Sequence[str]) -> Vectors:
        """Words that point nowhere in particular give a short vector, not a random direction."""
        total = self._cued(stems) ** 2 @ self.places
        place: Vectors = total / (np.sqrt(total @ total) + FAINT)
        return place

    def _cued(self, stems: Sequence[str]) -> Vectors:
        hits = [hit for cue in runs(stems) for hit in self.cues.get(cue, ())]
        subjects, weights = zip(*hits, (0, 0), strict=True)
        return (np.bincount(subjects, weights, len(self.entries)) / CUE_STEPS).astype(np.float32)


def runs(stems: Sequence[str]) -> Iterator[str]:
    for length in range(1, LONGEST_CUE + 1):
        for start in range(len(stems) - length + 1):
            yield " ".join(stems[start : start + length])


@cache
def load_catalogue() -> Catalogue:
    with np.load(SUBJECTS_FILE) as stored:
        return Catalogue(
            [Entry(*entry) for entry in json.loads(stored["entries"].tobytes())],
            stored["directions"].astype(np.float32),
            stored["places"].astype(np.float32),
            marisa_trie.RecordTrie(CUE_FORMAT).mmap(str(CUES_FILE)),
        )
