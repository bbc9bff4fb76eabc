"""The papers' measures. Classes and clusters hold one number for each post."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment
from sklearn import metrics

Numbers: TypeAlias = NDArray[np.intp]


def f1_table(classes: Numbers, clusters: Numbers) -> NDArray[np.float64]:
    """M3's equation 5: a row for each class and a column for each cluster, in sorted order."""
    shared = metrics.cluster.contingency_matrix(classes, clusters)
    return np.asarray(2 * shared / (shared.sum(axis=1)[:, None] + shared.sum(axis=0)))


def f1(classes: Numbers, clusters: Numbers) -> float:
    """Equations 6 and 7: each class's best F1, weighted by the size of the class."""
    sizes = np.unique(classes, return_counts=True)[1]
    return float(np.average(f1_table(classes, clusters).max(axis=1), weights=sizes))


def rand_index(classes: Numbers, clusters: Numbers) -> float:
    """Equation 8, which the paper calls accuracy."""
    return float(metrics.rand_score(classes, clusters))


def accuracy(classes: Numbers, clusters: Numbers) -> float:
    """The share of posts in the right cluster, when clusters and classes are best paired."""
    shared = metrics.cluster.contingency_matrix(classes, clusters)
    return float(shared[linear_sum_assignment(shared, maximize=True)].sum() / len(classes))


def v_measure(classes: Numbers, clusters: Numbers) -> float:
    return float(metrics.v_measure_score(classes, clusters))


def precision_at(correct: Sequence[bool], k: int) -> float:
    """`correct` says of each label in a ranking whether it is right. A missing label is wrong."""
    return sum(correct[:k]) / k


def match_at(correct: Sequence[bool], k: int) -> float:
    return float(any(correct[:k]))


def ndcg_at(correct: Sequence[bool], k: int) -> float:
    """Against the same ranking with its correct labels first."""
    discounts = 1 / np.log2(np.arange(2, k + 2))
    ideal = discounts[: sum(correct)].sum()
    return float(discounts[np.flatnonzero(correct[:k])].sum() / ideal) if ideal else 0.0
