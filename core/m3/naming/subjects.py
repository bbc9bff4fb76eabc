"""Well-known titles near a group's meaning: posts on neurons seldom say "Neuroscience"."""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from m3.features.sentences import Vectors
from m3.learned import FOLDER
from m3.method import Rows

TITLES_FILE = FOLDER / "titles.npz"
FAME = 0.02
"""How much nearness a title gains by being e times better known."""


@dataclass(frozen=True)
class Titles:
    names: list[str]
    """Best known first."""
    vectors: Vectors
    """Of each title and of its article's opening."""
    axes: Vectors
    """Takes a sentence vector to the titles' fewer dimensions."""
    fame: Vectors

    def scores(self, meaning: Vectors) -> Vectors:
        scores: Vectors = self.vectors @ (meaning @ self.axes) + self.fame
        return scores

    @cached_property
    def rows(self) -> dict[str, int]:
        return {name: row for row, name in enumerate(self.names)}


def highest(scores: Vectors, count: int) -> Rows:
    """Highest first."""
    best = np.argpartition(scores, -count)[-count:]
    return best[np.argsort(-scores[best])]


@cache
def load_titles() -> Titles:
    with np.load(TITLES_FILE) as stored:
        names = stored["names"].tobytes().decode().split("\n")
        fame = (-FAME * np.log(np.arange(len(names)) + 500)).astype(np.float32)
        return Titles(names, stored["vectors"] * stored["vectors_scale"], stored["axes"], fame)
