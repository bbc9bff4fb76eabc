"""Measures why the papers' gains do or do not appear, for docs/figures.md.

python -m scripts.benchmarks.paper_gaps FILE [--per-topic N]
"""

import argparse
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import numpy as np

from m3 import Organizer, Post
from m3.formats import read_posts
from m3.papers.evaluation.labelled import Labelled, labelled_posts
from m3.papers.evaluation.measures import f1
from m3.papers.evaluation.trials import Trials
from m3.papers.representations.bags import word_counts
from m3.papers.representations.index_terms import porter_stem, stems
from m3.papers.representations.mapping import retrievals
from m3.papers.representations.settings import Settings
from m3.papers.representations.trees import TREES_AND_CONCEPTS
from m3.papers.representations.vectors import SparseVectors, tf_idf
from m3.text.cleaning import clean
from m3.text.words import WORD, fold
from m3.wikipedia.linking import linked_by_voting

NEIGHBOURS = 10


def neighbours_on_topic(labelled: Labelled, vectors: SparseVectors) -> float:
    """How good a representation is, free of the luck of k-means."""
    topics = np.zeros(len(labelled.corpus), int)
    topics[labelled.rows[labelled.rows >= 0]] = labelled.classes[labelled.rows >= 0]
    cosines = (vectors.matrix @ vectors.matrix.T).toarray()
    np.fill_diagonal(cosines, 0)
    nearest = np.argpartition(-cosines, NEIGHBOURS)[:, :NEIGHBOURS]
    is_near = np.take_along_axis(cosines, nearest, axis=1) > 0
    return float(np.mean(is_near & (topics[nearest] == topics[:, None])))


def without_name(post: Post, topic: str) -> Post:
    name = set(stems(topic))
    prose = clean(post.text).prose
    return replace(
        post, text=WORD.sub(lambda w: "" if porter_stem(fold(w[0])) in name else w[0], prose)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--per-topic", type=int)
    arguments = parser.parse_args()
    reading, resources = read_posts(arguments.file), Organizer.load().resources
    assert resources.wikipedia, "M3_HOME has no Wikipedia index"
    store, topics = resources.wikipedia.store, reading.column("topic")
    labelled = labelled_posts(resources, reading.posts, topics, arguments.per_topic)
    corpus, settings = labelled.corpus, Settings()

    counts = word_counts(corpus)
    unselected = TREES_AND_CONCEPTS.bags(corpus, settings)
    kinds = TREES_AND_CONCEPTS.select(unselected, corpus, settings)
    mentions = corpus.analyse(linked_by_voting)
    figures = {
        "Posts with a word of their topic's name": fmean(
            row >= 0 and not counts[row].keys().isdisjoint(stems(labelled.names[topic]))
            for row, topic in zip(labelled.rows, labelled.classes, strict=True)
        ),
        "Topics whose name is a title or redirect": fmean(
            store.find(name) is not None for name in labelled.names
        ),
        "Posts with a phrase that retrieves anything": fmean(
            map(bool, retrievals(corpus, settings.w))
        ),
        "Neighbours on topic: words": neighbours_on_topic(labelled, tf_idf(counts)),
        "Neighbours on topic: all fragments": neighbours_on_topic(labelled, tf_idf(unselected[0])),
        "Neighbours on topic: selected fragments": neighbours_on_topic(labelled, tf_idf(kinds[0])),
        "Neighbours on topic: selected concepts": neighbours_on_topic(labelled, tf_idf(kinds[1])),
        "Neighbours on topic: m3, which has both": neighbours_on_topic(labelled, tf_idf(*kinds)),
        "Neighbours on topic: m3 without selection": neighbours_on_topic(
            labelled, tf_idf(*unselected)
        ),
        "Posts that the paper's linker links": fmean(map(bool, mentions)),
        "Its links that have a category": fmean(
            bool(store.categories(mention.concept)) for own in mentions for mention in own
        ),
    }
    nameless = list(map(without_name, reading.posts, topics))
    trials = Trials(
        labelled_posts(resources, nameless, topics, arguments.per_topic), 10, corpus.progress
    )
    for method in ("bow", "m3"):
        scores = trials.scores(f1, method, "kmeans", trials.topic_count, trials.runs)
        figures[f"F1 of {method}, the topic's name cut from its posts"] = fmean(scores)
    for name, value in figures.items():
        print(f"| {name} | {value:.2f} |")


if __name__ == "__main__":
    main()
