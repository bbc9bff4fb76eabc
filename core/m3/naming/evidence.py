"""Why each post is in its topic, and which post speaks best for the topic."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

from m3.corpus import Corpus
from m3.method import Rows
from m3.text.happenings import TELLING_STEMS
from m3.text.languages import FOREIGN
from m3.text.terms import Terms, terms

REASONS_PER_POST = 3
RARE, EVIDENT_POSTS, EVIDENT_SHARE = 2.5, 3, 0.4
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

    def is_evident(self, rows: Rows) -> bool:
        """Whether rare words bind the posts, so that they are a topic even if its name is poor."""
        rare = (_rare_stems(self._terms[row]) for row in rows.tolist())
        [(_, uses)] = Counter(chain.from_iterable(rare)).most_common(1) or [("", 0)]
        return uses >= max(EVIDENT_POSTS, EVIDENT_SHARE * len(rows))


def _rare_stems(found: Terms) -> Iterable[str]:
    if found.foreign > FOREIGN:  # Every word of another language is rare in English.
        return TELLING_STEMS.intersection(found.weights)
    return (stem for stem, weight in found.weights.items() if weight > RARE)
