"""Posts whose topics are known."""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from m3.base.corpus import Corpus
from m3.base.errors import InputError
from m3.base.method import Group
from m3.base.model import Post
from m3.base.progress import unreported
from m3.base.resources import Resources
from m3.papers.evaluation.measures import Numbers
from m3.text.timeline import read_timeline

MOST_POSTS = 20_000


@dataclass(frozen=True)
class Labelled:
    corpus: Corpus
    """Copies share a row, as they do when posts are organised."""
    names: list[str]
    classes: Numbers
    """For each post, its topic's place in `names`."""
    rows: Numbers
    """For each post, its row in the corpus, or -1 if it has no words."""

    def clusters(self, groups: Sequence[Group]) -> Numbers:
        """For each post, its group's number. What is in no group is a cluster of its own."""
        of_row = len(groups) + np.arange(len(self.corpus))
        for number, group in enumerate(groups):
            of_row[group.rows] = number
        alone = len(groups) + len(self.corpus) + np.arange(len(self.rows))
        return np.where(self.rows < 0, alone, of_row[self.rows])


def labelled_posts(
    resources: Resources, posts: Sequence[Post], topics: Sequence[str], per_topic: int | None = None
) -> Labelled:
    """Leaves out posts with a blank topic. `per_topic` takes a seeded sample of each topic."""
    members: dict[str, list[Post]] = defaultdict(list)
    spellings: dict[str, str] = {}
    for post, topic in zip(posts, topics, strict=True):
        if name := " ".join(topic.split()):
            members[spellings.setdefault(name.casefold(), name)].append(post)
    names = sorted(members)
    if len(names) < 2:
        raise InputError(f"Evaluation needs posts of two topics or more; these have {len(names)}.")
    samples = [_sample(members[name], per_topic) for name in names]
    chosen = [post for sample in samples for post in sample]
    if len(chosen) > MOST_POSTS:
        raise InputError(
            f"{len(chosen):,} posts are too many to evaluate; the limit is {MOST_POSTS:,}. "
            "Take a sample with --per-topic (the M3 paper has at most 100 posts a topic)."
        )
    timeline = read_timeline(chosen, unreported)
    if len(timeline.texts) < 2:
        raise InputError("Evaluation needs two posts or more that have different words.")
    row_of = {post.id: row for row, copies in enumerate(timeline.posts) for post in copies}
    return Labelled(
        Corpus(resources, timeline.texts, posts=timeline.posts),
        names,
        np.repeat(np.arange(len(names)), [len(sample) for sample in samples]),
        np.array([row_of.get(post.id, -1) for post in chosen]),
    )


def _sample(posts: list[Post], most: int | None) -> list[Post]:
    posts = sorted(posts, key=lambda post: post.text)
    return random.Random(0).sample(posts, most) if most and len(posts) > most else posts
