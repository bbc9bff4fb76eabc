"""Turns a labelled sitting into examples for the network that mutes."""

import random
from collections.abc import Iterator

import numpy as np
from scripts.training.fitting import Examples, examples
from scripts.training.lessons import Lesson

from m3.auto.grouping.rows import Sets
from m3.auto.reading.catalogue import load_catalogue
from m3.auto.reading.sentences import SUBJECT
from m3.base.text import Text
from m3.muting.likeness import (
    MOST_EXAMPLES,
    Name,
    Posts,
    exemplified,
    likeness_features,
    reading_names,
)

UNRELATED_SHARE = 0.15
WRONG_COST = 8
"""Hiding one unrelated post in a hundred is as bad as missing this many in a hundred."""
NEIGHBOUR_COST = 2
"""The same for the other posts of a story's subject."""
STRANGERS = 5


def sister_examples(lesson: Lesson) -> Iterator[Examples]:
    """Real feeds seldom show that one who mutes cats has not muted dogs, so these weigh more."""
    return mute_examples(lesson, wrong_cost=8 * WRONG_COST)


def mute_examples(lesson: Lesson, wrong_cost: float = WRONG_COST) -> Iterator[Examples]:
    posts = Posts(lesson.feed.corpus)
    names, sets, given, shares = zip(*_mutes(lesson, posts), strict=True)
    right = np.array(sets)
    costs = np.where((right @ lesson.sets.T) @ lesson.sets, NEIGHBOUR_COST, wrong_cost)
    features = likeness_features(names, posts)
    share = np.where(np.asarray(features["subject_likeness"]) > 0.25, 1, UNRELATED_SHARE)
    is_drawn = ~right & (np.random.default_rng(0).random(right.shape) < share)
    of_right = (right & ~np.array(given)) / right.sum(axis=1, keepdims=True).clip(3)
    of_wrong = costs * is_drawn / share / max(len(lesson.feed), 100)
    yield examples(features, right, (of_right + of_wrong) * np.array(shares)[:, None])


def _mutes(lesson: Lesson, posts: Posts) -> Iterator[tuple[Name, Sets, Sets, float]]:
    """Each with its posts, those of them that were given as examples, and its weight."""
    resources, none = lesson.feed.corpus.resources, np.zeros(len(lesson.feed), bool)
    chance = random.Random(lesson.feed.corpus.texts[-1].prose)

    def read(name: str) -> Name:
        return resources.analyse(reading_names, [Text(name, name)])[0]

    for row, members in zip(lesson.rows, lesson.sets, strict=True):
        if not members.any():  # Its posts are yet to come.
            yield from [(read(row.name), none, none, 0.5)] * (chance.random() < 0.4)
            continue
        yield read(row.name), members, none, 1
        key = chance.choice([row.name, *row.keys])
        yield read(key), members, none, 0.2
        if members.sum() > 3:
            count = chance.randint(2, min(members.sum() - 1, MOST_EXAMPLES))
            shown = chance.sample(np.flatnonzero(members).tolist(), count)
            given = np.isin(np.arange(len(members)), shown)
            yield exemplified(read(key), posts, shown), members, given, 0.5
    # Most mutes have nothing to do with most feeds.
    catalogue = resources.get(load_catalogue)
    likeness = catalogue.vectors[SUBJECT] @ lesson.feed.meanings[SUBJECT].mean(axis=0)
    for at in chance.choices(np.flatnonzero(likeness < 0.05).tolist(), k=STRANGERS):
        yield read(catalogue.entries[at].name), none, none, 1
