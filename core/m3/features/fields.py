"""Places a text among Wikipedia's fields, so that "pit stop" lies near "Vettel".

Training sorts Wikipedia's leads into a few thousand small subjects by their sentence vectors, and
lays the subjects out by the words that their articles use. A sentence takes the place of the
subjects nearest to it; a word takes the place of the articles that use it.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from m3.features.sentences import Vectors
from m3.learned import FOLDER

FIELDS_FILE = FOLDER / "fields.npz"
SHARPNESS = 35.0
"""How strongly the nearest subjects outweigh the rest."""
FAINT = 3.0
"""Words that point nowhere in particular give a short vector, not a random direction."""


@dataclass(frozen=True)
class Fields:
    subjects: Vectors
    """The sentence vector at the centre of each subject."""
    subject_places: Vectors
    stem_rows: dict[str, int]
    stem_places: NDArray[np.int8]
    stem_scale: float
    everyday: Vectors
    """What the sentence vectors of all posts have in common."""

    def of_sentence(self, vector: Vectors) -> tuple[Vectors, float]:
        """Its place, and how near its nearest subject is."""
        own = vector - self.everyday
        nearness = self.subjects @ (own / np.linalg.norm(own))
        pull = np.exp(SHARPNESS * nearness)
        return pull @ self.subject_places / pull.sum(), float(nearness.max())

    def of_words(self, weights: Mapping[str, float]) -> Vectors:
        known = [stem for stem in weights if stem in self.stem_rows]
        places = self.stem_places[[self.stem_rows[stem] for stem in known]]
        total = np.array([weights[stem] * self.stem_scale for stem in known], np.float32) @ places
        place: Vectors = total / (np.sqrt(total @ total) + FAINT)
        return place


@cache
def load_fields() -> Fields:
    with np.load(FIELDS_FILE) as stored:
        stems = stored["stems"].tobytes().decode().split()
        return Fields(
            stored["subjects"] * stored["subjects_scale"],
            stored["subject_places"] * stored["subject_places_scale"],
            dict(zip(stems, range(len(stems)), strict=True)),
            stored["stem_places"],
            float(stored["stem_places_scale"]),
            stored["everyday"],
        )
