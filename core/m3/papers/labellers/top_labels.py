"""Ranks names for groups of texts."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from m3.base.corpus import Corpus
from m3.base.method import Label, Rows
from m3.papers.syntax.fragments import keywords

RANKED_LABELS = 20
_LONGEST_LABEL = 50


def sums(scores: sparse.csr_matrix, groups: Sequence[Rows]) -> Iterator[NDArray[np.float64]]:
    """For each group, the sum of its rows."""
    return (np.asarray(scores[rows].sum(axis=0)).ravel() for rows in groups)


def rank(
    scores: Iterable[NDArray[np.float64]],
    names: list[str],
    as_label: Callable[[str], Label | None] = Label,
) -> list[list[Label]]:
    """For each group, the names that score highest in it."""
    rankings = []
    for own in scores:
        columns = np.flatnonzero(own)
        labels: dict[str, Label] = {}
        for column in columns[np.argsort(-own[columns], kind="stable")]:
            if _is_readable(names[column]) and (label := as_label(names[column])):
                labels.setdefault(label.text.casefold(), label)
            if len(labels) == RANKED_LABELS:
                break
        rankings.append(list(labels.values()))
    return rankings


def titled(corpus: Corpus) -> Callable[[str], Label | None]:
    """Makes labels of Wikipedia titles alone."""

    @cache
    def as_label(name: str) -> Label | None:
        if wikipedia := corpus.resources.wikipedia:
            concept = wikipedia.store.find(name)
            if concept is not None and wikipedia.store.title(concept) == name:
                return Label(name, concept)
        return None

    return as_label


def _is_readable(name: str) -> bool:
    return len(name) <= _LONGEST_LABEL and any(not word.isdigit() for word in keywords(name))
