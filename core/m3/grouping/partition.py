"""Groups from a clusterer that has to be told how many to make."""

import math
import warnings
from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from m3.features.vectors import Vectors
from m3.method import Group, Wishes

Assignment: TypeAlias = NDArray[np.intp]
"""A cluster number for each of the filled rows."""
Clusterer: TypeAlias = Callable[[Vectors, int, int], Assignment]
"""Takes the number of clusters and a seed."""

_SCALE = {"broader": 0.5, "normal": 1.0, "finer": 2.0}
_COUNTS_TRIED = 5
_SILHOUETTE_SAMPLE = 1000


def partition(clusterer: Clusterer, vectors: Vectors, wishes: Wishes) -> list[Group]:
    """Without a topic count, the one in `cluster_counts` with the best silhouette is taken."""
    from sklearn.exceptions import ConvergenceWarning

    rows = vectors.filled
    counts = [wishes.topic_count] if wishes.topic_count else cluster_counts(len(rows), wishes)
    counts = [min(count, len(rows)) for count in counts]
    if max(counts) < 2:
        return [Group(rows)] if len(rows) else []
    with warnings.catch_warnings():
        # Texts with equal vectors give fewer clusters than asked for, which is right.
        warnings.simplefilter("ignore", ConvergenceWarning)
        tried = [clusterer(vectors, count, wishes.seed) for count in counts]
    best = tried[0] if len(tried) == 1 else max(tried, key=lambda each: _silhouette(vectors, each))
    return [Group(rows[best == cluster]) for cluster in np.unique(best)]


def cluster_counts(text_count: int, wishes: Wishes) -> list[int]:
    """Around the square root of the number of texts, leaving room for two in each cluster."""
    middle = math.sqrt(text_count) * _SCALE[wishes.detail]
    most = max(1, text_count // 2)
    counts = middle * np.geomspace(0.5, 1.5, _COUNTS_TRIED)
    return sorted({min(max(2, round(count)), most) for count in counts})


def _silhouette(vectors: Vectors, assignment: Assignment) -> float:
    from sklearn.metrics import silhouette_score

    sample = np.random.default_rng(0).permutation(len(assignment))[:_SILHOUETTE_SAMPLE]
    if not 1 < len(set(assignment[sample])) < len(sample):
        return -1.0
    rows = vectors.matrix[vectors.filled[sample]]
    return float(silhouette_score(rows, assignment[sample], metric="cosine"))
