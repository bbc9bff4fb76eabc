"""Latent Dirichlet allocation as a reduction of any representation (M3, section 5.2.4)."""

import math

import numpy as np
from scipy import sparse

from m3.papers.representations.vectors import SparseVectors

_WORDS_IN_A_POST = 17
"""LDA models counts, and unit vectors would leave it with its prior. This is the paper's mean."""


def reduce_by_lda(vectors: SparseVectors) -> SparseVectors:
    from sklearn.decomposition import LatentDirichletAllocation
    from sklearn.preprocessing import normalize

    if not len(vectors.filled):
        return vectors
    counts = normalize(vectors.matrix[vectors.filled], "l1") * _WORDS_IN_A_POST
    topic_count = math.ceil(2 * math.sqrt(len(vectors.filled)))
    shares = LatentDirichletAllocation(topic_count, random_state=0).fit_transform(counts)
    reduced = np.zeros((vectors.matrix.shape[0], topic_count))
    reduced[vectors.filled] = normalize(shares)
    return SparseVectors(sparse.csr_matrix(reduced), vectors.progress)
