"""Names a group by its WordNet or Wikipedia features (M3's WN and Wiki baselines)."""

from collections.abc import Sequence

from m3.corpus import Corpus
from m3.features.enriched import wordnet_concepts
from m3.features.mapping import nearest_titles
from m3.features.settings import Settings
from m3.features.vectors import tf_idf_matrix
from m3.method import Label, Rows
from m3.naming.ranking import rank, sums, titled


def by_wordnet(corpus: Corpus, groups: Sequence[Rows], settings: Settings) -> list[list[Label]]:
    weights, names = tf_idf_matrix(wordnet_concepts(corpus))
    return rank(sums(weights, groups), names)


def by_titles(corpus: Corpus, groups: Sequence[Rows], settings: Settings) -> list[list[Label]]:
    weights, names = tf_idf_matrix(nearest_titles(corpus, settings.w))
    return rank(sums(weights, groups), names, titled(corpus))
