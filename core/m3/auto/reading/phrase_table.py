"""Which posts have which phrases."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from m3.auto.reading.phrases import PHRASE, Wording
from m3.auto.reading.sentences import Vectors

_TRAITS = "rarity", "keywords", "is_name", "stands_alone", "is_cut"


@dataclass(frozen=True)
class PhraseTable:
    keys: NDArray[np.uint64]
    """Sorted, with one for each column."""
    uses: sparse.csr_array
    """For each post and phrase, the phrase's place in that post's `Wording`, plus one."""
    posts: NDArray[np.intp]
    rarity: Vectors
    keywords: Vectors
    name_share: Vectors
    alone_share: Vectors
    cut_share: Vectors

    def columns(self, keys: ArrayLike) -> NDArray[np.intp]:
        """-1 for a phrase that no post has."""
        wanted = np.array(keys, np.uint64)
        places = self.keys.searchsorted(wanted)
        return np.where(places < self.keys.searchsorted(wanted, "right"), places, -1)

    def holders(self, keys: ArrayLike) -> NDArray[np.bool_]:
        """For each key, which posts have it."""
        columns = self.columns(keys)
        has = np.zeros((len(columns), self.uses.shape[0]), bool)
        has[columns >= 0] = self._by_phrase[:, columns[columns >= 0]].toarray().T > 0
        return has

    def users(self, column: int, among: Container[int]) -> Iterator[tuple[int, int]]:
        """Each post that has the phrase, and the phrase's place in it."""
        own = slice(*self._by_phrase.indptr[column : column + 2])
        found = zip(
            self._by_phrase.indices[own].tolist(), self._by_phrase.data[own].tolist(), strict=True
        )
        return ((row, place - 1) for row, place in found if row in among)

    @cached_property
    def _by_phrase(self) -> sparse.csc_array:
        return self.uses.tocsc()


def tabulate_phrases(wordings: Sequence[Wording]) -> PhraseTable:
    found = np.frombuffer(b"".join([own.phrases.data for own in wordings]), PHRASE)
    keys, columns, posts = np.unique(found["key"], return_inverse=True, return_counts=True)
    starts = np.cumsum([0, *(len(own.phrases) for own in wordings)])
    places = np.arange(1, len(found) + 1) - np.repeat(starts[:-1], np.diff(starts))
    uses = sparse.csr_array((places, columns, starts), shape=(len(wordings), len(keys)))
    means = (np.bincount(columns, found[field]) / posts for field in _TRAITS)
    return PhraseTable(keys, uses, posts, *(mean.astype(np.float32) for mean in means))
