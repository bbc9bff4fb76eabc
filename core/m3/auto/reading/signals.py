"""The default method's representation: several views of each post, none trusted alone."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple, Self

import numpy as np
from scipy import sparse

from m3.auto.reading.lenses import Lenses, load_lenses, unit
from m3.auto.reading.sentences import Vectors, sentence_vectors
from m3.auto.reading.subjects import load_catalogue
from m3.auto.reading.templates import without_templates
from m3.base.corpus import Corpus
from m3.base.resources import Resources
from m3.text.cleaning import Text
from m3.text.terms import Terms, terms
from m3.wikipedia.linking import Mention, linked

FIELD_IN_GIST = 0.6
DOUBT = 0.72
"""A power of chances, which gives a post's less likely subjects a say."""


class Profile(NamedTuple):
    """All that the stages find in one post."""

    vector: Vectors
    subjects: dict[int, float]
    field: Vectors
    """Its place among the subjects. Short if it is on none."""
    terms: Terms
    mentions: Sequence[Mention]
    concepts: dict[int, float]
    """The confidence in each that it mentions."""
    traits: Vectors


@dataclass(frozen=True)
class Signals:
    """One row a post. Rows of vectors and bags have unit length, but for `subjects`."""

    detail: Vectors
    gist: Vectors
    field: Vectors
    subjects: sparse.csr_array
    words: sparse.csr_array
    names: sparse.csr_array
    concepts: sparse.csr_array
    traits: Vectors
    """How much a post says, and in what language: how far its likenesses can be trusted."""

    def __len__(self) -> int:
        return len(self.traits)

    @classmethod
    def of(cls, found: Sequence[Profile], lenses: Lenses) -> Self:
        vectors = np.array([profile.vector for profile in found])
        detail = (vectors - lenses.centre) @ lenses.sharp
        broad = unit((vectors - lenses.chatter) @ lenses.broad)
        field = unit(np.array([profile.field for profile in found]))
        return cls(
            detail=unit(detail),
            gist=unit(np.hstack([broad, FIELD_IN_GIST * field])),
            field=field,
            subjects=bags([profile.subjects for profile in found]).power(DOUBT),
            words=unit_bags([profile.terms.weights for profile in found]),
            names=unit_bags([profile.terms.names for profile in found]),
            concepts=unit_bags([profile.concepts for profile in found]),
            traits=np.column_stack(
                [
                    np.array([profile.traits for profile in found]),
                    np.array([max(p.concepts.values(), default=0) for p in found], np.float32),
                    vectors @ lenses.chatter,
                    vectors @ lenses.centre,
                    np.linalg.norm(detail, axis=1),
                ]
            ),
        )


class Reading(NamedTuple):
    texts: Sequence[Text]
    """The corpus's, without their templates."""
    profiles: Sequence[Profile]
    signals: Signals


def represent(corpus: Corpus, lenses: Lenses | None = None) -> Reading:
    lenses = lenses or load_lenses()
    texts = without_templates(corpus.resources, corpus.texts, lenses.chatter)
    profiles = Corpus(corpus.resources, texts, progress=corpus.progress).analyse(reading_posts)
    return Reading(texts, profiles, Signals.of(profiles, lenses))


def reading_posts(resources: Resources, texts: Sequence[Text]) -> list[Profile]:
    """The stage that gathers the others."""
    # The encoder's threads let go of the interpreter, so the Python stages run meanwhile.
    vectors = resources.in_background(lambda: resources.analyse(sentence_vectors, texts))
    found = resources.analyse(terms, texts), resources.analyse(linked, texts)
    return [profile(*parts) for parts in zip(vectors.result(), *found, strict=True)]


def profile(vector: Vectors, found: Terms, mentions: Sequence[Mention]) -> Profile:
    catalogue = load_catalogue()
    subjects = catalogue.chances(vector, list(found.weights))
    field = np.array([*subjects.values()], np.float32) ** DOUBT @ catalogue.places[[*subjects]]
    concepts = {mention.concept: mention.confidence for mention in mentions}
    traits = (
        found.foreign,
        np.log1p(min(len(found.weights), 25)),
        max(found.weights.values(), default=0),
        np.log1p(min(sum(found.names.values()), 50)),
        max(subjects.values()),
        sum(subjects.values()),
        np.sqrt(field @ field),
    )
    return Profile(vector, subjects, field, found, mentions, concepts, np.array(traits, "f"))


def bags(weights: Sequence[Mapping[Any, float]]) -> sparse.csr_array:
    keys = list(chain.from_iterable(weights))
    columns = {key: column for column, key in enumerate(dict.fromkeys(keys))}
    indices = list(map(columns.__getitem__, keys))
    values = np.fromiter(chain.from_iterable(bag.values() for bag in weights), np.float32)
    starts = np.cumsum([0, *map(len, weights)], dtype=np.int32)
    parts = values, np.array(indices, np.int32), starts
    return sparse.csr_array(parts, shape=(len(weights), len(columns)))


def unit_bags(weights: Sequence[Mapping[Any, float]]) -> sparse.csr_array:
    found = bags(weights)
    rows = np.repeat(np.arange(len(weights)), np.diff(found.indptr))
    found.data /= np.sqrt(np.bincount(rows, found.data**2))[rows]
    return found
