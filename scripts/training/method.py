"""Trains the default method's models on one pool of topics."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from scripts.training.grouping import fit_lenses, fit_models
from scripts.training.lessons import Lesson, clustered_lessons, narrow_lessons, topic_lessons
from scripts.training.naming import fit_rankers
from scripts.training.posts import Pool
from scripts.training.reading import Library
from scripts.training.timelines import Drawn

from m3.auto.grouping.learned import cluster
from m3.auto.grouping.merging import GROUPS_FILE, POSTS_FILE, Models, merge
from m3.auto.grouping.neighbours import members
from m3.auto.naming.learned import fit, label
from m3.auto.naming.namer import RANKER_FILES, Namer, Rankers
from m3.auto.reading.lenses import LENSES_FILE, Lenses
from m3.auto.reading.signals import represent
from m3.base.method import Method, Rows
from m3.base.resources import Resources


class Trained(NamedTuple):
    lenses: Lenses
    models: Models
    rankers: Rankers

    def method(self, resources: Resources) -> Method[Any]:
        namer = Namer(resources, self.rankers)
        return Method(
            partial(represent, lenses=self.lenses),
            partial(cluster, models=self.models),
            partial(label, namer=namer),
            partial(fit, namer=namer),
            remembers_labels=True,
        )

    def save(self) -> None:
        np.savez(LENSES_FILE, **self.lenses._asdict())
        self.models.posts.save(POSTS_FILE)
        self.models.groups.save(GROUPS_FILE)
        for network, file in zip(self.rankers, RANKER_FILES, strict=True):
            network.save(file)


def train_grouping(library: Library, pool: Pool, timelines: int) -> tuple[Lenses, Models]:
    lenses = fit_lenses(pool, library)
    return lenses, fit_models(pool, partial(library.signals, lenses=lenses), timelines)


def train(library: Library, pool: Pool, timelines: int, other_lessons: Sequence[Lesson]) -> Trained:
    lenses, models = train_grouping(library, pool, timelines)

    def group(drawn: Drawn) -> list[Rows]:
        return members(merge(models.graph(library.signals(drawn, lenses)), models.judge))

    lessons = [
        *topic_lessons(library, pool),
        *narrow_lessons(library, pool),
        *clustered_lessons(library, pool, group),
        *other_lessons,
    ]
    return Trained(lenses, models, fit_rankers(library, lessons))
