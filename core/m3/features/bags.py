"""The representations that use only the posts: bags of words, phrases and tree fragments."""

from collections import Counter

from m3.corpus import Corpus
from m3.features.settings import Settings
from m3.features.tokens import shallow, stemmed, stems
from m3.features.vectors import Vectors, tf_idf
from m3.syntax.fragments import Fragment, fragments


def bag_of_words(corpus: Corpus, settings: Settings) -> Vectors:
    return tf_idf(word_counts(corpus))


def bag_of_phrases(corpus: Corpus, settings: Settings) -> Vectors:
    return tf_idf(phrase_counts(corpus))


def bag_of_trees(corpus: Corpus, settings: Settings) -> Vectors:
    return tf_idf([Counter(map(tree_feature, found)) for found in corpus.analyse(fragments)])


def word_counts(corpus: Corpus) -> list[Counter[str]]:
    return [Counter(stems(text.prose)) for text in corpus.texts]


def phrase_counts(corpus: Corpus) -> list[Counter[str]]:
    return [
        Counter(stemmed(phrase.keywords) for phrase in shallow(found))
        for found in corpus.analyse(fragments)
    ]


def tree_feature(fragment: Fragment) -> str:
    return f"{fragment.tag} {stemmed(fragment.keywords)}"
