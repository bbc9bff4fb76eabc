"""Grows groups in rounds. In each, a group joins its likeliest partner, if likely enough."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from m3.auto.grouping.comparison import Graph, Pairs, greatest_by
from m3.auto.reading.sentences import Vectors
from m3.auto.reading.signals import Signals
from m3.auto.weights import FOLDER
from m3.base.method import Rows
from m3.base.network import Network

POSTS_FILE = FOLDER / "post_pairs.npz"
GROUPS_FILE = FOLDER / "group_pairs.npz"
THRESHOLDS = (2.4, 1.1, 0.1, -0.5)
"""The log odds asked for in each round: sure cases first, since groups are easier to judge.
The last is below even, because naming then turns away the posts that do not fit."""

Judge = Callable[[Rows, Pairs], Vectors]
"""Given each post's group, the log odds that each pair shares a topic."""


class Models(NamedTuple):
    posts: Network
    groups: Network

    def graph(self, signals: Signals) -> Graph:
        return weigh_links(Graph.of(signals), self.posts)

    def judge(self, numbers: Rows, pairs: Pairs) -> Vectors:
        return self.groups.log_odds(pairs.clues)


@cache
def load_models() -> Models:
    return Models(Network.load(POSTS_FILE), Network.load(GROUPS_FILE))


def weigh_links(graph: Graph, network: Network) -> Graph:
    alone = graph.linked_posts()
    return graph.weighted(alone, network.chances(alone.clues))


def merge(graph: Graph, judge: Judge, thresholds: Sequence[float] = THRESHOLDS) -> Rows:
    """Each post's group."""
    numbers = np.arange(len(graph))
    for threshold in thresholds:
        pairs = graph.pairs(numbers)
        if not len(pairs.smaller):
            break
        numbers = _joined(np.bincount(numbers), pairs, judge(numbers, pairs) - threshold)[numbers]
    return numbers


def _joined(sizes: Rows, pairs: Pairs, margins: Vectors) -> Rows:
    """Each group's new number. None joins a smaller one, so no post can bridge two topics."""
    is_even = sizes[pairs.smaller] == sizes[pairs.larger]
    joiners = np.concatenate([pairs.smaller, pairs.larger[is_even]])
    hosts = np.concatenate([pairs.larger, pairs.smaller[is_even]])
    margins = np.concatenate([margins, margins[is_even]])
    is_chosen = margins >= greatest_by(joiners, margins, len(sizes), 0)[joiners]
    own = np.arange(len(sizes))
    host = own.copy()
    host[joiners[is_chosen]] = hosts[is_chosen]
    # Two groups that chose each other end a chain; every other chain is followed to its end.
    host = np.where(host[host] == own, np.minimum(host, own), host)
    for _ in range(len(sizes).bit_length()):
        host = host[host]
    return np.unique(host, return_inverse=True)[1]
