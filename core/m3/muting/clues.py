"""Describes how a post relates to a subject, for a model to judge. The model sees no word."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from m3.auto.naming.articles import OPENING_CHARACTERS, load_encyclopedia
from m3.auto.naming.subjects import subjects_called
from m3.auto.reading.lenses import load_lenses
from m3.auto.reading.sentences import Vectors
from m3.auto.reading.signals import Profile, Signals, reading_posts
from m3.auto.reading.subjects import load_catalogue
from m3.base.resources import Resources
from m3.text.cleaning import Text, clean


class Description(NamedTuple):
    """A subject, read as two posts: its name, and its name with Wikipedia's account of it."""

    name: Profile
    account: Profile
    concept: int | None
    listed: set[int]
    """The catalogue's subjects that it names."""


def describe(resources: Resources, name: Text, titles: Sequence[str]) -> Description:
    """`titles` are tried in turn for an article."""
    concept, account = None, name
    if resources.wikipedia:
        store = resources.wikipedia.store
        concept = next((found for found in map(store.find, titles) if found is not None), None)
        if concept is not None:
            account = clean(f"{name.prose}. {store.lead(concept)[:OPENING_CHARACTERS]}")
    of_name, of_account = resources.analyse(reading_posts, [name, account])
    return Description(of_name, of_account, concept, subjects_called([name.prose, *titles]))


class Posts:
    """What is known of the posts whatever the subject."""

    def __init__(self, resources: Resources, texts: Sequence[Text]) -> None:
        self.profiles = resources.analyse(reading_posts, texts)
        self.signals = Signals.of(self.profiles, load_lenses())


def clues(resources: Resources, subject: Description, posts: Posts) -> Vectors:
    """One row a post."""
    own = Signals.of([subject.name, subject.account], load_lenses())
    views = "detail", "gist", "field"
    places = load_catalogue().places @ own.field[1]
    of_subject = (
        *own.traits[0, 1:],
        subject.account is not subject.name,
        bool(subject.listed),
        len(subject.listed) > 1,
        own.gist[0] @ own.gist[1],
        len(subject.name.terms.weights) == 1,
        *(np.log1p((places > least).sum()) for least in (0.25, 0.5)),  # How broad it is.
    )
    return np.column_stack(
        [
            *(getattr(posts.signals, view) @ getattr(own, view).T for view in views),
            [_subject_clues(subject, post) for post in posts.profiles],
            [_shared(resources, subject, post) for post in posts.profiles],
            posts.signals.traits,
            np.tile(of_subject, (len(posts.profiles), 1)),
        ]
    ).astype(np.float32)


def _subject_clues(subject: Description, post: Profile) -> tuple[float, ...]:
    """A post on dogs is near "cat", but it is on another subject."""
    listed = sum(chance for number, chance in post.subjects.items() if number in subject.listed)
    rivals = (chance for number, chance in post.subjects.items() if number not in subject.listed)
    shared = (
        sum(chance * own.subjects.get(number, 0) for number, chance in post.subjects.items())
        for own in (subject.name, subject.account)
    )
    return listed, listed**0.4, max(rivals, default=0) * bool(subject.listed), *shared


def _shared(resources: Resources, subject: Description, post: Profile) -> tuple[float, ...]:
    wanted, stems = subject.name.terms, post.terms.weights
    shared = [weight for stem, weight in wanted.weights.items() if stem in stems]
    missing = [weight for stem, weight in wanted.weights.items() if stem not in stems]
    names = [stem in stems for stem in wanted.names]
    described = sum(w for stem, w in subject.account.terms.weights.items() if stem in stems)
    below = 0.0
    if subject.concept is not None:
        context = resources.get(load_encyclopedia).context
        below = sum(
            sure for found, sure in post.concepts.items() if subject.concept in context(found)
        )
    return (
        sum(shared) / (sum(shared) + sum(missing) + 0.1),
        min(len(shared), 3),
        max(shared, default=0),
        max(missing, default=0),
        any(names),
        all(names),
        np.log1p(described - sum(shared) if described > sum(shared) else 0),
        max((post.concepts.get(concept, 0) for concept in subject.name.concepts), default=0),
        max((post.concepts.get(concept, 0) for concept in subject.account.concepts), default=0),
        min(below, 1),
    )
