"""How related two concepts are, by the articles that link to both (Milne and Witten, 2008)."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from m3.wikipedia.store import Store

MOST_COMPARED = 2000
"""Beyond this many in-links on both sides, the overlap is estimated from an even sample."""
COMPARED_AT_ONCE = 2_000_000


def relatedness(store: Store, one: int, other: int) -> float:
    """From 0, for nothing in common, to 1."""
    if one == other:
        return 1.0
    few, many = sorted((store.in_links(min(one, other)), store.in_links(max(one, other))), key=len)
    if not len(few):
        return 0.0
    sample = _sample(few)
    found = np.count_nonzero(_holds(many, sample))
    if not found or len(few) == store.article_count:
        return 0.0
    return float(_measure(store, found * len(few) / len(sample), len(few), len(many)))


def relatedness_of_pairs(
    store: Store, concepts: NDArray[np.intp], pairs: NDArray[np.intp]
) -> NDArray[np.float64]:
    """As `relatedness`, for many at once. A column of `pairs` is two positions in `concepts`."""
    distinct, inverse = np.unique(concepts, return_inverse=True)
    links = [store.in_links(concept) for concept in distinct.tolist()]
    order = np.argsort([*map(len, links)], kind="stable")
    links, (one, other) = [links[place] for place in order], order.argsort()[inverse][pairs]
    few, many = np.minimum(one, other), np.maximum(one, other)
    samples = [*map(_sample, links)]
    sizes, sample_sizes = np.array([*map(len, links)]), np.array([*map(len, samples)])
    articles, ends, sampled = np.concatenate(samples), sample_sizes.cumsum(), sample_sizes[few]
    # A link is one number, so that all of them make one sorted array.
    bases = np.arange(len(links)) * store.article_count
    every_link = bases.repeat(sizes) + np.concatenate(links)

    found = np.zeros(len(few))
    compared = np.flatnonzero((sampled > 0) & (sizes[few] < store.article_count))
    # Searches that stay close together are faster, and numbers this short sort in linear time.
    compared = compared[many[compared].astype(np.uint16).argsort(kind="stable")]
    for part in in_parts(compared, sampled[compared], COMPARED_AT_ONCE):
        counts = sampled[part]
        wanted = bases[many[part]].repeat(counts) + articles[runs_up_to(ends[few[part]], counts)]
        found[part] = np.add.reduceat(_holds(every_link, wanted), counts.cumsum() - counts)
    met = np.flatnonzero(found)
    fewer, more = sizes[few[met]], sizes[many[met]]
    found[met] = _measure(store, found[met] * fewer / sampled[met], fewer, more)
    return np.where(few == many, 1.0, found)


def in_parts(items: NDArray[np.intp], costs: NDArray[Any], budget: int) -> list[NDArray[np.intp]]:
    """Runs of items that cost about `budget` each, which bounds the memory that they take."""
    cuts = np.flatnonzero(np.diff(np.cumsum(costs, dtype=np.int64) // budget)) + 1
    return np.split(items, cuts) if len(items) else []


def runs_up_to(ends: NDArray[np.intp], lengths: NDArray[np.intp]) -> NDArray[np.intp]:
    """Each `range(end - length, end)`, one after another."""
    return np.asarray(np.arange(lengths.sum()) + (ends - lengths.cumsum()).repeat(lengths))


def _sample(links: NDArray[np.int32]) -> NDArray[np.int32]:
    return links[:: math.ceil(len(links) / MOST_COMPARED) or 1]


def _measure(store: Store, shared: Any, few: Any, many: Any) -> Any:  # noqa: ANN401 - or arrays
    return np.maximum(0.0, 1 - np.log(many / shared) / np.log(store.article_count / few))


def _holds(ordered: NDArray[Any], wanted: NDArray[Any]) -> NDArray[np.bool_]:
    return np.asarray(ordered.take(ordered.searchsorted(wanted), mode="clip") == wanted)
