"""Learns when two posts, and two groups, share a topic."""

import random
from collections.abc import Callable
from functools import partial

import numpy as np
from scripts.training.fitting import averaged, fit
from scripts.training.posts import Pool
from scripts.training.reading import Library
from scripts.training.timelines import CHATTER, FOREIGN, SAMPLES, Drawn, draw_any

from m3.auto.grouping.comparison import Graph, Pairs
from m3.auto.grouping.merging import THRESHOLDS, Models, merge, weigh_links
from m3.auto.grouping.neighbours import membership
from m3.auto.reading.lenses import Lenses
from m3.auto.reading.sentences import Vectors
from m3.auto.reading.signals import Signals
from m3.base.method import Rows
from m3.base.network import Network

SHARP_DIMENSIONS, BROAD_DIMENSIONS = 288, 160
POST_PAIRS_KEPT, GROUP_PAIRS_KEPT = 400, 130
DECAY, DROPOUT = 0.1, 0.1
"""There are few topics to learn from, and the networks would fit their ways."""


def fit_lenses(pool: Pool, library: Library) -> Lenses:
    profiles, subjects = library.profiles, library.spread_of_articles
    by_source = [
        [np.array([profiles[t].vector for t in texts]) for texts in topics.values() if texts[8:]]
        for source, topics in pool.items()
        if source not in (FOREIGN, SAMPLES)
    ]
    within = np.mean([np.mean([np.cov(v.T) for v in topics], 0) for topics in by_source], 0)
    centre = np.mean([np.mean([v.mean(axis=0) for v in topics], 0) for topics in by_source], 0)
    kept = np.linalg.eigh(within + subjects)[1][:, -SHARP_DIMENSIONS:]
    spread, axes = np.linalg.eigh(kept.T @ within @ kept)
    chatter = [profiles[text] for text in pool[CHATTER][None]]
    lenses = Lenses(
        centre=centre,
        sharp=kept @ axes * (spread / spread.mean() / 4 + 1) ** -1.4,
        chatter=np.mean([profile.vector for profile in chatter], 0),
        broad=np.linalg.eigh(subjects)[1][:, -BROAD_DIMENSIONS:],
    )
    return Lenses(*(np.ascontiguousarray(part, np.float32) for part in lenses))


def fit_models(pool: Pool, signals: Callable[[Drawn], Signals], timelines: int) -> Models:
    """The model of groups learns from the groups that its own earlier version makes."""
    chance, noise = random.Random(1), np.random.default_rng(1)
    drawn = [draw_any(pool, chance) for _ in range(timelines)]
    examples = []
    for timeline in drawn[: timelines // 2]:
        pairs, truth = Graph.of(signals(timeline)).linked_posts(), timeline.truth
        kept = noise.permutation(len(pairs.clues))[:POST_PAIRS_KEPT]
        examples.append((pairs.clues[kept], (truth[pairs.smaller] == truth[pairs.larger])[kept]))
    posts = fit(examples, (32, 16), epochs=8, batch=2, decay=DECAY, dropout=DROPOUT)

    examples, groups = [], None
    for part, epochs in ((drawn[: timelines // 6], 6), (drawn[timelines // 6 :], 12)):
        for timeline in part:
            graph = weigh_links(Graph.of(signals(timeline)), posts)
            examples += _examples(graph, timeline.truth, groups, noise)
        fit_one = partial(fit, examples, (64, 32), epochs, batch=8, decay=DECAY, dropout=DROPOUT)
        groups = averaged([fit_one(seed=seed) for seed in range(2)])
    assert groups
    return Models(posts, groups)


def _examples(
    graph: Graph, truth: Rows, network: Network | None, noise: np.random.Generator
) -> list[tuple[Vectors, Vectors]]:
    examples = []

    def judge(numbers: Rows, pairs: Pairs) -> Vectors:
        answers = _shared_topic(truth, numbers, pairs)
        first_guess = 12 * pairs.clues[:, -1] + 4 * answers - 6
        odds = network.log_odds(pairs.clues) if network else first_guess
        # Doubtful pairs and large groups decide the result, so more of those are kept.
        sizes = np.bincount(numbers)
        worth = np.minimum(sizes[pairs.smaller], 8) * (1 + (sizes[pairs.larger] > 2))
        worth = worth * (0.15 + (np.abs(odds) < 3.5))
        kept = np.argsort(noise.exponential(1 / worth))[:GROUP_PAIRS_KEPT]
        examples.append((pairs.clues[kept], answers[kept]))
        return odds

    shift = noise.normal(-0.3, 0.4)
    merge(graph, judge, [threshold + shift for threshold in (*THRESHOLDS, 0)])
    return examples


def _shared_topic(truth: Rows, numbers: Rows, pairs: Pairs) -> Vectors:
    """The share of cross pairs with one topic, raised where the groups' main topics agree."""
    mix = (membership(numbers) @ membership(truth).T).toarray()
    mix /= mix.sum(axis=1, keepdims=True)
    shared, main = np.vecdot(mix[pairs.smaller], mix[pairs.larger]), mix.argmax(axis=1)
    raised = np.sqrt(np.minimum(1.3 * shared, 1))
    return np.where(main[pairs.smaller] == main[pairs.larger], raised, shared)
