"""Describes a set of posts, for a network to say how well it matches a careful reader's row."""

from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from m3.auto.grouping.gathering import mean_between
from m3.auto.grouping.sitting import Sitting
from m3.auto.reading.sentences import LEVELS, Vectors
from m3.auto.weights.judge import Inputs

Sets: TypeAlias = NDArray[np.bool_]
"""A row for each set, and a column for each post."""


def row_features(sitting: Sitting, chances: Vectors, sets: Sets, level: ArrayLike) -> Inputs:
    members = sets.astype(np.float32)
    sizes = members.sum(axis=1)
    features: dict[str, ArrayLike] = {
        "level": level,
        "feed_size": sitting.scale,
        "size": np.log(sizes),
        "share": sizes / sitting.size,
        "posts": np.log(members @ sitting.feed.copies),
        "topicality": members @ sitting.topicality / sizes,
        "nearest_subject": (members @ sitting.to_catalogue).max(axis=1) / sizes,
        "length": members @ sitting.lengths / sizes,
        "one_author": mean_between(sitting.same_author - sitting.same_author.mean(), members.T),
    }
    for at, name in LEVELS:
        pull = pulls(members, chances[at])
        inside, outside = pull * members, pull * (1 - members)
        features |= {
            f"{name}_inside": inside.sum(axis=1) / sizes,
            f"{name}_weakest": np.where(sets, pull, 1).min(axis=1),
            f"{name}_nearest_outside": outside.max(axis=1),
            f"{name}_outside": np.log1p(outside.sum(axis=1) / sizes),
        }
    table, inside = sitting.feed.phrases, members @ sitting.has
    overlap = 2 * inside / (sizes[:, None] + table.posts[sitting.shared]) * (inside > 1)
    features["phrase_overlap"] = (overlap * table.rarity[sitting.shared].clip(0, 5)).max(
        axis=1, initial=0
    )
    features["name_overlap"] = (overlap * table.name_share[sitting.shared]).max(axis=1, initial=0)
    return features


def pulls(members: Vectors, chances: Vectors) -> Vectors:
    """For each set and post, the post's mean chance with the set's other posts."""
    return np.asarray(
        members @ chances / np.maximum(members.sum(axis=1, keepdims=True) - members, 1)
    )
