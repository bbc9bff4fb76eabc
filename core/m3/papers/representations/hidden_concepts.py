"""The three experiments of Mining Hidden Concepts (sections III-B and III-C)."""

import math
from collections import Counter

from m3.base.corpus import Corpus
from m3.papers.representations.bags import word_counts
from m3.papers.representations.index_terms import stems
from m3.papers.representations.representation import Representation
from m3.papers.representations.settings import Settings
from m3.papers.representations.vectors import Bags, only, texts_with, totals
from m3.wikipedia.linking import linked_by_voting


def enriched(corpus: Corpus, *, categories: bool) -> list[Counter[str]]:
    """A mention is replaced by the words of its concept's title, and the concept is added."""
    bags = word_counts(corpus)
    if not corpus.resources.wikipedia:
        return bags
    store = corpus.resources.wikipedia.store
    linked = corpus.analyse(linked_by_voting, step="Linking to Wikipedia")
    for bag, mentions in zip(bags, linked, strict=True):
        bag -= Counter(stem for mention in mentions for stem in stems(mention.phrase))
        for mention in mentions:
            bag.update([*stems(store.title(mention.concept)), f"concept:{mention.concept}"])
            if categories:
                bag.update(f"category:{category}" for category in store.categories(mention.concept))
    return bags


def least_occurrences(text_count: int) -> int:
    """The paper's 5 for its million posts, one less for each factor of ten, and at least 2."""
    return min(5, max(2, round(math.log10(max(text_count, 1))) - 1))


def _dictionary(kinds: list[Bags], corpus: Corpus, settings: Settings) -> list[Bags]:
    """Leaves out rare terms, and those in over half of the texts."""
    [bags] = kinds
    least = least_occurrences(len(bags))
    spread, most_texts = texts_with(bags), max(len(bags) / 2, least)
    frequent = (term for term, count in totals(bags).items() if count >= least)
    return [only(bags, (term for term in frequent if spread[term] <= most_texts))]


STEMS = Representation(lambda corpus, _: [word_counts(corpus)], _dictionary)
CONCEPTS = Representation(
    lambda corpus, _: [enriched(corpus, categories=False)], _dictionary, needs_wikipedia=True
)
CATEGORIES = Representation(
    lambda corpus, _: [enriched(corpus, categories=True)], _dictionary, needs_wikipedia=True
)
