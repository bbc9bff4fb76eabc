"""Fits the small networks, each on what the ones before it make of feeds that they never saw."""

import random
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from scripts.training import lessons
from scripts.training.fitting import Examples, fit
from scripts.training.folds import resources_of
from scripts.training.lessons import Lesson
from scripts.training.mute_lessons import mute_examples
from scripts.training.posts import read_sources
from scripts.training.sittings import FOLDS, LabelledSitting
from scripts.training.timelines import drawn_sittings

from m3.auto.weights.judge import forget_judges
from m3.base.resources import Resources

DRAWN = 6
BEGINNINGS = 12, 20, 30, 40, 60, 80, 120


class Recipe(NamedTuple):
    examples: Callable[[Lesson], Iterable[Examples]]
    hidden: tuple[int, ...]
    steps: int
    learns_from_drawn: bool = True


RECIPES = {
    "phrases": Recipe(lambda lesson: [lessons.phrase_examples(lesson)], (24,), 1500, False),
    "pairs": Recipe(lambda lesson: [lessons.pair_examples(lesson)], (48, 16), 12_000),
    "rows": Recipe(lessons.row_examples, (32,), 1500),
    "shortlist": Recipe(partial(lessons.name_examples, shortlisted=False), (32, 16), 2500),
    "names": Recipe(partial(lessons.name_examples, shortlisted=True), (48, 24), 2500),
    "muting": Recipe(lambda lesson: [mute_examples(lesson)], (24, 12), 4000),
}


def read_all_lessons(
    data: Path, sittings: Sequence[LabelledSitting]
) -> tuple[list[Lesson], list[Lesson]]:
    """Of the real sittings, and of drawn ones."""
    unseen_by = {fold: resources_of(fold) for fold in range(FOLDS)}
    drawn = list(drawn_sittings(read_sources(data / "labelled"), DRAWN))
    return read_lessons(sittings, unseen_by), read_lessons(drawn, unseen_by)


def read_lessons(
    sittings: Sequence[LabelledSitting], unseen_by: Mapping[int, Resources]
) -> list[Lesson]:
    """Each sitting and some parts of it, read by the encoder that was not taught its fold."""
    chance = random.Random(0)
    parts = (part for sitting in sittings for part in _parts(sitting, chance) if part.posts[3:])
    return [Lesson.of(part, unseen_by[part.fold]) for part in parts]


def _parts(sitting: LabelledSitting, chance: random.Random) -> Iterator[LabelledSitting]:
    """The whole, its beginning, a small file on a few things, and one on many."""
    yield sitting
    if len(sitting.posts) > max(BEGINNINGS):
        yield replace(sitting, posts=sitting.posts[: chance.choice(BEGINNINGS)])
        yield _excerpt(sitting, chance.randint(1, 7), (4, 14), chance)
        yield _excerpt(sitting, chance.randint(4, 14), (1, chance.randint(1, 4)), chance)


def _excerpt(
    sitting: LabelledSitting, count: int, sizes: tuple[int, int], chance: random.Random
) -> LabelledSitting:
    rows = [row.post_ids for row in sitting.rows if row.level != "story" or sizes[0] > 1]
    rows = [own for own in rows if len(own) >= min(sizes[0], 3)]
    ids = set()
    for own in chance.sample(rows, min(count, len(rows))):
        ids.update(chance.sample(own, min(chance.randint(*sizes), len(own))))
    strays = chance.choice([0, 0.02, 0.05])
    return replace(
        sitting, posts=[p for p in sitting.posts if p.id in ids or chance.random() < strays]
    )


def fit_judge(
    name: str,
    real: Sequence[Lesson],
    drawn: Sequence[Lesson],
    folders: Mapping[int | None, Path],
    without: Collection[str] = (),
) -> None:
    """Into each fold's folder goes a network that did not learn from it. None has no fold."""
    recipe = RECIPES[name]
    taught = [*real, *drawn] if recipe.learns_from_drawn else real
    found = [(lesson.fold, own) for lesson in taught for own in recipe.examples(lesson)]
    for fold, folder in folders.items():
        others = (own for its_fold, own in found if its_fold != fold)
        fit(others, recipe.hidden, recipe.steps, without=without).save(folder / f"{name}.npz")
    forget_judges()
