"""Average linkage for a few hundred rows. Importing SciPy's would delay the first answer."""

import numpy as np

from m3.auto.grouping.neighbours import members
from m3.auto.reading.sentences import Vectors
from m3.base.method import Rows


def average_linkage(vectors: Vectors, least: float) -> list[Rows]:
    """Joins groups while the mean dot product between them is at least `least`."""
    means, sizes = vectors @ vectors.T, np.ones((len(vectors), 1), np.float32)
    numbers = np.arange(len(vectors))
    while True:
        means = np.maximum(means, means.T)  # Exactly symmetric, so that some pair is mutual.
        np.fill_diagonal(means, -np.inf)
        own, partner = np.arange(len(means)), means.argmax(axis=1)
        # Groups that are each other's nearest stay so whatever else joins, so all join at once.
        joins = (partner[partner] == own) & (partner < own) & (means[own, partner] >= least)
        if not joins.any():
            return members(numbers)
        hosts, stays = partner[joins], ~joins
        share = sizes[joins] / (sizes[joins] + sizes[hosts])
        sizes[hosts] += sizes[joins]
        for _ in range(2):
            means[hosts] = (1 - share) * means[hosts] + share * means[joins]
            means = means[stays].T
        sizes, numbers = sizes[stays], (stays.cumsum() - 1)[np.where(joins, partner, own)][numbers]
