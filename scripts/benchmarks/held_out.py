"""Scores the default method on topics that its models have not seen.

python -m scripts.benchmarks.held_out DATA BENCH OUT [PART...]

The topics of each source are split in two. Models trained on one half are scored on timelines
drawn from the other, in the benchmark's shapes, by BENCH/score.py. The timelines are written to
OUT, so that peers can run on them. Fills the held-out tables of docs/figures.md.
"""

import argparse
import gzip
import json
import random
import runpy
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from scripts.benchmarks.signals import CHANGES, changed
from scripts.benchmarks.steadiness import replay
from scripts.train import TIMELINES
from scripts.training.feed_lessons import feed_lessons
from scripts.training.matching import fit_matcher
from scripts.training.method import Trained, train, train_grouping
from scripts.training.posts import read_lines
from scripts.training.reading import Library, open_resources, read
from scripts.training.timelines import FAMILIES, SHAPES, draw, half

from m3 import Organizer, Post, Subject
from m3.base.resources import Resources
from m3.methods import METHODS
from m3.muting.matches import matches
from m3.papers.evaluation.measures import accuracy

SHAPE_COUNTS = {"screenful": 4, "sitting": 6, "scattered": 4, "day": 2}
MUTED_SOURCES = "trec2011", "trec2013", "semeval2016", "reddit"
MUTED_POSTS, OTHER_POSTS = 120, 1000


class Trial:
    def __init__(self, library: Library, data: Path, bench: Path) -> None:
        self.library, self.data, chance = library, data, random.Random(11)
        self.summarise: Callable[..., Any] = runpy.run_path(str(bench / "score.py"))["summarise"]
        self.timelines = []
        for fold, family in ((fold, family) for fold in (0, 1) for family in FAMILIES):
            for shape in (shape for shape, count in SHAPE_COUNTS.items() for _ in range(count)):
                source = chance.choice(FAMILIES[family])
                drawn = enumerate(
                    zip(
                        *draw(half(library.pool, fold), [source], SHAPES[shape], chance),
                        strict=True,
                    )
                )
                posts = [
                    {"id": str(at), "text": text, "topic": topic} for at, (text, topic) in drawn
                ]
                self.timelines.append(
                    {"family": family, "shape": shape, "fold": fold, "posts": posts}
                )

    @cached_property
    def trained(self) -> list[Trained]:
        """For each fold, models from the other."""
        lessons = list(feed_lessons(self.library.resources, self.data))
        return [
            train(self.library, half(self.library.pool, other), TIMELINES, lessons)
            for other in (1, 0)
        ]

    def report(
        self, title: str, trained: Sequence[Trained], resources: Resources, *, scrolls: bool = False
    ) -> None:
        METHODS.update({str(fold): models.method(resources) for fold, models in enumerate(trained)})
        organizer, answers = Organizer(resources), []
        for timeline in self.timelines:
            posts, method = (
                [Post(p["id"], p["text"]) for p in timeline["posts"]],
                str(timeline["fold"]),
            )
            *_, last = (
                replay(organizer, posts, method)
                if scrolls
                else [organizer.organize(posts, method=method)]
            )
            answers.append(
                {"topics": [{"label": t.label, "post_ids": t.post_ids} for t in last.topics]}
            )
        print(title)
        for name, row in self.summarise(self.timelines, answers).items():
            print(
                f"  {name:10}",
                *(f"{key} {row[key]:.3f}" for key in ("f1", "found", "named")),
                flush=True,
            )

    def topics(self) -> None:
        self.report("With Wikipedia", self.trained, self.library.resources)
        self.report("With none", self.trained, Resources(self.library.resources.home))

    def scrolling(self) -> None:
        self.report("20 posts at a time", self.trained, self.library.resources, scrolls=True)

    def signals(self) -> None:
        """Grouping is trained again with each change. Naming's models stay."""
        unchanged = self.trained
        for title, change in CHANGES.items():
            with changed(self.library, change) as library:
                trained = [
                    Trained(
                        *train_grouping(library, half(library.pool, 1 - fold), TIMELINES),
                        own.rankers,
                    )
                    if change.regroups
                    else own
                    for fold, own in enumerate(unchanged)
                ]
                self.report(title, trained, library.resources)

    def counts(self) -> None:
        """Told the number of topics. tweet89 shares topics with trec2011, so that is left out."""
        from sklearn.metrics import normalized_mutual_info_score

        pool = {
            source: topics for source, topics in self.library.pool.items() if source != "trec2011"
        }
        trained = Trained(*train_grouping(self.library, pool, TIMELINES), self.trained[0].rankers)
        METHODS["counted"] = trained.method(self.library.resources)
        for name in ("tweet89", "googlenews_t"):
            posts = read_lines(self.data / "benchmarks" / f"{name}.jsonl.gz")
            truth = np.unique([post["topic"] for post in posts], return_inverse=True)[1]
            overview = Organizer(self.library.resources).organize(
                [post["text"] for post in posts], method="counted", topic_count=truth.max() + 1
            )
            found = np.zeros(len(posts), int)
            for number, topic in enumerate(overview.topics, 1):
                found[[int(post_id) - 1 for post_id in topic.post_ids]] = number
            nmi = normalized_mutual_info_score(truth, found)
            print(f"{name}: accuracy {accuracy(truth, found):.3f} NMI {nmi:.3f}", flush=True)

    def muting(self) -> None:
        """Each topic is muted by its name. Other posts are those of other topics of its source."""
        pool, chance = self.library.pool, random.Random(0)
        networks = [fit_matcher(self.library, half(pool, other)) for other in (1, 0)]
        for source in MUTED_SOURCES:
            every = [(text, topic) for topic, texts in pool[source].items() for text in texts]
            sample, shares = chance.sample(every, OTHER_POSTS), []
            for fold, network in enumerate(networks):
                for topic, texts in half(pool, fold)[source].items():
                    own = chance.sample(texts, min(MUTED_POSTS, len(texts)))
                    posts = [
                        Post(str(at), t)
                        for at, t in enumerate(own + [t for t, on in sample if on != topic])
                    ]
                    caught = np.zeros((2, len(posts)))
                    for row, judge in zip(caught, (network, None), strict=True):
                        found = matches(
                            self.library.resources, [Subject("", str(topic))], posts, judge
                        )
                        row[[int(match.post_id) for match in found]] = 1
                    shares.append(
                        [caught[:, : len(own)].mean(axis=1), caught[:, len(own) :].mean(axis=1)]
                    )
            own, others = (np.round(100 * part, 2) for part in np.mean(shares, axis=0))
            print(f"{source}, held out and as shipped: own {own}%, others {others}%", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for folder in ("data", "bench", "out"):
        parser.add_argument(folder, type=Path)
    parser.add_argument(
        "parts", nargs="*", default=["topics", "counts", "muting", "scrolling", "signals"]
    )
    asked = parser.parse_args()
    trial = Trial(read(open_resources(), asked.data), asked.data, asked.bench)
    with gzip.open(asked.out / "timelines.jsonl.gz", "wt", encoding="utf-8") as lines:
        lines.writelines(json.dumps(timeline) + "\n" for timeline in trial.timelines)
    for part in asked.parts:
        getattr(trial, part)()
