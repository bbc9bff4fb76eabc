"""Turns a labelled sitting into examples for each of the grouping and naming networks."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scripts.training.fitting import Examples, examples
from scripts.training.sittings import LabelledSitting, TrueRow

from m3.auto.grouping.gathering import mean_between, phrase_features
from m3.auto.grouping.levels import find_groups
from m3.auto.grouping.pairs import pair_chances, pair_features
from m3.auto.grouping.rows import Sets, row_features
from m3.auto.grouping.selection import as_sets, clusters
from m3.auto.grouping.sitting import Sitting
from m3.auto.naming import ranking
from m3.auto.naming.proposals import Groups
from m3.auto.naming.quoting import quote_features
from m3.auto.reading.feed import Feed, read_feed
from m3.auto.reading.sentences import LEVELS, STORY, encode_names, unit
from m3.auto.weights.judge import judge
from m3.base.corpus import Corpus
from m3.base.method import Group, Label, Wishes
from m3.base.network import Floats
from m3.base.progress import unreported
from m3.base.resources import Resources
from m3.choosing import SCREENFUL, name_key
from m3.text.timeline import read_timeline
from m3.text.words import fold, has_unspaced

UNRELATED_SHARE = 0.1
"""Of the pairs that share nothing, which are most."""


@dataclass
class Lesson:
    feed: Feed
    rows: list[TrueRow]
    sets: Sets
    fold: int

    @classmethod
    def of(cls, sitting: LabelledSitting, resources: Resources) -> "Lesson":
        timeline = read_timeline(sitting.posts, unreported)
        feed = read_feed(Corpus(resources, timeline.texts, posts=timeline.posts))
        sets = as_sets([timeline.rows(row.post_ids) for row in sitting.rows], len(feed))
        return cls(feed, sitting.rows, sets, sitting.fold)

    def untimed(self) -> "Lesson":
        return replace(self, feed=replace(self.feed, times=self.feed.times * np.nan))

    @cached_property
    def is_drawn(self) -> bool:
        """Then its rows have one level, and no keys."""
        return not any(row.keys for row in self.rows)

    @cached_property
    def is_story(self) -> Sets:
        return np.array([row.level == "story" for row in self.rows], bool)

    @cached_property
    def is_shown(self) -> Sets:
        """Which rows have posts enough for the sidebar."""
        least = np.where(self.is_story, 3, 4) - (len(self.feed) <= SCREENFUL)
        return np.asarray(self.sets @ self.feed.copies >= least)

    def overlaps(self, sets: Sets) -> Floats:
        """Dice's, of each set with each row that is shown."""
        ours, true = sets * self.feed.copies.astype(np.float32), self.sets * self.feed.copies
        sizes = ours.sum(axis=1, keepdims=True) + true.sum(axis=1)
        return np.asarray(2 * (ours @ self.sets.T) / sizes * self.is_shown, np.float32)


def phrase_examples(lesson: Lesson) -> Iterator[Examples]:
    sitting = Sitting(lesson.feed)
    levels = lesson.sets[lesson.is_story], lesson.sets
    answers = [mean_between((sets.T @ sets).astype(np.float32), sitting.has) for sets in levels]
    weights = np.minimum(sitting.has.sum(axis=0) - 1, 4)
    yield examples(phrase_features(sitting), np.transpose(answers), weights)


def pair_examples(lesson: Lesson) -> Iterator[Examples]:
    """A small row weighs more than its few pairs would."""
    one, other = np.triu_indices(len(lesson.feed), 1)
    together = lesson.sets[:, one] & lesson.sets[:, other]
    answers = np.column_stack([together[lesson.is_story].any(axis=0), together.any(axis=0)])
    weights = (together.T * np.minimum(3, 20 / np.maximum(lesson.sets.sum(axis=1), 1))).max(
        axis=1, initial=0
    )
    features = pair_features(Sitting(lesson.feed))
    is_near = np.maximum(features["story_likeness"], features["subject_likeness"]) > 0.3
    share = np.where(answers[:, 1], np.minimum(weights, 1), np.where(is_near, 1, UNRELATED_SHARE))
    is_kept = np.random.default_rng(0).random(len(one)) < share
    weights = is_kept * np.where(answers[:, 1], weights, 1) / share
    if lesson.is_drawn:
        # Two stories may share a subject, and two posts on a subject may share a story.
        in_rows = lesson.sets.sum(axis=0) > 0
        of_stories = in_rows[one] & in_rows[other] & ~answers[:, 1] & lesson.is_story.all()
        answers = np.where(
            np.column_stack([answers[:, 1] & ~answers[:, 0], of_stories]), np.nan, answers
        )
    # A small feed has few pairs, and matters as much.
    yield examples(features, answers, weights * np.sqrt(200 / len(lesson.feed)))


def row_examples(lesson: Lesson) -> Iterator[Examples]:
    """Of the sets that would be found a little more or less strictly too."""
    sitting = Sitting(lesson.feed)
    chances = pair_chances(sitting)
    for strictness in 0.75, 1, 1.3:
        stories, subjects = (clusters(chances[level], level, strictness) for level, _ in LEVELS)
        for level, sets in enumerate((stories, subjects)):
            overlaps = lesson.overlaps(sets)
            # Only one of our rows is credited with a true row.
            credited = overlaps * (overlaps == overlaps.max(axis=0, initial=0))
            features = row_features(sitting, chances, sets, level)
            is_known = not lesson.is_drawn or lesson.is_story.all() == (level == STORY)
            is_shown = sets @ lesson.feed.copies >= 2 + (len(lesson.feed) > SCREENFUL)
            yield examples(features, credited.max(axis=1, initial=0), is_shown & is_known)


def name_examples(lesson: Lesson, *, shortlisted: bool, weight: float = 1) -> Iterator[Examples]:
    """For the true rows, and for the rows that grouping finds, some of which deserve no name."""
    shown = np.flatnonzero(lesson.is_shown)
    groups = [Group(np.flatnonzero(lesson.sets[at]), (), lesson.is_story[at]) for at in shown]
    groups += [own for top in find_groups(lesson.feed, Wishes()) for own in (top, *top.parts)]
    if not len(shown):
        return
    named = Groups(lesson.feed, groups)
    slate = ranking.slate_of(named)
    features = ranking.wording_features(named, slate)
    if shortlisted:
        chances = judge(lesson.feed.corpus.resources, "shortlist")(features)[:, 0]
        slate, features = ranking.shortlist(slate, features, chances)
        features |= ranking.meaning_features(named, slate, ranking.meanings_of(lesson.feed, slate))
    overlaps = lesson.overlaps(named.members.toarray() > 0)
    matches = [[(lesson.rows[at], own[at]) for at in np.flatnonzero(own > 0.4)] for own in overlaps]
    answers = [
        max((merit(p.text, row) * min(dice / 0.6, 1) for row, dice in matches[number]), default=0)
        for p, number in zip(slate.proposals, slate.group_of, strict=True)
    ]
    yield examples(features, answers, weight)


def quote_examples(lesson: Lesson) -> Iterator[Examples]:
    feed = lesson.feed
    row_of = {post.id: row for row, post in enumerate(feed.posts)}
    for row, members in zip(lesson.rows, lesson.sets, strict=True):
        marks = {row_of[id_]: mark for id_, mark in row.marks.items() if id_ in row_of}
        if len(marks) > 1:
            named = Groups(feed, [Group(np.flatnonzero(members), (), row.level == "story")])
            meaning = unit(encode_names(feed.corpus.resources, [row.name]).sum(axis=(0, 1)))
            features = quote_features(
                named, [Label(row.name, meaning=meaning)], [np.array([*marks])]
            )
            yield examples(features, np.array([*marks.values()]) / 2)


def merit(label: str, row: TrueRow) -> float:
    """1 for the row's name, less for the least that would do, and less again with stray words."""
    ours, name = _words(label), _words(row.name)
    keys = [name, *map(_words, row.keys)]
    if not row.keys:  # A public data set's topic, which has one name.
        overlap = 2 * len(ours & name) / (len(ours) + len(name) or 1)
        return 1 if _squashed(label) == _squashed(row.name) else (overlap >= 0.5) * overlap**0.5
    spellings = [_squashed(key) for key in (row.name, *row.keys)]
    if not any(key and key <= ours for key in keys) and _squashed(label) not in spellings:
        return 0.5 * any(has_unspaced(key) and key in _squashed(label) for key in spellings)
    strays = len(ours.difference(*keys)) * (_squashed(label) not in spellings)
    is_chosen = _squashed(label) in spellings or ours <= name
    of_name = len(ours & name) / (len(name) or 1)
    return (0.55 + 0.45 * of_name) * (1 if is_chosen else 0.75) * 0.3**strays


def _words(name: str) -> frozenset[str]:
    return name_key(name.replace(".", "")) - _JOINERS


def _squashed(name: str) -> str:
    return "".join(filter(str.isalnum, fold(name)))


_JOINERS = name_key("a and at for in of on s the to")
