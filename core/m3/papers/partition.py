"""Groups from a clusterer that has to be told how many to make."""

import math
import warnings
from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from m3.base.method import Group, Rows, Wishes
from m3.papers.representations.vectors import SparseVectors

Assignment: TypeAlias = NDArray[np.intp]
"""A cluster number for each of the filled rows."""
Clusterer: TypeAlias = Callable[[SparseVectors, int, int], Assignment]
"""Takes the number of clusters and a seed."""

STEP = "Grouping"
_SCALE = {"broader": 0.5, "normal": 1.0, "finer": 2.0}
_COUNTS_TRIED = (0.75, 1, 1.5)
_LEAST_LIKENESS = 0.07
_SILHOUETTE_SAMPLE = 1000
_MOST_JUDGED = 50_000
"""With more texts, the sample has too few of each cluster to tell one count from another."""


def partition(clusterer: Clusterer, vectors: SparseVectors, wishes: Wishes) -> list[Group]:
    """The papers are given k and cluster every post. A feed has no k, and many one-off posts."""
    size = len(vectors.filled)
    if wishes.topic_count:
        clusters = _best(clusterer, vectors, [min(wishes.topic_count, size)], wishes.seed)
    else:
        clusters = _best(clusterer, vectors, _cluster_counts(size, wishes), wishes.seed)
        clusters = [_without_strays(vectors, rows) for rows in clusters]
    return [Group(rows) for rows in clusters if len(rows)]


def _best(clusterer: Clusterer, vectors: SparseVectors, counts: list[int], seed: int) -> list[Rows]:
    from sklearn.exceptions import ConvergenceWarning

    if max(counts) < 2:
        return [vectors.filled]
    with warnings.catch_warnings():
        # Texts with equal vectors give fewer clusters than asked for, which is right.
        warnings.simplefilter("ignore", ConvergenceWarning)
        tried = []
        for count in counts:
            vectors.progress(STEP, 0, 0)
            tried.append(clusterer(vectors, count, seed))
    best = tried[0] if len(tried) == 1 else max(tried, key=lambda each: _silhouette(vectors, each))
    return [vectors.filled[best == cluster] for cluster in np.unique(best)]


def _cluster_counts(text_count: int, wishes: Wishes) -> list[int]:
    """Around the square root of the number of texts, leaving room for two in each cluster."""
    middle = math.sqrt(text_count) * _SCALE[wishes.detail]
    most = max(1, text_count // 2)
    factors = _COUNTS_TRIED if text_count <= _MOST_JUDGED else (1,)
    return sorted({min(max(2, round(middle * factor)), most) for factor in factors})


def _without_strays(vectors: SparseVectors, rows: Rows) -> Rows:
    """Those whose mean cosine with the others shows that they have something in common."""
    members = vectors.matrix[rows]
    likeness = members @ np.asarray(members.sum(axis=0)).ravel() - 1
    return rows.compress(likeness >= _LEAST_LIKENESS * max(len(rows) - 1, 1))


def _silhouette(vectors: SparseVectors, assignment: Assignment) -> float:
    from sklearn.metrics import silhouette_score

    sample = np.random.default_rng(0).permutation(len(assignment))[:_SILHOUETTE_SAMPLE]
    if not 1 < len(set(assignment[sample])) < len(sample):
        return -1.0
    rows = vectors.matrix[vectors.filled[sample]]
    return float(silhouette_score(rows, assignment[sample], metric="cosine"))
