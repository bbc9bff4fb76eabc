"""One record a post: what it means, and the phrases that it has."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from m3.auto.reading.catalogue import Catalogue, load_catalogue
from m3.auto.reading.phrases import Wording, reading_phrases
from m3.auto.reading.sentences import SUBJECT, Vectors, by_level, load_encoder, unit
from m3.base.corpus import Corpus
from m3.base.resources import Resources
from m3.base.text import Text

CUE_SHARE = 0.4
"""The most that cues add to a post's subject vector."""
RARITIES = 3, 6
"""At which a cue counts for nothing, and in full."""
PLAUSIBLE = 0.3
"""A cue counts for less if the post is less like its subject: not every "keeper" plays soccer."""


class Analysis(NamedTuple):
    meaning: Vectors
    wording: Wording


def read_records(corpus: Corpus) -> tuple[Vectors, list[Wording]]:
    """The meanings go by level, then by post."""
    records = corpus.analyse(_reading_posts)
    return by_level([own.meaning for own in records]), [own.wording for own in records]


def _reading_posts(resources: Resources, texts: Sequence[Text]) -> list[Analysis]:
    meanings = resources.get(load_encoder).start_encoding([text.prose for text in texts])
    wordings, catalogue = reading_phrases(resources, texts), resources.get(load_catalogue)
    records = []
    for meaning, wording in zip(meanings, wordings, strict=True):
        meaning[SUBJECT] = _cued(meaning[SUBJECT], wording, catalogue)
        records.append(Analysis(meaning, wording))
    return records


def _cued(vector: Vectors, wording: Wording, catalogue: Catalogue) -> Vectors:
    """The encoder is too small to know "kiln" or "Alcaraz", which the catalogue lists."""
    at, numbers = catalogue.cued_by(wording.phrases["key"])
    subjects = catalogue.vectors[SUBJECT, numbers]
    # A cue of several subjects is shared among them.
    weights = np.interp(wording.phrases["rarity"][at], RARITIES, (0, 1)) / np.bincount(at)[at]
    pull = (weights * (subjects @ vector / PLAUSIBLE).clip(0, 1)) @ subjects
    return unit(vector + CUE_SHARE * pull / max(float(np.linalg.norm(pull)), 1))
