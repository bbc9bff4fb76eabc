"""How related two concepts are, by the articles that link to both (Milne and Witten, 2008)."""

import math

import numpy as np

from m3.knowledge.store import Store

_MOST_COMPARED = 2000
"""Beyond this many in-links on both sides, the overlap is estimated from an even sample."""


def relatedness(store: Store, one: int, other: int) -> float:
    """From 0, for nothing in common, to 1."""
    if one == other:
        return 1.0
    few, many = sorted((store.in_links(min(one, other)), store.in_links(max(one, other))), key=len)
    if not len(few):
        return 0.0
    sample = few[:: math.ceil(len(few) / _MOST_COMPARED)]
    found = np.count_nonzero(many.take(many.searchsorted(sample), mode="clip") == sample)
    if not found or len(few) == store.article_count:
        return 0.0
    shared = found * len(few) / len(sample)
    return max(0.0, 1 - math.log(len(many) / shared) / math.log(store.article_count / len(few)))
