"""Each post's nearest posts. Only groups that these link are ever compared."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy import sparse

from m3.auto.reading.sentences import Vectors
from m3.auto.reading.signals import Signals
from m3.base.method import Rows

NEIGHBOURS = 14
EXACT_UP_TO = 5000
"""Beyond a timeline's size, an index finds the neighbours."""
SHORTLIST = 28
INDEXED_DIMENSIONS = 160
DETAIL, GIST, FIELD, WORDS = 0.4, 0.3, 0.12, 0.18
POSTS_AT_ONCE = PAIRS_AT_ONCE = 256
"""Few enough that their vectors stay in the processor's cache."""


class Neighbours(NamedTuple):
    """One row a post, nearest first."""

    rows: Rows
    likeness: Vectors


def blended(signals: Signals) -> Vectors:
    views = (DETAIL, signals.detail), (GIST, signals.gist), (FIELD, signals.field)
    return np.hstack([weight**0.5 * view for weight, view in views])


def nearest(signals: Signals) -> Neighbours:
    """Needs two posts or more."""
    compare = _with_all if len(signals) <= EXACT_UP_TO else _with_shortlists
    wanted, parts = min(NEIGHBOURS, len(signals) - 1), []
    for rows, likeness in compare(blended(signals), signals.words):
        best = np.argpartition(likeness, -wanted, axis=1)[:, -wanted:]
        best = np.take_along_axis(best, np.argsort(-np.take_along_axis(likeness, best, 1)), 1)
        parts.append((np.take_along_axis(rows, best, 1), np.take_along_axis(likeness, best, 1)))
    return Neighbours(*map(np.vstack, zip(*parts, strict=True)))


def _with_all(vectors: Vectors, words: sparse.csr_array) -> Iterator[Neighbours]:
    own, by_word = np.arange(len(vectors)), words.T.tocsr()
    products = vectors @ vectors.T
    for start in own[::POSTS_AT_ONCE]:
        part = slice(start, start + POSTS_AT_ONCE)
        likeness = products[part] + WORDS * (words[part] @ by_word).toarray()
        np.fill_diagonal(likeness[:, part], -1)
        yield Neighbours(np.broadcast_to(own, likeness.shape), likeness)


def _with_shortlists(vectors: Vectors, words: sparse.csr_array) -> Iterator[Neighbours]:
    own, rows = np.arange(len(vectors)), _shortlists(vectors)
    one, other = np.repeat(own, SHORTLIST), rows.ravel()
    shared = words[one].multiply(words[other]).sum(axis=1)
    likeness = (dots(vectors, one, other) + WORDS * shared).reshape(rows.shape)
    likeness[rows == own[:, None]] = -1
    yield Neighbours(rows, likeness)


def dots(vectors: Vectors, one: Rows, other: Rows) -> Vectors:
    """The dot product of each pair of rows."""
    if len(vectors) ** 2 < 40 * len(one):
        products: Vectors = (vectors @ vectors.T)[one, other]
        return products
    parts = (slice(at, at + PAIRS_AT_ONCE) for at in range(0, len(one), PAIRS_AT_ONCE))
    return np.concatenate([np.vecdot(vectors[one[part]], vectors[other[part]]) for part in parts])


def membership(numbers: Rows) -> sparse.csr_array:
    """Multiplying by it adds up the rows of each group. Groups are numbered from 0, with no gap."""
    starts = np.concatenate([[0], np.cumsum(np.bincount(numbers))])
    members = np.argsort(numbers, kind="stable")
    return sparse.csr_array((np.ones(len(numbers), np.float32), members, starts))


def members(numbers: Rows) -> list[Rows]:
    """The rows of each group."""
    return np.split(np.argsort(numbers, kind="stable"), np.cumsum(np.bincount(numbers))[:-1])


def _shortlists(vectors: Vectors) -> Rows:
    from usearch.index import BatchMatches, Index

    _, axes = np.linalg.eigh(vectors.T @ vectors)
    reduced = vectors @ axes[:, -INDEXED_DIMENSIONS:]
    index = Index(ndim=INDEXED_DIMENSIONS, metric="cos", dtype="i8", expansion_add=64)
    # One thread, because the graph depends on the order in which the vectors arrive.
    index.add(np.arange(len(vectors)), reduced, threads=1)
    found = index.search(reduced, SHORTLIST)
    assert isinstance(found, BatchMatches)
    is_found = np.arange(SHORTLIST) < found.counts[:, None]
    return np.where(is_found, found.keys.astype(np.intp), np.arange(len(vectors))[:, None])
