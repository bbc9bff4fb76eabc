"""The M3 representation: weighted tree fragments and their semantic concepts (section 4.4)."""

from collections import Counter, defaultdict

from m3.corpus import Corpus
from m3.features.bags import tree_feature
from m3.features.mapping import semantic_concepts
from m3.features.settings import Settings
from m3.features.vectors import Vectors, commonest, tf_idf
from m3.syntax.fragments import Fragment, fragments, keywords


def trees_and_concepts(corpus: Corpus, settings: Settings) -> Vectors:
    trees = selected_fragments(corpus)
    concept_count = settings.concept_count(len({feature for bag in trees for feature in bag}))
    return tf_idf(trees, commonest(semantic_concepts(corpus, settings.w), concept_count))


def selected_fragments(corpus: Corpus) -> list[dict[str, float]]:
    """Of each text as many as it has keywords: those that the corpus has most often."""
    bags = [fragment_weights(found) for found in corpus.analyse(fragments)]
    frequency = Counter(feature for bag in bags for feature in bag)
    selected = []
    for bag, text in zip(bags, corpus.texts, strict=True):
        ranked = sorted(bag, key=frequency.__getitem__, reverse=True)
        selected.append({feature: bag[feature] for feature in ranked[: len(keywords(text.prose))]})
    return selected


def fragment_weights(found: list[Fragment]) -> dict[str, float]:
    """Equation 2, before the idf."""
    weights: dict[str, float] = defaultdict(float)
    for fragment in found:
        weights[tree_feature(fragment)] += fragment.weight
    return weights
