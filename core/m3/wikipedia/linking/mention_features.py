"""Each concept that a phrase could name, with the features that tell whether it does."""

import math
import re
from functools import lru_cache
from typing import NamedTuple

from m3.text.lexicon import usage
from m3.text.word_lists import STOP_WORDS
from m3.text.words import words
from m3.wikipedia.linking.mention import Prose, Spot
from m3.wikipedia.linking.milne_witten import relatedness
from m3.wikipedia.qualifiers import title_head
from m3.wikipedia.store import Anchor, Store

_LEAST_LINK_PROBABILITY = 0.002
_LEAST_COMMONNESS = 0.05
_SENSES_TRIED = 3
_WITNESSES = 3
USUAL_ARTICLE_COUNT = 200_000
"""Counts from a larger Wikipedia are scaled down to this, so that one model serves any."""

_KIND_OF_WORK = (
    r"\b(?:song|single|album|EP|soundtrack|film|movie|novel|book|play|musical|poem|episode|series"
    r"|sitcom|show|band|magazine|video game)\b"
)
_WORK_TITLE = re.compile(rf"\(.*{_KIND_OF_WORK}\)")
_WORK_LEAD = re.compile(rf"\b(?:is|was) (?:an?|the) (?:\S+ ){{0,6}}?{_KIND_OF_WORK}")
_BREAK = re.compile(r"[.!?:\"(]")


class Profile(NamedTuple):
    """What is known of a concept, whatever the text."""

    name: str
    described_by: frozenset[str]
    is_common_noun: bool
    features: tuple[float, ...]


class Candidate(NamedTuple):
    spot: Spot
    concept: int
    features: tuple[float, ...]


class CandidateFinder:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._scale = min(1, USUAL_ARTICLE_COUNT / max(store.article_count, 1))
        self.profile = lru_cache(4000)(self._profile)

    def candidates(self, prose: Prose, quotable: str) -> list[Candidate]:
        spots = prose.spots(self._store, _LEAST_LINK_PROBABILITY)
        if not spots:
            return []
        of_text = self._text_features(prose)
        witnesses = sorted(spots, key=_strength, reverse=True)[:_WITNESSES]
        keywords = set(prose.words) - STOP_WORDS
        found = []
        for spot in spots:
            own = prose.words[spot.start : spot.end]
            of_spot = (
                *of_text,
                *self._anchor_features(spot.anchor, own),
                *_writing_features(prose, spot, quotable),
                max((_strength(other) for other in spots if spot.is_inside(other)), default=0),
            )
            name, context = " ".join(own), keywords.difference(own)
            apart = [w for w in witnesses if w.end <= spot.start or w.start >= spot.end]
            for concept, commonness in spot.anchor.senses[:_SENSES_TRIED]:
                if commonness >= _LEAST_COMMONNESS:
                    of_sense = self._sense_features(concept, name, context, apart)
                    found.append(Candidate(spot, concept, (*of_spot, commonness, *of_sense)))
        return found

    def _text_features(self, prose: Prose) -> tuple[float, ...]:
        """Capitals mean little in a headline, and their absence little where there are none."""
        capitals = sum(word[0].isupper() for word in prose.written[1:])
        return capitals / len(prose.words), capitals == 0, math.log(min(len(prose.words), 30))

    def _anchor_features(self, anchor: Anchor, own: list[str]) -> tuple[float, ...]:
        """A phrase of everyday words is seldom meant as the song or film of that name."""
        rarest = max(map(usage, own), key=lambda known: known.rarity)
        return (
            anchor.link_probability,
            math.log(anchor.link_probability),
            self._amount(anchor.link_count),
            self._amount(anchor.occurrences),
            anchor.lowercase_share,
            rarest.rarity,
            rarest.post_rarity - rarest.article_rarity,
            rarest.name,
            rarest.noun,
            len(own) > 1,
            len(own) > 2,
            math.log(min(sum(map(len, own)), 20)),
            own[0] in STOP_WORDS or own[-1] in STOP_WORDS,
            all(map(str.isdigit, own)),
        )

    def _sense_features(
        self, concept: int, name: str, context: set[str], witnesses: list[Spot]
    ) -> tuple[float, ...]:
        profile = self.profile(concept)
        support = [
            relatedness(self._store, concept, witness.anchor.senses[0][0]) * _strength(witness)
            for witness in witnesses
        ]
        return (
            *profile.features,
            name in (profile.name, f"{profile.name}s"),
            name in profile.name,
            math.log1p(min(len(context & profile.described_by), 5)),
            max(support, default=0),
        )

    def _profile(self, concept: int) -> Profile:
        store = self._store
        title, lead = store.title(concept), store.lead(concept)[:300]
        head = title_head(title)
        name = " ".join(words(head))
        work = is_work(title, lead)
        anchor = store.anchor(name)
        is_name = work or any(word[0].isupper() for word in head.split()[1:])
        is_common_noun = not is_name and anchor is not None and anchor.lowercase_share > 0.5
        features = (
            store.has_article(concept),
            self._amount(len(store.in_links(concept))),
            title != head,
            work,
            is_common_noun,
        )
        return Profile(name, frozenset(words(f"{title} {lead}")), is_common_noun, features)

    def _amount(self, count: int) -> float:
        return math.log1p(min(count * self._scale, 5000))


def is_work(title: str, lead: str) -> bool:
    """A song, film, band or the like, which may bear any everyday phrase as its name."""
    return bool(_WORK_TITLE.search(title) or _WORK_LEAD.search(lead, 0, 200))


def _strength(spot: Spot) -> float:
    return spot.anchor.link_probability * spot.anchor.senses[0][1]


def _writing_features(prose: Prose, spot: Spot, quotable: str) -> tuple[float, ...]:
    written, phrase = prose.written, prose.phrase(spot)
    before, after = prose.gap_before(spot.start), prose.gap_before(spot.end)
    opens_sentence = bool(_BREAK.search(before))
    has_capitals = written[spot.start][0].isupper() and not written[spot.end - 1][0].islower()
    is_tag = f"| {phrase} |" in quotable
    return (
        has_capitals,
        has_capitals and not opens_sentence,
        phrase.isupper(),
        is_tag,
        phrase not in quotable,  # A handle, or it runs across a tag's edge.
        any(prose.gap_before(place) != " " for place in range(spot.start + 1, spot.end)),
        # Part of a longer name.
        before == " " and written[spot.start - 1][0].isupper() and not is_tag,
        after == " " and written[spot.end][0].isupper() and not is_tag,
        before in ("'", "-") or after == "-",
        before == " " and prose.words[spot.start - 1] in ("in", "at", "of", "for", "from", "on"),
    )
