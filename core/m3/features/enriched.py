"""The M3 paper's baselines that add WordNet or Wikipedia to a bag (section 5.2.1)."""

from collections import Counter

from m3.corpus import Corpus
from m3.features.bags import phrase_counts, word_counts
from m3.features.mapping import as_name, nearest_titles, semantic_concepts
from m3.features.settings import Settings
from m3.features.tokens import shallow
from m3.features.vectors import Vectors, commonest, tf_idf, total
from m3.knowledge.wordnet import WordNet
from m3.syntax.fragments import keywords

_BROADER_LEVELS = 5


def with_wordnet(corpus: Corpus, settings: Settings) -> Vectors:
    return tf_idf(word_counts(corpus), wordnet_concepts(corpus))


def with_wikipedia(corpus: Corpus, settings: Settings) -> Vectors:
    return tf_idf(word_counts(corpus), nearest_titles(corpus, settings.w))


def knowledge_only(corpus: Corpus, settings: Settings) -> Vectors:
    return tf_idf(wordnet_concepts(corpus), nearest_titles(corpus, settings.w))


def semknow(corpus: Corpus, settings: Settings) -> Vectors:
    """Hu and others, 2009: the mapping and selection of M3, from a shallow parse."""
    phrases = phrase_counts(corpus)
    concepts = semantic_concepts(corpus, settings.w, shallow)
    return tf_idf(phrases, commonest(concepts, settings.concept_count(len(total(phrases)))))


def wordnet_concepts(corpus: Corpus, levels: int = _BROADER_LEVELS) -> list[Counter[str]]:
    """Hotho and others, 2003: each word's first sense as a noun, and the senses above it."""
    wordnet = corpus.resources.get(WordNet)
    texts = [keywords(text.prose) for text in corpus.texts]
    concepts = {word: wordnet.concepts(word, levels) for word in set().union(*texts)}
    return [Counter(as_name(name) for word in text for name in concepts[word]) for text in texts]
