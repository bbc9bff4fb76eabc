"""The default labeller. It ranks the names of each group, among the others of its feed."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from m3.auto.naming.namer import Namer, Sample, load_namer, sample_of
from m3.auto.reading.sentences import Vectors
from m3.auto.reading.signals import Reading
from m3.base.corpus import Corpus
from m3.base.method import Label, Rows

SHARED_NAME_PENALTY = 4.0
WEIGHT_OF_CHOICE = 0.4
"""That a label is true counts for more than that it is the first a person would think of."""


def label(
    corpus: Corpus, reading: Reading, groups: Sequence[Rows], namer: Namer | None = None
) -> list[list[Label]]:
    namer = namer or corpus.resources.get(load_namer)
    members = [rows.tolist() for rows in groups]
    samples = [sample_of(_posts(reading, rows)) for rows in groups]
    stems = [
        [stem for row in rows for stem in reading.profiles[row].terms.weights] for rows in members
    ]
    everywhere, total = Counter(chain.from_iterable(stems)), sum(map(len, members))
    labels = []
    for rows, own, ranked in zip(members, stems, namer.ranked(samples), strict=True):
        inside, scale = Counter(own), len(rows) / (total - len(rows) + 1)
        scored = []
        for odds, key, name in ranked:
            # A name must tell its group from the others: "Apple" will not do for Apple TV.
            shared = min(scale * (everywhere[s] - inside[s]) / (inside[s] + 1) for s in key)
            chance = 1 / (1 + math.exp(SHARED_NAME_PENALTY * min(shared, 1) - odds))
            scored.append(replace(name, confidence=name.confidence * chance**WEIGHT_OF_CHOICE))
        labels.append(sorted(scored, key=lambda name: -name.confidence))
    return labels


def fit(
    corpus: Corpus,
    reading: Reading,
    name: Label,
    known: Rows,
    rows: Rows,
    namer: Namer | None = None,
) -> Vectors:
    namer = namer or corpus.resources.get(load_namer)
    chances = namer.fits(name, sample_of(_posts(reading, known)), _posts(reading, rows))
    return np.array([chances[reading.texts[row]] for row in rows.tolist()])


def _posts(reading: Reading, rows: Rows) -> Sample:
    return {reading.texts[row]: reading.profiles[row] for row in rows.tolist()}
