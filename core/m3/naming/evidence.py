"""Why each post is in its topic, and which post speaks best for the topic."""

import math
from collections import Counter
from typing import NamedTuple

from m3.corpus import Corpus
from m3.method import Rows
from m3.text.terms import terms

REASONS_PER_POST = 3


class Evidence(NamedTuple):
    typical_row: int
    reasons: dict[int, list[str]]


class Witness:
    def __init__(self, corpus: Corpus) -> None:
        self._terms = corpus.analyse(terms)
        self._everywhere = Counter(stem for found in self._terms for stem in found.written)

    def evidence(self, rows: Rows) -> Evidence:
        inside = Counter(stem for row in rows for stem in self._terms[row].written)
        weight = {stem: count * count / self._everywhere[stem] for stem, count in inside.items()}
        reasons, typicality = {}, {}
        for row in rows.tolist():
            written = self._terms[row].written
            best = sorted(written, key=weight.__getitem__, reverse=True)[:REASONS_PER_POST]
            reasons[row] = [written[stem] for stem in best]
            typicality[row] = sum(map(weight.__getitem__, written)) / math.sqrt(len(written) + 5)
        return Evidence(max(typicality, key=typicality.__getitem__), reasons)
