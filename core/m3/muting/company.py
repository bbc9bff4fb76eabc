"""The company that a post keeps: the other posts that have its phrases, or its meaning."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy import sparse

from m3.auto.reading.catalogue import SHARPNESS
from m3.auto.reading.phrase_table import PhraseTable
from m3.auto.reading.sentences import Vectors
from m3.base.method import Rows
from m3.base.network import logistic

ALIKE = 0.4
"""Two posts so alike count as half of each other's company."""
FAINT = 0.01


class Company:
    def __init__(self, size: int, sum_over: Callable[[Vectors], Vectors]) -> None:
        """`sum_over` takes rows of values, and sums each over each post's company."""
        self._sum_over = sum_over
        self.sizes = sum_over(np.ones((1, size), np.float32))[0]

    def mean(self, values: Vectors) -> Vectors:
        """Of each post's company, for each row of values. It is near 0 if there is little."""
        return np.asarray(self._sum_over(values) / (self.sizes + 1))


def company_by_phrases(table: PhraseTable) -> Company:
    """A phrase counts for more if it is rare, at large and in this feed."""
    shared = np.flatnonzero(table.posts > 1)
    weights = (table.rarity[shared].clip(0, 7) / 5) ** 1.5 / np.sqrt(table.posts[shared])
    has = ((table.uses[:, shared] > 0) * weights.astype(np.float32)).tocsr()
    with_itself = (has * has).sum(axis=1)
    return Company(has.shape[0], lambda own: (has @ (has.T @ own.T)).T - own * with_itself)


def company_by_meaning(vectors: Vectors, parts: Sequence[Rows]) -> Company:
    """It is sought within a post's own part of the feed, which bounds the work."""
    blocks = []
    for rows in parts:
        likeness: Vectors = vectors[rows] @ vectors[rows].T
        weights = logistic(np.float32(SHARPNESS) * (likeness - np.float32(ALIKE)))
        np.fill_diagonal(weights, 0)
        blocks.append(weights * (weights > FAINT))
    order, links = np.concatenate(parts), sparse.block_diag([*map(sparse.coo_array, blocks)], "csr")
    back = order.argsort()
    return Company(len(order), lambda own: (links @ own.T[order])[back].T)
