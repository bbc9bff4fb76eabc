"""The company that a post keeps: the other posts that have its phrases."""

import numpy as np

from m3.auto.reading.phrase_table import PhraseTable
from m3.auto.reading.sentences import Vectors


class Company:
    """A phrase counts for more if it is rare, at large and in this feed."""

    def __init__(self, table: PhraseTable) -> None:
        shared = np.flatnonzero(table.posts > 1)
        weights = (table.rarity[shared].clip(0, 7) / 5) ** 1.5 / np.sqrt(table.posts[shared])
        self._has = ((table.uses[:, shared] > 0) * weights.astype(np.float32)).tocsr()
        self._with_itself = (self._has * self._has).sum(axis=1)
        self.sizes = self._sum(np.ones((1, len(self._with_itself)), np.float32))[0]

    def mean(self, values: Vectors) -> Vectors:
        """Of each post's company, for each row of values. It is near 0 if there is little."""
        return np.asarray(self._sum(values) / (self.sizes + 1))

    def _sum(self, values: Vectors) -> Vectors:
        return np.asarray((self._has @ (self._has.T @ values.T)).T - values * self._with_itself)
