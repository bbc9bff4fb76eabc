"""Every method, by the name that users choose it by."""

from collections import Counter
from typing import Any

import numpy as np

from m3.errors import InputError
from m3.features.sentences import sentence_vectors
from m3.method import Group, Label, Method
from m3.paper_methods import PAPER_METHODS, configured
from m3.text.terms import terms


def _linkage(vectors: Any, wishes: Any) -> list[Group]:
    from scipy.cluster.hierarchy import fcluster, linkage

    if len(vectors) < 2:
        return []
    tree = linkage(vectors, "average", "cosine")
    cut = (wishes.topic_count, "maxclust") if wishes.topic_count else (0.68, "distance")
    numbers = fcluster(tree, *cut)
    return [Group(np.flatnonzero(numbers == number)) for number in np.unique(numbers)]


def _commonest_words(corpus: Any, vectors: Any, groups: Any) -> list[list[Label]]:
    found = corpus.analyse(terms)
    counts = (Counter(w for row in rows for w in found[row].written.values()) for rows in groups)
    return [[Label(word) for word, _ in count.most_common(5)] for count in counts]


METHODS: dict[str, Method[Any]] = {
    "auto": Method(lambda c: np.array(c.analyse(sentence_vectors)), _linkage, _commonest_words),
    **PAPER_METHODS,
}


def find_method(name: str) -> Method[Any]:
    """A paper's method may have options after commas: "m3,clusterer=em,theta=0.3"."""
    if "," in name:
        return configured(name)
    if name not in METHODS:
        raise InputError(f"There is no method {name[:80]!r}. Choose from: {', '.join(METHODS)}.")
    return METHODS[name]
