"""Ranks names for groups of texts."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from m3.corpus import Corpus
from m3.method import Label, Rows
from m3.syntax.fragments import keywords

RANKED_LABELS = 20
_LONGEST_LABEL = 50


def sums(scores: sparse.csr_matrix, groups: Sequence[Rows]) -> Iterator[NDArray[np.float64]]:
    """For each group, the sum of its rows."""
    return (np.asarray(scores[rows].sum(axis=0)).ravel() for rows in groups)


def rank(scores: Iterable[NDArray[np.float64]], names: list[str]) -> list[list[Label]]:
    """For each group, the names that score highest in it."""
    rankings = []
    for own in scores:
        columns = np.flatnonzero(own)
        labels: dict[str, Label] = {}
        for column in columns[np.argsort(-own[columns], kind="stable")]:
            if _is_readable(names[column]):
                labels.setdefault(names[column].casefold(), Label(names[column]))
            if len(labels) == RANKED_LABELS:
                break
        rankings.append(list(labels.values()))
    return rankings


def with_articles(corpus: Corpus, rankings: list[list[Label]]) -> list[list[Label]]:
    """Gives each label that is a Wikipedia title its concept."""
    if not corpus.resources.wikipedia:
        return rankings
    store = corpus.resources.wikipedia.store

    def titled(label: Label) -> Label:
        concept = store.find(label.text)
        is_title = concept is not None and store.title(concept) == label.text
        return Label(label.text, concept) if is_title else label

    return [[titled(label) for label in labels] for labels in rankings]


def _is_readable(name: str) -> bool:
    return len(name) <= _LONGEST_LABEL and any(not word.isdigit() for word in keywords(name))
