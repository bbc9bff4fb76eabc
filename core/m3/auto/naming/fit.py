"""Describes how a label suits each single post, for a model to judge. The model sees no word.

A post need not say "Iran" to be on it: being like the group's posts that do is enough.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from m3.auto.naming.phrases import key_of
from m3.auto.naming.subjects import COMPANY, chances_of, subjects_called
from m3.auto.reading.lenses import load_lenses, unit
from m3.auto.reading.places import whereabouts
from m3.auto.reading.sentences import Vectors
from m3.auto.reading.signals import Profile, unit_bags
from m3.auto.reading.subjects import load_catalogue
from m3.base.method import Label
from m3.text.happenings import KINDS, share_telling
from m3.text.lexicon import usage
from m3.text.terms import term_weight
from m3.text.words import words

EARLY = 5
OWN_CLUES = 25
"""The first clues of a post, which change with the label."""
_KNOWN_AS = {"us": "states", "uk": "britain"}
"""Places that Wikipedia's articles spell out."""


class Meaning(NamedTuple):
    """What a label's words say."""

    stems: dict[str, tuple[float, float, float, float, float]]
    """What each stem adds to the clues that count the label's words in a post."""
    subjects: list[int]
    field: Vectors
    place: Vectors
    kind: str | None
    traits: tuple[float, ...]


def fit_clues(
    sample: Sequence[Profile], others: Sequence[Profile], labels: Sequence[Label], vectors: Vectors
) -> Vectors:
    """By label, by post (the sample's, then the others), by clue. `vectors` are the labels'."""
    posts, size, lenses = [*sample, *others], len(sample), load_lenses()
    meanings = [_meaning(label.text) for label in labels]
    plain = np.array([post.vector for post in posts])
    detail, field = lenses.detail(plain), unit(np.array([post.field for post in posts]))
    places = unit(np.array([whereabouts(post.terms.written.values()) for post in posts]))
    is_peer = 1 - np.eye(len(posts), size, dtype=np.float32)
    peers: Vectors = is_peer / np.maximum(is_peer.sum(axis=1, keepdims=True), 1)

    said, is_placed = _said(meanings, posts), places.any(axis=1)
    on_subject = _on_subject(meanings, posts, peers)
    nearness, likeness = lenses.detail(vectors) @ detail.T, detail @ detail[:size].T
    own = np.dstack(
        [
            said,
            on_subject,
            [[_mentions(post, label) for post in posts] for label in labels],
            unit(vectors - lenses.chatter) @ unit(plain - lenses.chatter).T,
            nearness,
            _likeness_beyond(nearness, likeness, peers),
            np.array([meaning.field for meaning in meanings]) @ field.T,
            np.array([meaning.place for meaning in meanings]) @ places.T,
            np.outer([meaning.place.any() for meaning in meanings], is_placed),
        ]
    )
    views = [likeness, field @ field[:size].T, places @ places[:size].T, _shared_words(posts, size)]
    witness = np.maximum(said[:, :size, 0] ** 2, on_subject[:, :size, 0])
    varying = np.dstack([own, _company(is_peer * np.array(views), peers, witness)])
    of_posts = np.array([post.traits for post in posts])
    parts = (
        varying,
        varying[:, :size].mean(axis=1, keepdims=True),
        np.column_stack([of_posts, is_placed]),
        np.array([[(*meaning.traits, math.log(size), 1 / size)] for meaning in meanings]),
    )
    shape = len(labels), len(posts)
    wide = [np.broadcast_to(part, (*shape, part.shape[-1])) for part in parts]
    return np.concatenate(wide, axis=2, dtype=np.float32)


def _likeness_beyond(nearness: Vectors, likeness: Vectors, peers: Vectors) -> Vectors:
    """How like the sample a post is but for the label: not at all, if they only share its word."""
    size, rest = peers.shape[1], np.sqrt(np.maximum(1 - nearness**2, 0.05))
    beyond = likeness - nearness[:, :, None] * nearness[:, None, :size]
    mean: Vectors = (beyond / rest[:, :, None] / rest[:, None, :size] * peers).sum(axis=2)
    return mean


def _company(likeness: Vectors, peers: Vectors, witness: Vectors) -> Vectors:
    """How like a post is to the sample, and to those in it that plainly bear the label out."""
    weights = (witness + 0.01).T
    to_witnesses = (likeness * peers) @ weights / (peers @ weights + 1e-6)
    to_nearest = (likeness[..., None] * witness.T).max(axis=2)
    to_all = np.vstack([(likeness * peers).sum(axis=2), likeness[0].max(axis=1)])
    return np.vstack([to_witnesses, to_nearest, to_all[..., None].repeat(len(witness), 2)]).T


def _said(meanings: Sequence[Meaning], posts: Sequence[Profile]) -> Vectors:
    stems = list({stem: None for meaning in meanings for stem in meaning.stems})
    # A post says early what it is about, and mentions other things in passing.
    orders = [{stem: at for at, stem in enumerate(post.terms.weights, 1)} for post in posts]
    order = np.array([[own.get(stem, 0) for stem in stems] for own in orders], np.float32)
    has, earliness = np.minimum(order, 1), (order > 0) * EARLY / (EARLY + order)
    worth = np.array([[m.stems.get(stem, (0,) * 5) for stem in stems] for m in meanings], "f")
    said = np.dstack([has @ worth, earliness @ worth[..., :1], earliness @ worth[..., 3:4]])
    said[..., 1] = said[..., 1] > 0.99
    for row, meaning in zip(said, meanings, strict=True):
        if meaning.kind:  # "Quake" and "terremoto" say "earthquake" too.
            row[:, 2] = [share_telling(meaning.kind, [post.terms.weights]) for post in posts]
    return said


def _on_subject(meanings: Sequence[Meaning], posts: Sequence[Profile], peers: Vectors) -> Vectors:
    """A post's chance of being on the label's subjects, in its company and alone."""
    alone = chances_of(posts)
    gain = COMPANY * alone * (peers @ alone[: peers.shape[1]])
    in_company = (alone + gain) / (1 + gain.sum(axis=1, keepdims=True))
    is_meant = np.zeros((len(meanings), alone.shape[1]), np.float32)
    for row, meaning in zip(is_meant, meanings, strict=True):
        row[meaning.subjects] = 1
    return np.dstack([is_meant @ in_company.T, np.sqrt(is_meant @ alone.T)])


def _mentions(post: Profile, label: Label) -> float:
    return 0 if label.concept is None else post.concepts.get(label.concept, 0)


def _shared_words(posts: Sequence[Profile], size: int) -> Vectors:
    bags = unit_bags([post.terms.weights for post in posts]).toarray()
    shared: Vectors = np.sqrt(bags @ bags[:size].T)
    return shared


@lru_cache(2000)
def _meaning(label: str) -> Meaning:
    catalogue, spelt = load_catalogue(), words(label)
    by_stem = {stem: word for word in spelt for stem in key_of(word)} or {"": label}
    weights = [term_weight(word) for word in by_stem.values()]
    names = [usage(word).name for word in by_stem.values()]
    count, subjects = len(by_stem), sorted(subjects_called([label]))
    stems = {
        stem: (
            weights[at] / sum(weights),
            1 / count,
            float(at == count - 1),
            names[at] / (sum(names) + 0.3),
            (1 - names[at]) / count,
        )
        for at, stem in enumerate(by_stem)
    }
    field = (
        catalogue.places[subjects].mean(axis=0) if subjects else catalogue.place_of_words([*stems])
    )
    place = unit(whereabouts(_KNOWN_AS.get(word, word) for word in spelt))
    kind = next((kind for kind in KINDS if label.lower().endswith(f" {kind}")), None)
    traits = bool(subjects), math.log1p(len(subjects)), count > 1, count > 2, kind is not None
    of_words = max(names), min(names), max(weights), float(place.any())
    return Meaning(stems, subjects, field, place, kind, traits + of_words)
