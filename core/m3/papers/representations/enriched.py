"""The M3 paper's baselines that add WordNet or Wikipedia to a bag (section 5.2.1)."""

from collections import Counter

from m3.base.corpus import Corpus
from m3.papers.representations.bags import phrase_counts, word_counts
from m3.papers.representations.index_terms import shallow
from m3.papers.representations.mapping import as_name, nearest_titles, semantic_concepts
from m3.papers.representations.representation import Representation
from m3.papers.representations.trees import select_concepts
from m3.papers.syntax.fragments import keywords
from m3.papers.wordnet import WordNet

_BROADER_LEVELS = 5


def wordnet_concepts(corpus: Corpus) -> list[Counter[str]]:
    """Hotho and others, 2003: each word's first sense as a noun, and the senses above it."""
    wordnet = corpus.resources.get(WordNet)
    texts = [keywords(text.prose) for text in corpus.texts]
    concepts = {word: wordnet.concepts(word, _BROADER_LEVELS) for word in set().union(*texts)}
    return [Counter(as_name(name) for word in text for name in concepts[word]) for text in texts]


WITH_WORDNET = Representation(lambda corpus, _: [word_counts(corpus), wordnet_concepts(corpus)])
WITH_WIKIPEDIA = Representation(
    lambda corpus, settings: [word_counts(corpus), nearest_titles(corpus, settings.w)],
    needs_wikipedia=True,
)
KNOWLEDGE_ONLY = Representation(
    lambda corpus, settings: [wordnet_concepts(corpus), nearest_titles(corpus, settings.w)],
    needs_wikipedia=True,
)
# Hu and others, 2009: the mapping and selection of M3, from a shallow parse.
SEMKNOW = Representation(
    lambda corpus, settings: [
        phrase_counts(corpus),
        semantic_concepts(corpus, settings.w, shallow),
    ],
    select_concepts,
    needs_wikipedia=True,
    maps_phrases=True,
)
