"""For each two posts of a sitting, the chances that they share a story and a subject."""

import numpy as np
from numpy.typing import ArrayLike

from m3.auto.grouping.gathering import phrase_features
from m3.auto.grouping.sitting import Sitting
from m3.auto.grouping.timing import timing_features
from m3.auto.reading.catalogue import subject_shares
from m3.auto.reading.sentences import LEVELS, STORY, SUBJECT, Vectors, unit
from m3.auto.weights.judge import Inputs, judge

NEIGHBOURS = 5, 10
"""By level."""
TIED = 0.8
"""The least chance for two posts that share a link or a conversation."""


def pair_chances(sitting: Sitting) -> Vectors:
    """By level, a square matrix with zeros on its diagonal."""
    found = np.zeros((2, sitting.size, sitting.size), np.float32)
    one, other = np.triu_indices(sitting.size, 1)
    found[:, one, other] = judge(sitting.resources, "pairs")(pair_features(sitting)).T
    np.maximum(found + found.transpose(0, 2, 1), TIED * sitting.ties, out=found)
    return found


def pair_features(sitting: Sitting) -> Inputs:
    """For the pairs above the diagonal."""
    of_phrases = _by_phrases(sitting)
    squares = of_phrases | _by_meaning(sitting, of_phrases["phrase_likeness"] ** 2)
    squares |= timing_features(sitting)
    authors = sitting.same_author
    squares["same_author"] = authors * np.log(sitting.size / authors.sum(axis=0))
    squares |= {"topicality": sitting.topicality, "length": sitting.lengths}
    one, other = np.triu_indices(sitting.size, 1)
    cells, mirrored = one * sitting.size + other, other * sitting.size + one
    features: dict[str, ArrayLike] = {"feed_size": sitting.scale}
    for name, values in squares.items():
        if values.ndim == 1 or name.endswith("rank"):  # The two posts each have their own.
            both = [
                values.take(at) for at in ((one, other) if values.ndim == 1 else (cells, mirrored))
            ]
            features[f"lesser_{name}"], features[f"greater_{name}"] = (
                np.minimum(*both),
                np.maximum(*both),
            )
        else:
            features[name] = values.take(cells)
    return features


def _by_phrases(sitting: Sitting) -> dict[str, Vectors]:
    table, has = sitting.feed.phrases, sitting.has
    weights = table.rarity / 5 * np.log((sitting.size + 20) / table.posts, dtype=np.float32)
    mass = np.sqrt((table.uses > 0) @ weights**2 + 10).astype(np.float32)
    weights, names = weights[sitting.shared], table.name_share[sitting.shared]
    gathers = table.posts[sitting.shared] > 2
    chances = judge(sitting.resources, "phrases")(phrase_features(sitting))[gathers]
    keys = has[:, gathers] * chances[:, STORY] ** 2
    # Two floods share their words, and each has a name that the other lacks.
    own_names = np.sqrt(keys * names[gathers])
    unshared = ((own_names**2).sum(axis=1, keepdims=True) - _products(own_names)).clip(0)
    return {
        "unshared_names": np.sqrt(np.minimum(unshared, unshared.T)),
        "phrase_likeness": np.sqrt(_products(has * weights / mass[:, None])),
        "rarest_shared_phrase": np.sqrt(np.sqrt(_products(has * weights**2))),
        "shared_names": np.sqrt(_products(has * (np.sqrt(names) * weights))),
        "shared_story_key": np.sqrt(np.sqrt(_products(keys))),
        "shared_subject_key": np.sqrt(
            np.sqrt(_products(has[:, gathers] * chances[:, SUBJECT] ** 2))
        ),
        "key_likeness": _products(keys / np.sqrt((keys**2).sum(axis=1, keepdims=True) + 0.04)),
        "best_key": np.sqrt(keys.max(axis=1, initial=0)),
    }


def _by_meaning(sitting: Sitting, by_phrases: Vectors) -> dict[str, Vectors]:
    found = {"catalogue_likeness": _products(subject_shares(sitting.to_catalogue))}
    for level, name in LEVELS:
        relative = sitting.relative[level]
        found[f"plain_{name}_likeness"] = _products(sitting.feed.meanings[level])
        found[f"{name}_likeness"] = _products(relative)
        likeness = found[f"{name}_likeness"] + by_phrases
        np.fill_diagonal(likeness, -1)
        order = np.argsort(-likeness, axis=1)
        found[f"{name}_rank"] = ranks = np.empty_like(likeness)
        np.put_along_axis(ranks, order, np.log(np.arange(sitting.size) + 2.0), axis=1)
        nearest = np.take_along_axis(likeness, order[:, : NEIGHBOURS[level]], axis=1).clip(0)
        found[f"{name}_nearest"], found[f"{name}_crowding"] = nearest[:, 0], nearest.mean(axis=1)
        pull = (likeness >= nearest[:, -1:]) * likeness**2
        found[f"{name}_neighbourhoods"] = _products(unit(relative / 2 + pull @ relative))
    # What tells two posts apart from the others on their subject.
    pull = np.maximum(found["subject_likeness"] - 0.1, 0) * ~np.eye(sitting.size, dtype=bool)
    usual = pull @ sitting.relative[STORY] / (pull.sum(axis=1, keepdims=True) + 2)
    return found | {"likeness_within_subject": _products(unit(sitting.relative[STORY] - usual))}


def _products(vectors: Vectors) -> Vectors:
    return vectors @ vectors.T
