"""What the posts of one group say, counted."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cached_property

import numpy as np

from m3.auto.naming.phrases import Key, Phrase, phrases
from m3.auto.naming.subjects import votes
from m3.auto.reading.lenses import load_lenses, unit
from m3.auto.reading.sentences import Vectors
from m3.auto.reading.signals import Profile
from m3.text.cleaning import Text
from m3.text.languages import FOREIGN
from m3.wikipedia.linking import Mention
from m3.wikipedia.store import Store

KEYWORDS = 8
CLEAR_SUBJECT = 0.25
LEAST_ENGLISH = 0.25
"""The subjects of other posts are guesswork, but these can speak for them."""


class Digest:
    def __init__(self, store: Store | None, posts: Mapping[Text, Profile]) -> None:
        self.size, self.store, profiles = len(posts), store, list(posts.values())
        self.texts, self.profiles = list(posts), profiles
        self.foreign = sum(profile.terms.foreign for profile in profiles) / self.size
        self.vectors = np.array([profile.vector for profile in profiles])
        lenses = load_lenses()
        self.meaning = unit(self.vectors.mean(axis=0) - lenses.chatter)
        self.traits = (
            *np.mean([profile.traits for profile in profiles], axis=0).tolist(),
            float(self.meaning @ lenses.chatter),
            float(np.square(self.vectors.mean(axis=0)).sum() - 1 / self.size),
            *_cohesion(lenses.detail(self.vectors)),
            *_cohesion(unit(np.array([profile.field for profile in profiles]))),
        )
        self.names = {stem for profile in profiles for stem in profile.terms.names}
        self.field = unit(np.sum([profile.field for profile in profiles], axis=0))
        english = [profile for profile in profiles if profile.terms.foreign <= FOREIGN]
        self.votes = votes(english) if len(english) >= LEAST_ENGLISH * self.size else {}
        shares = (vote.share for vote in self.votes.values() if not vote.is_area)
        self.has_clear_subject = max(shares, default=0) >= CLEAR_SUBJECT

        self.stems = [profile.terms.weights for profile in profiles]
        self.words = [profile.terms.written.values() for profile in profiles]
        self.stem_uses = Counter(stem for own in self.stems for stem in own)
        self.weights = {s: w for profile in profiles for s, w in profile.terms.weights.items()}
        self.written = {s: w for profile in profiles for s, w in profile.terms.written.items()}
        self.phrases: defaultdict[Key, list[Phrase]] = defaultdict(list)
        for text, profile in posts.items():
            for key, phrase in phrases(text.quotable, profile.terms.foreign > FOREIGN).items():
                self.phrases[key].append(phrase)
        self.mentions: defaultdict[int, list[Mention]] = defaultdict(list)
        for profile in profiles:
            for concept, mention in {own.concept: own for own in profile.mentions}.items():
                self.mentions[concept].append(mention)

    @cached_property
    def salience(self) -> dict[str, float]:
        """For each stem, how much of the group's subject it carries."""
        return {
            stem: (uses - 0.7) / self.size * self.weights[stem] ** 0.5
            for stem, uses in self.stem_uses.items()
        }

    @cached_property
    def keywords(self) -> list[str]:
        return sorted(self.salience, key=self.salience.__getitem__, reverse=True)[:KEYWORDS]

    @cached_property
    def link_shares(self) -> dict[int, float]:
        return {
            concept: sum(mention.confidence for mention in mentions) / self.size
            for concept, mentions in self.mentions.items()
        }


def _cohesion(vectors: Vectors) -> tuple[float, float]:
    """How like the others a post is: the mean one, and one of the least like."""
    likeness = np.sort((vectors @ vectors.sum(axis=0) - 1) / max(len(vectors) - 1, 1))
    return float(likeness.mean()), float(likeness[len(vectors) // 4])
