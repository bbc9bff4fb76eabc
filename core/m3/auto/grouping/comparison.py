"""Describes pairs of groups by their likenesses, for a model to judge. It sees no word."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from m3.auto.grouping.neighbours import dots, membership, nearest
from m3.auto.reading.lenses import unit
from m3.auto.reading.sentences import Vectors
from m3.auto.reading.signals import Signals
from m3.base.method import Rows

BAGS = 4
PARTNERS = 4
"""A group is compared with this many of those it has most links to."""
LARGEST_SEEN_GROUP, LARGEST_SEEN_TIMELINE = 150, 1000
"""The model has seen none larger, so it is not told of any."""


class Pairs(NamedTuple):
    smaller: Rows
    larger: Rows
    clues: Vectors


@dataclass(frozen=True)
class Graph:
    """Posts, and a link from each to each of its neighbours."""

    views: tuple[Vectors, ...]
    bags: sparse.csr_array
    """All the bags, side by side."""
    bag_of_column: Rows
    traits: Vectors
    source: Rows
    target: Rows
    likeness: Vectors
    closeness: Vectors
    """Falls with the target's rank among the source's neighbours."""
    strength: Vectors

    def __len__(self) -> int:
        return len(self.traits)

    @classmethod
    def of(cls, signals: Signals) -> Self:
        rows, likeness = nearest(signals)
        count, width = rows.shape
        density = [likeness[:, :most].mean(axis=1) for most in (1, 3, 8)] + [likeness[:, -1]]
        bags = signals.words, signals.names, signals.concepts, signals.subjects
        strength = np.maximum(likeness, 0) ** 2
        graph = cls(
            views=(signals.detail, signals.gist, signals.field),
            bags=sparse.hstack(bags, format="csr"),
            bag_of_column=np.repeat(np.arange(len(bags)), [bag.shape[1] for bag in bags]),
            traits=np.column_stack([signals.traits, *density]),
            source=np.repeat(np.arange(count), width),
            target=rows.ravel(),
            likeness=likeness.ravel(),
            closeness=np.tile(1 / np.arange(2, width + 2, dtype=np.float32), count),
            strength=strength.ravel(),
        )
        shares = 1.5 * strength / (strength.sum(axis=1, keepdims=True) + 1e-6)
        return graph._with_smoothed_view(shares.ravel(), steps=1)

    def weighted(self, alone: Pairs, chances: Vectors) -> Self:
        """Each link as strong as the chance that its two posts share a topic."""
        known = alone.smaller * len(self) + alone.larger
        strength = chances[np.searchsorted(known, _pair_keys(self.source, self.target, len(self)))]
        return replace(self, strength=strength)._with_smoothed_view(strength, steps=2)

    def _with_smoothed_view(self, weights: Vectors, steps: int) -> Self:
        """A vague post borrows its subject from its neighbours."""
        links = sparse.csr_array((weights / 2, (self.source, self.target)), (len(self),) * 2)
        links, view = links + links.T, self.views[1]
        for _ in range(steps):
            view = unit(view + links @ view)
        return replace(self, views=(*self.views[:3], view))

    def linked_posts(self) -> Pairs:
        return self.pairs(np.arange(len(self)), partners=len(self))

    def pairs(self, numbers: Rows, partners: int = PARTNERS) -> Pairs:
        """`numbers` gives each post's group."""
        sizes = np.bincount(numbers).astype(np.float32)
        smaller, larger, links = self._linked_groups(numbers, sizes, partners)
        if not len(smaller):
            return Pairs(smaller, larger, links)
        add_up = membership(numbers)
        views, bags = [add_up @ view for view in self.views], add_up @ self.bags
        squares = self._squares(views, bags)
        products = np.column_stack(
            [
                *(dots(view, smaller, larger) for view in views),
                self._by_bag(bags[smaller].multiply(bags[larger])),
            ]
        )
        cosines = products / np.sqrt(np.maximum(squares[smaller] * squares[larger], 1e-9))
        means = products / (sizes[smaller] * sizes[larger])[:, None]
        cohesion = squares - add_up @ self._own_squares
        cohesion /= np.maximum(sizes * (sizes - 1), 1)[:, None]
        for values in (means, cohesion):  # Bags overlap very little, and a root spreads that out.
            values[:, len(views) :] = np.sqrt(np.maximum(values[:, len(views) :], 0))

        origin = numbers[self.source]
        inward = np.bincount(origin, self.closeness * (origin == numbers[self.target]))
        outgoing = np.bincount(origin, self.strength)
        groups = np.column_stack(
            [
                cohesion,
                add_up @ self.traits / sizes[:, None],
                np.log(np.minimum(sizes, LARGEST_SEEN_GROUP)),
                1 / sizes,
                inward / sizes,
                np.log1p(outgoing / sizes),
            ]
        ).astype(np.float32)
        clues = [
            cosines,
            means,
            *(_leads(cosines[:, view], smaller, larger) for view in (0, 1, 3, 4, 7)),
            groups[smaller],
            groups[larger],
            np.sqrt(links[:, :2] / sizes[smaller, None]),
            np.sqrt(links[:, 0] / (sizes[smaller] * sizes[larger])),
            np.minimum(links[:, 0] / (outgoing[smaller] + 1e-3), 2).astype(np.float32),
            np.tile(self._setting(sizes[numbers]), (len(smaller), 1)),
            links[:, 2],
        ]
        return Pairs(smaller, larger, np.column_stack(clues))

    def _setting(self, company: Vectors) -> Vectors:
        """A likeness that is slight in a feed of news is close in one of hobbies.

        `company` is the size of each post's group.
        """
        nearest, near = self.traits[:, -4], self.traits[:, -2]
        of_all = [company > 1, company > 3, self.strength, nearest, near]
        setting = (
            np.log(min(len(self), LARGEST_SEEN_TIMELINE)),
            *(values.mean() for values in of_all),
            near.std(),
            *(v[company > 1].sum() / ((company > 1).sum() + 1) for v in (near, self.traits[:, 3])),
        )
        return np.array(setting, np.float32)

    def _linked_groups(
        self, numbers: Rows, sizes: Vectors, partners: int
    ) -> tuple[Rows, Rows, Vectors]:
        """The pairs, with their links' total strength, total closeness and greatest likeness."""
        one, other = numbers[self.source], numbers[self.target]
        crosses = one != other
        keys = _pair_keys(one[crosses], other[crosses], len(sizes))
        keys, pair_of_link = np.unique(keys, return_inverse=True)
        one, other = np.divmod(keys, len(sizes))
        smaller, larger = np.where(sizes[one] > sizes[other], (other, one), (one, other))
        totals = [np.bincount(pair_of_link, w[crosses]) for w in (self.strength, self.closeness)]
        greatest = greatest_by(pair_of_link, self.likeness[crosses], len(keys), 0)
        links = np.column_stack([*totals, greatest]).astype(np.float32)
        if partners >= len(sizes):
            return smaller, larger, links

        promise = np.tile((links[:, 0] + 0.02 * links[:, 1]) / np.sqrt(sizes[larger]), 2)
        ends = np.concatenate([smaller, larger])
        order = np.argsort(ends + 1 / (2.0 + promise.astype(float)))  # By end, then best first.
        places = np.empty_like(order)
        places[order] = np.arange(len(ends)) - np.searchsorted(ends[order], ends[order])
        kept = (places < partners).reshape(2, -1).any(axis=0)
        return smaller[kept], larger[kept], links[kept]

    @cached_property
    def _own_squares(self) -> Vectors:
        return self._squares(list(self.views), self.bags)

    def _squares(self, views: list[Vectors], bags: sparse.csr_array) -> Vectors:
        return np.column_stack([*(np.vecdot(v, v) for v in views), self._by_bag(bags, power=2)])

    def _by_bag(self, values: sparse.csr_array, power: int = 1) -> Vectors:
        """Each row's total in each bag."""
        count = values.shape[0]
        rows = np.repeat(np.arange(count), np.diff(values.indptr))
        cells = BAGS * rows + self.bag_of_column[values.indices]
        totals = np.bincount(cells, values.data**power, BAGS * count)
        return totals.reshape(-1, BAGS).astype(np.float32)


def greatest_by(keys: Rows, values: Vectors, count: int, least: float) -> Vectors:
    greatest = np.full(count, least, values.dtype)
    np.maximum.at(greatest, keys, values)
    return greatest


def _pair_keys(one: Rows, other: Rows, count: int) -> Rows:
    keys: Rows = np.minimum(one, other) * count + np.maximum(one, other)
    return keys


def _leads(cosines: Vectors, smaller: Rows, larger: Rows) -> Vectors:
    """By how much the pair beats each side's best other partner."""
    ends, values = np.concatenate([smaller, larger]), np.tile(cosines, 2)
    best = greatest_by(ends, values, ends.max() + 1, 0)[ends]
    is_best = values >= best
    second = greatest_by(ends[~is_best], values[~is_best], ends.max() + 1, 0)[ends]
    leads: Vectors = values - np.where(is_best, second, best)
    return leads.reshape(2, -1).T
