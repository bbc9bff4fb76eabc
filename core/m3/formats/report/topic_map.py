"""Places the largest topics on a map, like near like."""

from collections.abc import Sequence
from dataclasses import dataclass
from unicodedata import east_asian_width

import numpy as np
from numpy.typing import NDArray

from m3.auto.reading.sentences import Vectors
from m3.base.model import Topic

MOST_TOPICS = 40
_SHAPES = ((900, 22), (330, 14))
"""For a desktop and for a phone: the map's width, and its longest label in narrow letters."""
_LETTER_WIDTH, _LINE_HEIGHT, _GAP = 7, 16, 8
_LARGEST_RADIUS = 48
_FILLED = 0.55

Points = NDArray[np.float64]


@dataclass(frozen=True)
class Bubble:
    x: int
    y: int
    radius: int


@dataclass(frozen=True)
class Map:
    width: int
    height: int
    letters: int
    bubbles: list[Bubble]


def lay_out(topics: Sequence[Topic], centres: Vectors) -> list[Map]:
    """A bubble's area is its topic's size, and its label stands under it."""
    if not topics:
        return []
    spread = _flattened(centres)
    return [_map(topics, spread, width, letters) for width, letters in _SHAPES]


def _map(topics: Sequence[Topic], spread: Points, width: int, letters: int) -> Map:
    sizes = np.array([len(topic.post_ids) for topic in topics])
    radii = np.sqrt(sizes / sizes.sum() * width * 40 / np.pi)
    radii = np.maximum(radii * min(1, _LARGEST_RADIUS / radii.max()), 3)
    labels = np.array([min(letters, _letters(topic.label)) * _LETTER_WIDTH for topic in topics])
    reach = np.column_stack([np.maximum(radii, labels / 2), radii + _LINE_HEIGHT / 2]) + _GAP / 2
    height = round(max(4 * reach.prod(axis=1).sum() / _FILLED / width, 2.5 * reach[:, 1].max()))
    size = np.array([width, height])
    places = _pushed_apart(reach + spread * (size - 2 * reach), reach, size)
    bubbles = [
        Bubble(round(x), round(y - _LINE_HEIGHT / 2), round(radius))
        for (x, y), radius in zip(places.tolist(), radii.tolist(), strict=True)
    ]
    return Map(width, height, letters, bubbles)


def _letters(label: str) -> int:
    return sum(1 + (east_asian_width(letter) in "WF") for letter in label)


def _flattened(centres: Vectors) -> Points:
    """Two coordinates for each, from 0 to 1."""
    if len(centres) < 4:
        return np.column_stack([np.linspace(0, 1, len(centres) + 2)[1:-1], [0.5] * len(centres)])
    from sklearn.manifold import TSNE

    perplexity = min(8, len(centres) / 2)
    tsne = TSNE(
        perplexity=perplexity, metric="cosine", method="exact", init="random", random_state=0
    )
    points = tsne.fit_transform(centres).astype(np.float64)
    spread: Points = (points - points.min(axis=0)) / np.maximum(np.ptp(points, axis=0), 1e-9)
    return spread


def _pushed_apart(places: Points, reach: Points, size: Points) -> Points:
    order = np.arange(len(places))
    tie_break = np.sign(order[:, None] - order)[..., None] * 1e-3
    for _ in range(400):
        apart = places[:, None] - places + tie_break
        overlap = (reach[:, None] + reach - np.abs(apart)).min(axis=2).clip(0)
        direction = apart / np.maximum(np.linalg.norm(apart, axis=2, keepdims=True), 1e-9)
        push = (direction * overlap[..., None]).sum(axis=1) / 2
        places = np.clip(places + push, reach, size - reach)
    return places
