"""Ways of looking at a sentence vector."""

from functools import cache
from typing import NamedTuple

import numpy as np

from m3.auto.reading.sentences import Vectors
from m3.auto.weights import FOLDER

LENSES_FILE = FOLDER / "lenses.npz"


class Lenses(NamedTuple):
    """Linear maps of a sentence vector, learned from the spread of posts."""

    centre: Vectors
    sharp: Vectors
    """Plays down the ways in which posts on one topic differ: mood, style, language."""
    chatter: Vectors
    """The mean of posts that have no topic."""
    broad: Vectors
    """Keeps the directions in which Wikipedia's articles differ most."""

    def detail(self, vectors: Vectors) -> Vectors:
        return unit((vectors - self.centre) @ self.sharp)


@cache
def load_lenses() -> Lenses:
    with np.load(LENSES_FILE) as stored:
        return Lenses(**stored)


def unit(vectors: Vectors) -> Vectors:
    scaled: Vectors = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)
    return scaled
