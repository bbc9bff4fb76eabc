"""The three experiments of Mining Hidden Concepts (sections III-B and III-C)."""

import math
from collections import Counter

from m3.corpus import Corpus
from m3.features.bags import word_counts
from m3.features.settings import Settings
from m3.features.tokens import stems
from m3.features.vectors import Vectors, only, tf_idf, total
from m3.knowledge.linking import linked_by_voting


def frequent_stems(corpus: Corpus, settings: Settings) -> Vectors:
    return _through_dictionary(word_counts(corpus))


def with_concepts(corpus: Corpus, settings: Settings) -> Vectors:
    return _through_dictionary(enriched(corpus, categories=False))


def with_categories(corpus: Corpus, settings: Settings) -> Vectors:
    return _through_dictionary(enriched(corpus, categories=True))


def enriched(corpus: Corpus, *, categories: bool) -> list[Counter[str]]:
    """A mention is replaced by the words of its concept's title, and the concept is added."""
    bags = word_counts(corpus)
    if not corpus.resources.wikipedia:
        return bags
    store = corpus.resources.wikipedia.store
    for bag, mentions in zip(bags, corpus.analyse(linked_by_voting), strict=True):
        bag -= Counter(stem for mention in mentions for stem in stems(mention.phrase))
        for mention in mentions:
            bag.update([*stems(store.title(mention.concept)), f"concept:{mention.concept}"])
            if categories:
                bag.update(f"category:{category}" for category in store.categories(mention.concept))
    return bags


def least_occurrences(text_count: int) -> int:
    """The paper's 5 for its million posts, one less for each factor of ten, and at least 2."""
    return min(5, max(2, round(math.log10(max(text_count, 1))) - 1))


def _through_dictionary(bags: list[Counter[str]]) -> Vectors:
    least = least_occurrences(len(bags))
    most_texts = max(len(bags) / 2, least)
    texts_with = Counter(term for bag in bags for term in bag)
    dictionary = (
        term
        for term, count in total(bags).items()
        if count >= least and texts_with[term] <= most_texts
    )
    return tf_idf(only(bags, dictionary))
