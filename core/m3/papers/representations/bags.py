"""The representations that use only the posts: bags of words, phrases and tree fragments."""

from collections import Counter

from m3.base.corpus import Corpus
from m3.base.progress import reporting
from m3.papers.representations.index_terms import shallow, stemmed, stems
from m3.papers.representations.representation import Representation
from m3.papers.syntax.fragments import Fragment, fragments


def word_counts(corpus: Corpus) -> list[Counter[str]]:
    texts = reporting(corpus.progress, "Counting words", corpus.texts)
    return [Counter(stems(text.prose)) for text in texts]


def phrase_counts(corpus: Corpus) -> list[Counter[str]]:
    return [
        Counter(stemmed(phrase.keywords) for phrase in shallow(found))
        for found in corpus.analyse(fragments)
    ]


def tree_counts(corpus: Corpus) -> list[Counter[str]]:
    return [Counter(map(tree_feature, found)) for found in corpus.analyse(fragments)]


def tree_feature(fragment: Fragment) -> str:
    return f"{fragment.tag} {stemmed(fragment.keywords)}"


WORDS = Representation(lambda corpus, _: [word_counts(corpus)])
PHRASES = Representation(lambda corpus, _: [phrase_counts(corpus)])
TREES = Representation(lambda corpus, _: [tree_counts(corpus)])
