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
from scripts.training.mute_lessons import mute_examples, sister_examples
from scripts.training.posts import read_sources
from scripts.training.sittings import FOLDS, LabelledSitting
from scripts.training.timelines import area_sittings, drawn_sittings, sister_sittings

from m3.auto.weights.judge import forget_judges
from m3.base.resources import Resources

DRAWN = 6
UNTIMED_SHARE = 0.4
"""Most files do not say when a post was made."""
BEGINNINGS = 12, 20, 30, 40, 60, 80, 120


_Teaching = Callable[[Lesson], Iterable[Examples]]
Lessons = Mapping[str, Sequence[Lesson]]
"""By kind: of "real" sittings, of "drawn" ones, and of the catalogue's "sisters" and "areas"."""


class Recipe(NamedTuple):
    examples: Mapping[str, _Teaching]
    """For each kind of lesson that it learns from."""
    hidden: tuple[int, ...]
    steps: int
    decay: float
    """Of weights. With too little, a network learns which feed it is reading."""


def _from_posts(teaching: _Teaching) -> dict[str, _Teaching]:
    return {"real": teaching, "drawn": teaching}


def _naming(*kinds: str, shortlisted: bool, drawn_weight: float) -> dict[str, _Teaching]:
    teaching = partial(lessons.name_examples, shortlisted=shortlisted)
    # The drawn lessons are few, and people chose their names.
    return {"real": teaching, "drawn": partial(teaching, weight=drawn_weight)} | dict.fromkeys(
        kinds, teaching
    )


RECIPES = {
    "phrases": Recipe({"real": lessons.phrase_examples}, (24,), 1500, 0.05),
    "pairs": Recipe(_from_posts(lessons.pair_examples), (48, 16), 12_000, 0.15),
    "rows": Recipe(_from_posts(lessons.row_examples), (32,), 1500, 0.5),
    "shortlist": Recipe(_naming("sisters", shortlisted=False, drawn_weight=3), (32, 16), 1500, 0.5),
    "names": Recipe(
        _naming("sisters", "areas", shortlisted=True, drawn_weight=8), (48, 24), 4000, 0.7
    ),
    "quotes": Recipe({"real": lessons.quote_examples}, (), 800, 0.1),
    "muting": Recipe(
        {"real": mute_examples, "sisters": sister_examples, "areas": mute_examples},
        (48, 24),
        12_000,
        0.2,
    ),
}


def read_all_lessons(data: Path, sittings: Sequence[LabelledSitting]) -> Lessons:
    unseen_by = {fold: resources_of(fold) for fold in range(FOLDS)}
    drawn = list(drawn_sittings(read_sources(data / "labelled"), DRAWN))
    return {
        "real": read_lessons(sittings, unseen_by),
        "drawn": read_lessons(drawn, unseen_by),
        "sisters": [Lesson.of(own, unseen_by[own.fold]) for own in sister_sittings()],
        "areas": [Lesson.of(own, unseen_by[own.fold]) for own in area_sittings()],
    }


def read_lessons(
    sittings: Sequence[LabelledSitting], unseen_by: Mapping[int, Resources]
) -> list[Lesson]:
    """Each sitting and some parts of it, read by the encoder that was not taught its fold."""
    chance = random.Random(0)
    parts = (part for sitting in sittings for part in _parts(sitting, chance) if part.posts[3:])
    found = (Lesson.of(part, unseen_by[part.fold]) for part in parts)
    return [own.untimed() if chance.random() < UNTIMED_SHARE else own for own in found]


def _parts(sitting: LabelledSitting, chance: random.Random) -> Iterator[LabelledSitting]:
    """The whole, and two of these: its beginning, a small file on a few things, one on many."""
    yield sitting
    if len(sitting.posts) > max(BEGINNINGS):
        beginning = replace(sitting, posts=sitting.posts[: chance.choice(BEGINNINGS)])
        on_few = _excerpt(sitting, chance.randint(1, 7), (4, 14), chance)
        on_many = _excerpt(sitting, chance.randint(4, 14), (1, chance.randint(1, 4)), chance)
        yield from chance.sample([beginning, on_few, on_many], 2)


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
    taught: Lessons,
    folders: Mapping[int | None, Path],
    without: Collection[str] = (),
) -> None:
    """Into each fold's folder goes a network that did not learn from it. None has no fold."""
    recipe = RECIPES[name]
    found = [
        (lesson.fold, own)
        for kind, teaching in recipe.examples.items()
        for lesson in taught[kind]
        for own in teaching(lesson)
    ]
    for fold, folder in folders.items():
        others = (own for its_fold, own in found if its_fold != fold)
        fitted = fit(others, recipe.hidden, recipe.steps, decay=recipe.decay, without=without)
        fitted.save(folder / f"{name}.npz")
    forget_judges()
