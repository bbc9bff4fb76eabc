"""How the papers' methods turn texts into vectors."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from m3.base.corpus import Corpus
from m3.papers.representations.settings import Settings
from m3.papers.representations.vectors import Bags, SparseVectors, tf_idf


def _all_features(kinds: list[Bags], corpus: Corpus, settings: Settings) -> list[Bags]:
    return kinds


@dataclass(frozen=True)
class Representation:
    bags: Callable[[Corpus, Settings], list[Bags]]
    """The bags of each kind of feature. A text's bag depends on that text alone."""
    select: Callable[[list[Bags], Corpus, Settings], list[Bags]] = _all_features
    """Feature selection, which looks at the whole corpus."""
    needs_wikipedia: bool = False
    maps_phrases: bool = False
    """Whether it searches Wikipedia for each phrase, which takes most of its time."""

    def __call__(self, corpus: Corpus, settings: Settings) -> SparseVectors:
        kinds = self.bags(corpus, settings)
        corpus.progress("Weighing features", 0, 0)
        kinds = self.select(kinds, corpus, settings)
        return replace(tf_idf(*kinds), progress=corpus.progress)
