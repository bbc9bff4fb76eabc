"""Turns the groups that were found into as many topics as the caller asked for."""

import numpy as np

from m3.auto.grouping.neighbours import WORDS, blended, membership
from m3.auto.reading.sentences import Vectors
from m3.auto.reading.signals import Signals
from m3.base.method import Rows

MOST_SEEDS = 2000
SIZE_POWER = 0.5
"""Ward's method has 1, which would join two small topics before the halves of a large one."""
POSTS_AT_ONCE = 10_000


def into_count(signals: Signals, numbers: Rows, count: int) -> Rows:
    """Each post's topic. No post is left out."""
    count = min(count, len(numbers))
    vectors, words = blended(signals), signals.words * (2 * WORDS) ** 0.5
    while numbers.max() + 1 < count:
        numbers = _with_largest_halved(vectors, numbers)
    sizes = np.bincount(numbers)
    seeds = np.argsort(-sizes, kind="stable")[: max(count, min((sizes > 1).sum(), MOST_SEEDS))]
    add_up = membership(numbers)[seeds]
    dense, bags = add_up @ vectors, add_up @ words
    products = dense @ dense.T + (bags @ bags.T).toarray()
    topic_of_seed = _joined(products, sizes[seeds], count)

    topic_of_group = np.full(len(sizes), -1)
    topic_of_group[seeds] = topic_of_seed
    topics: Rows = topic_of_group[numbers]
    add_up = membership(topic_of_seed)
    dense, bags = add_up @ dense, add_up @ bags
    lengths = np.sqrt((add_up @ products @ add_up.T).diagonal())
    others = np.flatnonzero(topics < 0)
    for rows in np.array_split(others, len(others) // POSTS_AT_ONCE + 1):
        likeness = vectors[rows] @ dense.T + (words[rows] @ bags.T).toarray()
        topics[rows] = (likeness / lengths).argmax(axis=1)
    return topics


def _joined(products: Vectors, sizes: Rows, count: int) -> Rows:
    """Joins the cheapest pairs of groups, a few at a time, given their sums' dot products."""
    numbers = np.arange(len(sizes))
    while (excess := len(sizes) - count) > 0:
        own, lengths = np.arange(len(sizes)), np.sqrt(products.diagonal())
        weights = (1 / np.add.outer(1 / sizes, 1 / sizes)) ** SIZE_POWER
        costs = np.triu((1 - products / np.outer(lengths, lengths)) * weights, 1)
        costs += costs.T  # Exactly symmetric, so that some pair always chooses each other.
        np.fill_diagonal(costs, np.inf)
        partner = costs.argmin(axis=1)
        mutual = own[(partner[partner] == own) & (partner < own)]
        chosen = mutual[
            np.argsort(costs[mutual, partner[mutual]], kind="stable")[: excess // 6 + 1]
        ]
        own[chosen] = partner[chosen]
        renumbered = np.unique(own, return_inverse=True)[1]
        add_up = membership(renumbered)
        products, sizes = add_up @ (add_up @ products).T, add_up @ sizes
        numbers = renumbered[numbers]
    return numbers


def _with_largest_halved(vectors: Vectors, numbers: Rows) -> Rows:
    """Along the line from its centre to its farthest post."""
    rows = np.flatnonzero(numbers == np.bincount(numbers).argmax())
    offsets = vectors[rows] - vectors[rows].mean(axis=0)
    along = offsets @ offsets[np.vecdot(offsets, offsets).argmax()]
    leaving = np.clip((along > 0).sum(), 1, len(rows) - 1)
    halved = numbers.copy()
    halved[rows[np.argsort(-along, kind="stable")[:leaving]]] = numbers.max() + 1
    return halved
