"""Names a group by its WordNet or Wikipedia features (M3's WN and Wiki baselines)."""

from collections.abc import Mapping, Sequence

from m3.corpus import Corpus
from m3.features.enriched import wordnet_concepts
from m3.features.mapping import nearest_titles
from m3.features.settings import Settings
from m3.features.vectors import tf_idf_matrix
from m3.method import Label, Rows
from m3.naming.ranking import rank, sums, with_articles


def by_wordnet(corpus: Corpus, groups: Sequence[Rows], settings: Settings) -> list[list[Label]]:
    return _by_tf_idf(wordnet_concepts(corpus), groups)


def by_titles(corpus: Corpus, groups: Sequence[Rows], settings: Settings) -> list[list[Label]]:
    return with_articles(corpus, _by_tf_idf(nearest_titles(corpus, settings.w), groups))


def _by_tf_idf(bags: Sequence[Mapping[str, int]], groups: Sequence[Rows]) -> list[list[Label]]:
    weights, names = tf_idf_matrix(bags)
    return rank(sums(weights, groups), names)
