"""Lays Wikipedia's subjects and words out in one space, for `m3.features.fields`."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scripts.training.storage import as_bytes, as_text
from sklearn.cluster import KMeans
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from m3.features.fields import FIELDS_FILE
from m3.features.sentences import Vectors
from m3.knowledge.store import Store
from m3.text.stems import stem
from m3.text.stopwords import STOP_WORDS
from m3.text.words import words

SUBJECTS = 4096
DIMENSIONS = 96
FEWEST_ARTICLES = 4
EMBEDDED_CHARACTERS = 170
EVERYDAY_SHARE = 0.7


def openings(store: Store) -> list[str]:
    concepts = range(store.article_count)
    return [
        store.lead(concept)[:EMBEDDED_CHARACTERS] or store.title(concept) for concept in concepts
    ]


def build_fields(store: Store, opening_vectors: Vectors, chatter_vectors: Vectors) -> None:
    vectors = normalize(opening_vectors - opening_vectors.mean(axis=0))
    kmeans = KMeans(SUBJECTS, init="random", n_init=1, max_iter=3, random_state=0).fit(vectors)
    subject_of = kmeans.labels_

    counter = CountVectorizer(analyzer=_stems, min_df=FEWEST_ARTICLES, dtype=np.float32)
    leads = (f"{store.title(concept)} {store.lead(concept)}" for concept in range(len(vectors)))
    uses = sparse.csr_array(counter.fit_transform(leads))
    subject_places = _lay_out(subject_of, uses)

    # A word's place is the mean of its articles'. Evening out the directions keeps the few large
    # fields (places, people, films) from drowning the rest.
    means = (uses.T @ subject_places[subject_of]) / (uses.sum(axis=0) + 2)[:, None]
    spread, axes = np.linalg.eigh(means.T @ means)
    evened = normalize(means @ (axes * spread**-0.25) @ axes.T)
    stem_places = evened * np.linalg.norm(means, axis=1, keepdims=True)

    np.savez_compressed(
        FIELDS_FILE,
        **as_bytes("subjects", normalize(kmeans.cluster_centers_), 127),
        **as_bytes("subject_places", subject_places, 127),
        **as_bytes("stem_places", stem_places, 63),
        stems=as_text(counter.get_feature_names_out()),
        everyday=EVERYDAY_SHARE * chatter_vectors.mean(axis=0),
    )


def _stems(text: str) -> set[str]:
    return {stem(word) for word in words(text) if word not in STOP_WORDS}


def _lay_out(subject_of: NDArray[np.intp], uses: sparse.csr_array) -> Vectors:
    """Latent semantic analysis, with each subject's articles as one document."""
    articles = np.arange(len(subject_of))
    counts = sparse.csr_array((np.ones(len(articles)), (subject_of, articles))) @ uses
    counts.data = np.log1p(counts.data)
    weighted = counts @ sparse.diags_array(np.log(SUBJECTS / ((counts > 0).sum(axis=0) + 1)))
    places, strengths, _ = randomized_svd(normalize(weighted), DIMENSIONS + 1, random_state=0)
    return normalize(places[:, 1:] * np.sqrt(strengths[1:]))  # The first axis is common to all.
