"""The papers' clusterers, from scikit-learn."""

import numpy as np

from m3.papers.partition import STEP, Assignment
from m3.papers.representations.vectors import SparseVectors

_TRIAL_SPLITS = 3
_LEAST_DIMENSIONS = 100
_MOST_IN_DOUBLE_PRECISION = 5000
"""With more texts the centres outgrow the processor's cache, and half the bytes are far faster."""


def k_means(vectors: SparseVectors, count: int, seed: int) -> Assignment:
    from sklearn.cluster import KMeans

    rows = vectors.matrix[vectors.filled]
    if len(vectors.filled) > _MOST_IN_DOUBLE_PRECISION:
        rows = rows.astype(np.float32)
    return np.asarray(KMeans(count, n_init=1, random_state=seed).fit_predict(rows))


def expectation_maximization(vectors: SparseVectors, count: int, seed: int) -> Assignment:
    """Gaussians with diagonal covariance that start from k-means, as in the paper's Weka."""
    from sklearn.mixture import GaussianMixture

    model = GaussianMixture(count, covariance_type="diag", random_state=seed)
    return np.asarray(model.fit_predict(vectors.dense(max(_LEAST_DIMENSIONS, 2 * count))))


def bisecting_k_means(vectors: SparseVectors, count: int, seed: int) -> Assignment:
    """One split at a time: a single fit would keep three dense centres for each cluster."""
    from sklearn.cluster import BisectingKMeans

    model = BisectingKMeans(2, n_init=_TRIAL_SPLITS, random_state=np.random.RandomState(seed))
    clusters = [np.arange(len(vectors.filled))]
    while len(clusters) < count:
        largest = int(np.argmax([*map(len, clusters)]))
        rows = clusters[largest]
        sides = model.fit_predict(vectors.matrix[vectors.filled[rows]])
        clusters[largest : largest + 1] = rows[sides == 0], rows[sides == 1]
        vectors.progress(STEP, len(clusters), count)
    numbers = np.arange(count).repeat([*map(len, clusters)])
    return numbers[np.concatenate(clusters).argsort()]
