"""From bags of features to tf-idf vectors."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from m3.base.progress import Progress, unreported

Key = TypeVar("Key", bound=Hashable)
Bags: TypeAlias = Sequence[Mapping[str, float]]
"""For each text, how much of each feature it has."""


@dataclass(frozen=True)
class SparseVectors:
    matrix: sparse.csr_matrix
    """A row for each text: of unit length, or empty if the text has no features."""
    progress: Progress = unreported
    """For a clusterer to report to."""
    _reduced: dict[int, NDArray[np.float64]] = field(default_factory=dict)

    @cached_property
    def filled(self) -> NDArray[np.intp]:
        return np.flatnonzero(self.matrix.getnnz(axis=1))

    def dense(self, dimensions: int) -> NDArray[np.float64]:
        """The filled rows along their main directions, for what cannot work on sparse data."""
        from sklearn.preprocessing import normalize
        from sklearn.utils.extmath import randomized_svd

        rows = self.matrix[self.filled]
        if rows.shape[1] <= dimensions:
            return np.asarray(rows.toarray())
        if dimensions not in self._reduced:
            directions, strengths, _ = randomized_svd(rows, dimensions, random_state=0)
            self._reduced[dimensions] = normalize(directions * strengths)
        return self._reduced[dimensions]


def tabulate(bags: Sequence[Mapping[Key, float]]) -> tuple[sparse.csr_matrix, list[Key]]:
    """A row for each bag, and the feature of each column."""
    columns: dict[Key, int] = {}
    indices = [columns.setdefault(key, len(columns)) for bag in bags for key in bag]
    amounts = [amount for bag in bags for amount in bag.values()]
    starts = np.cumsum([0, *map(len, bags)])
    shape = (len(bags), len(columns))
    return sparse.csr_matrix((amounts, indices, starts), shape, dtype=float), list(columns)


def smoothed_idf(matrix: sparse.csr_matrix) -> NDArray[np.float64]:
    """As scikit-learn's, which refuses an empty matrix. What every text has still counts."""
    return np.asarray(np.log((1 + matrix.shape[0]) / (1 + matrix.getnnz(axis=0))) + 1)


def tf_idf_matrix(bags: Sequence[Mapping[Key, float]]) -> tuple[sparse.csr_matrix, list[Key]]:
    matrix, features = tabulate(bags)
    matrix.data *= smoothed_idf(matrix)[matrix.indices]
    return matrix, features


def tf_idf(*kinds: Bags) -> SparseVectors:
    """Each kind of feature is normalised by itself, so that the most numerous does not prevail."""
    weighted = [unit_rows(tf_idf_matrix(bags)[0]) for bags in kinds]
    return SparseVectors(unit_rows(sparse.hstack(weighted, format="csr")))


def totals(bags: Bags) -> dict[str, float]:
    """Of each feature, how much the corpus has."""
    amounts: dict[str, float] = defaultdict(float)
    for bag in bags:
        for feature, amount in bag.items():
            amounts[feature] += amount
    return amounts


def texts_with(bags: Bags) -> Counter[str]:
    return Counter(feature for bag in bags for feature in bag)


def only(bags: Bags, features: Iterable[str]) -> Bags:
    kept = set(features)
    return [{key: amount for key, amount in bag.items() if key in kept} for bag in bags]


def unit_rows(matrix: sparse.csr_matrix) -> sparse.csr_matrix:
    lengths = np.sqrt(np.asarray(matrix.power(2).sum(axis=1)).ravel())
    return (sparse.diags(1 / np.where(lengths > 0, lengths, 1)) @ matrix).tocsr()
