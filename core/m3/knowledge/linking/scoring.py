"""The default linker: a small network turns a candidate's clues into a probability."""

import json
from collections.abc import Iterable, Sequence
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from m3.knowledge.linking.clues import Candidate, ClueFinder
from m3.knowledge.linking.mention import Mention, Prose
from m3.resources import Resources
from m3.text.cleaning import Text

LEAST_CONFIDENCE = 0.1
CONFIDENT = 0.4
"""From here on a mention is worth showing: about seven in ten such names are right."""


class Network(NamedTuple):
    """One hidden layer. scripts/training/linker.py writes its weights."""

    hidden_weights: NDArray[np.float64]
    hidden_bias: NDArray[np.float64]
    output_weights: NDArray[np.float64]
    output_bias: NDArray[np.float64]

    def confidences(self, candidates: Sequence[Candidate]) -> list[float]:
        if not candidates:
            return []
        clues = np.array([candidate.clues for candidate in candidates], float)
        hidden = np.tanh(clues @ self.hidden_weights + self.hidden_bias)
        odds = np.exp(hidden @ self.output_weights + self.output_bias)
        return [round(confidence, 3) for confidence in (odds / (1 + odds)).tolist()]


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
        candidates = finder.candidates(prose, text.quotable)
        found.append(best_mentions(prose, candidates, network.confidences(candidates)))
    return found


def best_mentions(
    prose: Prose, candidates: Sequence[Candidate], confidences: Iterable[float]
) -> list[Mention]:
    """Where candidates overlap, the likelier wins."""
    taken: set[int] = set()
    mentions = {}
    ranked = sorted(zip(confidences, candidates, strict=True), key=lambda pair: -pair[0])
    for confidence, (spot, concept, _) in ranked:
        if confidence >= LEAST_CONFIDENCE and taken.isdisjoint(range(spot.start, spot.end)):
            taken.update(range(spot.start, spot.end))
            mentions[spot.start] = Mention(prose.phrase(spot), concept, confidence)
    return [mentions[start] for start in sorted(mentions)]


def load_finder(resources: Resources) -> ClueFinder:
    assert resources.wikipedia
    return ClueFinder(resources.wikipedia.store)


def _load_network(resources: Resources) -> Network:
    weights = json.loads(files(__package__).joinpath("network.json").read_bytes())
    return Network(**{name: np.array(values) for name, values in weights.items()})
