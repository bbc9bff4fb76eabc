"""Encodes Wikipedia's best-known titles, for `m3.naming.subjects`."""

import numpy as np
from scripts.training.storage import as_bytes, as_text

from m3.features.sentences import Encoder, Vectors
from m3.features.signals import unit
from m3.knowledge.store import Store
from m3.naming.articles import without_qualifier
from m3.naming.subjects import TITLES_FILE
from m3.text.words import words

TITLES = 30_000
DIMENSIONS = 128
MOST_WORDS = 3


def build_titles(store: Store, encoder: Encoder, openings: Vectors) -> None:
    fame = np.array([_fame(store, concept) for concept in range(store.concept_count)])
    concepts = np.argsort(-fame, kind="stable")[:TITLES]
    titles = [store.title(concept) for concept in concepts]
    vectors = encoder.encode([without_qualifier(title) for title in titles])
    vectors -= vectors.mean(axis=0)
    # The name "Formula One" alone reads as algebra, so its opening has a say.
    has_article = concepts < store.article_count
    vectors[has_article] += openings[concepts[has_article]] - openings.mean(axis=0)
    vectors = unit(vectors)
    axes = np.linalg.eigh(vectors.T @ vectors)[1][:, -DIMENSIONS:]
    packed = as_bytes("vectors", vectors @ axes, 63)
    np.savez_compressed(TITLES_FILE, names=as_text(titles), axes=axes, **packed)


def _fame(store: Store, concept: int) -> float:
    """Links to it, and unlinked mentions, which count only up to a few for each link."""
    links, name = len(store.in_links(concept)), words(store.title(concept))
    if not links or len(name) > MOST_WORDS or any(map(str.isdigit, name)):
        return 0
    anchor = store.anchor(" ".join(name))
    mentions = anchor.occurrences * dict(anchor.senses).get(concept, 0) if anchor else 0
    return links + min(mentions, 4 * links + 16) / 2
