"""Where a post's places are. Wikipedia names Boulder with Colorado, and neither with Brisbane."""

from collections.abc import Iterable
from functools import cache

import numpy as np

from m3.auto.reading.sentences import Vectors
from m3.auto.weights import FOLDER
from m3.text.words import fold

PLACES_FILE = FOLDER / "places.npz"


def whereabouts(written: Iterable[str]) -> Vectors:
    """Zero for words that name no place."""
    rows, vectors = _load()
    total: Vectors = vectors[[rows[w] for w in map(fold, written) if w in rows]].sum(axis=0)
    return total


@cache
def _load() -> tuple[dict[str, int], Vectors]:
    with np.load(PLACES_FILE) as stored:
        names = stored["names"].tobytes().decode().split()
        vectors = stored["vectors"] * stored["vectors_scale"]
    return {name: row for row, name in enumerate(names)}, vectors
