"""Which phrases gather a story. For half of all stories, one phrase's posts are nearly it."""

import numpy as np

from m3.auto.grouping.sitting import Sitting
from m3.auto.reading.sentences import LEVELS, Vectors
from m3.auto.weights.judge import Inputs


def phrase_features(sitting: Sitting) -> Inputs:
    """For each shared phrase. From these, a network says how often two of its posts share a row."""
    table, shared, has = sitting.feed.phrases, sitting.shared, sitting.has
    posts = has.sum(axis=0)
    between = {
        **{
            f"{name}_likeness": sitting.relative[at] @ sitting.relative[at].T for at, name in LEVELS
        },
        "one_author": sitting.same_author - sitting.same_author.mean(),
    }
    return {
        "posts": np.log(posts),
        "share": posts / sitting.size,
        "rarity": table.rarity[shared],
        "keywords": table.keywords[shared],
        "is_name": table.name_share[shared],
        "stands_alone": table.alone_share[shared],
        "place": np.log1p(sitting.phrase_order).sum(axis=0) / posts,
        "post_length": sitting.lengths @ has / posts,
        "topicality": sitting.topicality @ has / posts,
        **{name: mean_between(own, has) for name, own in between.items()},
    }


def mean_between(pairs: Vectors, has: Vectors) -> Vectors:
    """For each column of `has`, the mean of `pairs` over the pairs of its posts."""
    posts = has.sum(axis=0)
    total = ((pairs @ has) * has).sum(axis=0) - pairs.diagonal() @ has
    return np.asarray(total / np.maximum(posts * (posts - 1), 1))
