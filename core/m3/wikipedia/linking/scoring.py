"""The default linker: a small network turns a candidate's features into a probability."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from m3.base.network import Network
from m3.base.resources import Resources
from m3.base.text import Text
from m3.wikipedia.linking.mention import Mention, Prose
from m3.wikipedia.linking.mention_features import Candidate, CandidateFinder

NETWORK_FILE = Path(__file__).with_name("linker.npz")
LEAST_CONFIDENCE = 0.1
CONFIDENT = 0.4
"""From here on a mention is worth showing: about seven in ten such names are right."""


def linked(resources: Resources, texts: Sequence[Text]) -> list[list[Mention]]:
    """The stage. Mentions are in order and do not overlap.

    A confidence is the chance that a person would list the concept as one that the text is about.
    """
    if not resources.wikipedia:
        return [[] for _ in texts]
    finder, network = resources.get(load_finder), resources.get(_load_network)
    found = []
    for text in texts:
        prose = Prose(text.prose)
        found.append(best_mentions(prose, finder.candidates(prose, text.quotable), network))
    return found


def best_mentions(prose: Prose, candidates: Sequence[Candidate], network: Network) -> list[Mention]:
    """Where candidates overlap, the likelier wins."""
    if not candidates:
        return []
    chances = network.chances(
        np.array([candidate.features for candidate in candidates], np.float32)
    )
    confidences = [round(chance, 3) for chance in chances.tolist()]
    taken: set[int] = set()
    mentions = {}
    ranked = sorted(zip(confidences, candidates, strict=True), key=lambda pair: -pair[0])
    for confidence, (spot, concept, _) in ranked:
        if confidence >= LEAST_CONFIDENCE and taken.isdisjoint(range(spot.start, spot.end)):
            taken.update(range(spot.start, spot.end))
            mentions[spot.start] = Mention(prose.phrase(spot), concept, confidence)
    return [mentions[start] for start in sorted(mentions)]


def load_finder(resources: Resources) -> CandidateFinder:
    assert resources.wikipedia
    return CandidateFinder(resources.wikipedia.store)


def _load_network(resources: Resources) -> Network:
    return Network.load(NETWORK_FILE)
