"""Places the largest topics on a map, like near like."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from m3.auto.reading.sentences import Vectors
from m3.base.model import Topic

WIDTH, HEIGHT = 900, 400
MOST_TOPICS = 40
LABEL_CHARACTERS = 20
_CHARACTER_WIDTH, _LINE_HEIGHT, _GAP = 7, 16, 8

Points = NDArray[np.float64]


@dataclass(frozen=True)
class Bubble:
    x: int
    y: int
    radius: int
    label: str


def lay_out(topics: Sequence[Topic], centres: Vectors) -> list[Bubble]:
    """A bubble's area is its topic's size, and its label stands under it."""
    sizes = np.array([len(topic.post_ids) for topic in topics])
    radii = np.sqrt(sizes / sizes.sum() * WIDTH * HEIGHT * 0.1 / np.pi)
    radii = np.maximum(radii * min(1, 56 / radii.max()), 3)
    labels = [_shortened(topic.label) for topic in topics]
    half_labels = np.array([len(label) * _CHARACTER_WIDTH / 2 for label in labels])
    reach = np.column_stack([np.maximum(radii, half_labels), radii + _LINE_HEIGHT / 2]) + _GAP / 2
    places = _pushed_apart(reach + _flattened(centres) * ([WIDTH, HEIGHT] - 2 * reach), reach)
    return [
        Bubble(round(x), round(y - _LINE_HEIGHT / 2), round(radius), label)
        for (x, y), radius, label in zip(places.tolist(), radii.tolist(), labels, strict=True)
    ]


def _shortened(label: str) -> str:
    return label if len(label) <= LABEL_CHARACTERS else f"{label[: LABEL_CHARACTERS - 1].rstrip()}…"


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


def _pushed_apart(places: Points, reach: Points) -> Points:
    order = np.arange(len(places))
    tie_break = np.sign(order[:, None] - order)[..., None] * 1e-3
    for _ in range(400):
        apart = places[:, None] - places + tie_break
        overlap = (reach[:, None] + reach - np.abs(apart)).min(axis=2).clip(0)
        direction = apart / np.maximum(np.linalg.norm(apart, axis=2, keepdims=True), 1e-9)
        push = (direction * overlap[..., None]).sum(axis=1) / 2
        places = np.clip(places + push, reach, [WIDTH, HEIGHT] - reach)
    return places
