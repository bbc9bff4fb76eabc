"""The linker of Mining Hidden Concepts (section III-A), which follows TAGME."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from m3.base.resources import Resources
from m3.base.text import Text
from m3.wikipedia.linking.mention import Mention, Prose, Spot
from m3.wikipedia.linking.milne_witten import in_parts, relatedness_of_pairs, runs_up_to
from m3.wikipedia.store import Store

LEAST_VOTE = 0.3
BELOW_BEST_VOTE = 0.3
LEAST_CONFIDENCE = 0.2
# The paper is silent on these two, which are TAGME's.
_LEAST_LINK_PROBABILITY = 0.001
_LEAST_COMMONNESS = 0.02
PAIRS_AT_ONCE = 200_000

Ballot = list[tuple[Spot, list[tuple[int, float]]]]
"""A text's anchors, each with its senses, commonest first."""


def linked_by_voting(resources: Resources, texts: Sequence[Text]) -> list[list[Mention]]:
    """The stage. A confidence is the mean of coherence and link probability (equation 4)."""
    if not resources.wikipedia:
        return [[] for _ in texts]
    store = resources.wikipedia.store
    proses = [Prose(text.prose) for text in texts]
    ballots = [_ballot(prose, store) for prose in proses]
    sizes = np.array([sum(len(senses) for _, senses in ballot) for ballot in ballots], np.intp)
    mentions: list[list[Mention]] = [[] for _ in texts]
    voting = np.flatnonzero(sizes)
    for rows in in_parts(voting, sizes[voting] ** 2 // 2, PAIRS_AT_ONCE):
        for place, spot, concept, confidence in _elect([ballots[row] for row in rows], store):
            row = rows[place]
            mentions[row].append(Mention(proses[row].phrase(spot), concept, confidence))
    return mentions


def anchors_in(prose: Prose, store: Store) -> list[Spot]:
    """Algorithm 1: an anchor inside a likelier one is dropped. A repeated anchor counts once."""
    spots = prose.spots(store, _LEAST_LINK_PROBABILITY)
    phrases = [spot for spot in spots if spot.end - spot.start > 1]
    kept: dict[tuple[str, ...], Spot] = {}
    for spot in spots:
        longer = (other.anchor.link_probability for other in phrases if spot.is_inside(other))
        if spot.anchor.link_probability >= max(longer, default=0):
            kept.setdefault(tuple(prose.words[spot.start : spot.end]), spot)
    return list(kept.values())


def _ballot(prose: Prose, store: Store) -> Ballot:
    return [
        (spot, common)
        for spot in anchors_in(prose, store)
        if (common := [sense for sense in spot.anchor.senses if sense[1] >= _LEAST_COMMONNESS])
    ]


def _elect(ballots: list[Ballot], store: Store) -> Iterator[tuple[int, Spot, int, float]]:
    """For each link: the place of its ballot, its anchor, its concept and its confidence.

    A text has hundreds of pairs of senses, so many texts vote at once, with a row for each sense.
    """
    spots, senses = zip(*(anchor for ballot in ballots for anchor in ballot), strict=True)
    concepts, commonness = map(np.array, zip(*(s for own in senses for s in own), strict=True))
    anchor_counts, sense_counts = np.array([*map(len, ballots)]), np.array([*map(len, senses)])
    anchor = np.arange(len(spots)).repeat(sense_counts)
    text = np.arange(len(ballots)).repeat(anchor_counts)[anchor]
    ends = text.searchsorted(text, "right")
    later = ends - anchor.searchsorted(anchor, "right")
    pairs = np.stack([np.arange(len(concepts)).repeat(later), runs_up_to(ends, later)])
    related = relatedness_of_pairs(store, concepts, pairs)
    pairs, related = pairs[:, related > 0], related[related > 0]

    def support(weights: NDArray[np.number]) -> NDArray[np.float64]:
        """For each sense, its weighted relatedness to the senses of its text's other anchors."""
        given = related * weights[pairs[::-1]]
        return np.asarray(np.bincount(pairs.ravel(), given.ravel(), len(concepts)), np.float64)

    # The commonest of the senses with nearly the best vote wins. A lone anchor needs no vote.
    votes = support(commonness / sense_counts[anchor])
    best = np.maximum.reduceat(votes, sense_counts.cumsum() - sense_counts)[anchor]
    least = np.maximum(LEAST_VOTE, best * (1 - BELOW_BEST_VOTE))
    eligible = np.flatnonzero((votes >= least) | (anchor_counts[text] == 1))
    chosen = eligible[np.unique(anchor[eligible], return_index=True)[1]]

    others = np.maximum(np.bincount(text[chosen])[text[chosen]] - 1, 1)
    coherences = support(np.bincount(chosen, minlength=len(concepts)))[chosen] / others
    for sense, coherence in zip(chosen.tolist(), coherences.tolist(), strict=True):
        spot = spots[anchor[sense]]
        if (confidence := (coherence + spot.anchor.link_probability) / 2) >= LEAST_CONFIDENCE:
            yield int(text[sense]), spot, int(concepts[sense]), confidence
