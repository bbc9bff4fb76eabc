"""The linker of Mining Hidden Concepts (section III-A), which follows TAGME."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from statistics import fmean

from m3.knowledge.linking.mention import Mention, Prose, Spot
from m3.knowledge.linking.milne_witten import relatedness
from m3.knowledge.store import Store
from m3.resources import Resources
from m3.text.cleaning import Text

LEAST_VOTE = 0.3
BELOW_BEST_VOTE = 0.3
LEAST_CONFIDENCE = 0.2
# The paper is silent on these two, which are TAGME's.
_LEAST_LINK_PROBABILITY = 0.001
_LEAST_COMMONNESS = 0.02

Senses = list[tuple[int, float]]
Related = Callable[[int, int], float]


def linked_by_voting(resources: Resources, texts: Sequence[Text]) -> list[list[Mention]]:
    """The stage. A confidence is the mean of coherence and link probability (equation 4)."""
    if not resources.wikipedia:
        return [[] for _ in texts]
    store = resources.wikipedia.store
    related = lru_cache(100_000)(partial(relatedness, store))
    return [_link(Prose(text.prose), store, related) for text in texts]


def anchors_in(prose: Prose, store: Store) -> list[Spot]:
    """Algorithm 1: an anchor inside a likelier one is dropped. A repeated anchor counts once."""
    spots = prose.spots(store, _LEAST_LINK_PROBABILITY)
    kept: dict[tuple[str, ...], Spot] = {}
    for spot in spots:
        longer = (other.anchor.link_probability for other in spots if spot.is_inside(other))
        if spot.anchor.link_probability >= max(longer, default=0):
            kept.setdefault(tuple(prose.words[spot.start : spot.end]), spot)
    return list(kept.values())


def _link(prose: Prose, store: Store, related: Related) -> list[Mention]:
    senses = {
        spot: common
        for spot in anchors_in(prose, store)
        if (common := [sense for sense in spot.anchor.senses if sense[1] >= _LEAST_COMMONNESS])
    }
    chosen = {}
    for spot, own in senses.items():
        voters = [theirs for other, theirs in senses.items() if other is not spot]
        if (concept := _elect(own, voters, related)) is not None:
            chosen[spot] = concept
    mentions = []
    for spot, concept in chosen.items():
        others = [related(concept, theirs) for other, theirs in chosen.items() if other is not spot]
        confidence = (fmean(others or [0]) + spot.anchor.link_probability) / 2
        if confidence >= LEAST_CONFIDENCE:
            mentions.append(Mention(prose.phrase(spot), concept, confidence))
    return mentions


def _elect(senses: Senses, voters: list[Senses], related: Related) -> int | None:
    """The commonest of the senses with nearly the best vote. A lone anchor needs no vote."""
    if not voters:
        return senses[0][0]
    votes = {
        concept: sum(
            related(concept, other) * commonness / len(voter)
            for voter in voters
            for other, commonness in voter
        )
        for concept, _ in senses
    }
    least = max(LEAST_VOTE, max(votes.values()) * (1 - BELOW_BEST_VOTE))
    return next((concept for concept, vote in votes.items() if vote >= least), None)
