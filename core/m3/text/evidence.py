"""Why each post is in its topic, and which post speaks best for the topic."""

import math
import re
from collections import Counter
from typing import NamedTuple

from m3.base.corpus import Corpus
from m3.base.method import Rows
from m3.text.terms import terms

REASONS_PER_POST = 3
_SHORT_NAME = re.compile(r"\b[A-Z]\w+(?: [A-Z]\w+)+")
"""A reason is "Grand Prix", not "Grand". A longer run of capitals is a headline."""


class Evidence(NamedTuple):
    typical_row: int
    reasons: dict[int, list[str]]


class Witness:
    def __init__(self, corpus: Corpus) -> None:
        self._texts = corpus.texts
        self._terms = corpus.analyse(terms)
        self._everywhere = Counter(stem for found in self._terms for stem in found.written)

    def evidence(self, rows: Rows) -> Evidence:
        inside = Counter(stem for row in rows.tolist() for stem in self._terms[row].written)
        weight = {stem: count * count / self._everywhere[stem] for stem, count in inside.items()}
        reasons, typicality = {}, {}
        for row in rows.tolist():
            written = self._terms[row].written
            best = sorted(written, key=weight.__getitem__, reverse=True)[:REASONS_PER_POST]
            names = _SHORT_NAME.findall(self._texts[row].prose)
            whole = {word: name for name in names if name.count(" ") < 3 for word in name.split()}
            reasons[row] = list(dict.fromkeys(whole.get(written[s], written[s]) for s in best))
            typicality[row] = sum(map(weight.__getitem__, written)) / math.sqrt(len(written) + 5)
        return Evidence(max(typicality, key=typicality.__getitem__), reasons)
