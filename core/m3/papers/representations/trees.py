"""The M3 representation: weighted tree fragments and their semantic concepts (section 4.4)."""

from collections import defaultdict

from m3.base.corpus import Corpus
from m3.base.progress import reporting
from m3.papers.representations.bags import tree_feature
from m3.papers.representations.mapping import semantic_concepts
from m3.papers.representations.representation import Representation
from m3.papers.representations.settings import Settings
from m3.papers.representations.vectors import Bags, only, texts_with, totals
from m3.papers.syntax.fragments import Fragment, fragments, keywords


def fragment_weights(found: list[Fragment]) -> dict[str, float]:
    """Equation 2, before the idf."""
    weights: dict[str, float] = defaultdict(float)
    for fragment in found:
        weights[tree_feature(fragment)] += fragment.weight
    return weights


def select_concepts(kinds: list[Bags], corpus: Corpus, settings: Settings) -> list[Bags]:
    """Keeps the most frequent concepts: as many as equation 1 allows."""
    syntactic, concepts = kinds
    frequency = totals(concepts)
    ranked = sorted(frequency, key=frequency.__getitem__, reverse=True)
    return [syntactic, only(concepts, ranked[: settings.concept_count(len(texts_with(syntactic)))])]


def _bags(corpus: Corpus, settings: Settings) -> list[Bags]:
    parsed = reporting(corpus.progress, "Weighing fragments", corpus.analyse(fragments))
    trees = [fragment_weights(found) for found in parsed]
    return [trees, semantic_concepts(corpus, settings.w)]


def _select(kinds: list[Bags], corpus: Corpus, settings: Settings) -> list[Bags]:
    """A text keeps as many fragments as it has keywords: those that the corpus has most often."""
    trees, concepts = kinds
    frequency = texts_with(trees)
    selected = []
    for bag, text in zip(trees, corpus.texts, strict=True):
        ranked = sorted(bag, key=frequency.__getitem__, reverse=True)
        selected.append({feature: bag[feature] for feature in ranked[: len(keywords(text.prose))]})
    return select_concepts([selected, concepts], corpus, settings)


TREES_AND_CONCEPTS = Representation(_bags, _select, needs_wikipedia=True, maps_phrases=True)
