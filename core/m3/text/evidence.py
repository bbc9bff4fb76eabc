"""Why each post is in its topic, and which post speaks best for the topic."""

import math
import re
from collections import Counter
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from m3.base.corpus import Corpus
from m3.base.method import Rows
from m3.base.remembering import REMEMBERED_TEXTS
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
        self._everywhere = Counter(chain.from_iterable(found.written for found in self._terms))

    def evidence(self, rows: Rows) -> Evidence:
        inside = Counter(chain.from_iterable(self._terms[row].written for row in rows.tolist()))
        weight = {stem: count * count / self._everywhere[stem] for stem, count in inside.items()}
        reasons, typicality = {}, {}
        for row in rows.tolist():
            written = self._terms[row].written
            best = sorted(written, key=weight.__getitem__, reverse=True)[:REASONS_PER_POST]
            whole = _names_in(self._texts[row].prose)
            reasons[row] = list(dict.fromkeys(whole.get(written[s], written[s]) for s in best))
            typicality[row] = sum(map(weight.__getitem__, written)) / math.sqrt(len(written) + 5)
        return Evidence(max(typicality, key=typicality.__getitem__), reasons)


@lru_cache(REMEMBERED_TEXTS)
def _names_in(prose: str) -> dict[str, str]:
    """For each word that is part of a name, that name."""
    names = (name for name in _SHORT_NAME.findall(prose) if name.count(" ") < 3)
    return {word: name for name in names for word in name.split()}
