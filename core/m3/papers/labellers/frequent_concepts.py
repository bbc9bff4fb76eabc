"""Names a group by its WordNet or Wikipedia features (M3's WN and Wiki baselines)."""

from collections.abc import Sequence

from m3.base.corpus import Corpus
from m3.base.method import Label, Rows
from m3.papers.labellers.top_labels import rank, sums, titled
from m3.papers.representations.enriched import wordnet_concepts
from m3.papers.representations.mapping import nearest_titles
from m3.papers.representations.settings import Settings
from m3.papers.representations.vectors import tf_idf_matrix


def by_wordnet(corpus: Corpus, groups: Sequence[Rows], settings: Settings) -> list[list[Label]]:
    weights, names = tf_idf_matrix(wordnet_concepts(corpus))
    return rank(sums(weights, groups), names)


def by_titles(corpus: Corpus, groups: Sequence[Rows], settings: Settings) -> list[list[Label]]:
    weights, names = tf_idf_matrix(nearest_titles(corpus, settings.w))
    return rank(sums(weights, groups), names, titled(corpus))
