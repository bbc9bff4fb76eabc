"""Names a group by its most informative Wikipedia concepts (M3, equation 3)."""

from collections import defaultdict
from collections.abc import Sequence

from m3.corpus import Corpus
from m3.features.mapping import Query, phrase_concepts
from m3.features.settings import Settings
from m3.features.vectors import tf_idf_matrix, unit_rows
from m3.method import Label, Rows
from m3.naming.ranking import rank, sums, with_articles
from m3.syntax.fragments import fragments


def by_informativeness(
    corpus: Corpus, groups: Sequence[Rows], settings: Settings
) -> list[list[Label]]:
    """A concept scores the weight of each phrase that led to it, times its tf-idf there."""
    mapped = phrase_concepts(corpus, settings.w)
    bags = []
    for found in corpus.analyse(fragments):
        bag: dict[Query, float] = defaultdict(float)
        for fragment in found:
            if fragment.is_phrase:
                bag[fragment.keywords] += fragment.weight
        bags.append(bag)
    weights, phrases = tf_idf_matrix(bags)
    concepts = {phrase: found for own in mapped for phrase, found in own.items()}
    candidates, names = tf_idf_matrix([concepts.get(phrase, {}) for phrase in phrases])
    return with_articles(corpus, rank(sums(unit_rows(weights) @ candidates, groups), names))
