"""The library's front door."""

from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Self, get_args

import numpy as np

from m3.corpus import Corpus, Progress
from m3.errors import InputError
from m3.home import default_home
from m3.knowledge.linking.links import Link, links
from m3.matching.matches import matches
from m3.method import Group, Wishes
from m3.methods import find_method
from m3.model import Detail, Match, Notice, Overview, Post, PreviousTopic, Subject, Topic
from m3.resources import Resources
from m3.timeline import Timeline, distinct_posts, in_id_order, read_timeline
from m3.topics import TopicWriter

SMALLEST_TOPIC = 3
SCREENFUL = 50
"""Among this few posts, two on one subject are worth a row."""

NO_WIKIPEDIA = Notice(
    "no_wikipedia",
    "Topics have no Wikipedia titles or summaries. For those, run: m3 wiki download",
)


class Organizer:
    """Safe to share between threads. It keeps no post but in a bounded cache in memory."""

    def __init__(self, resources: Resources) -> None:
        self.resources = resources

    @classmethod
    def load(
        cls,
        home: Path | str | None = None,
        *,
        solr: bool | None = None,
        solr_url: str | None = None,
    ) -> Self:
        """Opens the Wikipedia index in `home` (default: `M3_HOME`), if there is one."""
        from m3.knowledge.wikipedia import open_wikipedia

        home = default_home() if home is None else Path(home)
        return cls(Resources(home, open_wikipedia(home, solr, solr_url)))

    def warm_up(self) -> None:
        """Loads the default method's models, fetching them if need be."""
        self.organize(["Tea is brewing", "A pot of green tea", "Black tea with milk"])

    def organize(
        self,
        posts: Iterable[str | Post],
        *,
        method: str = "auto",
        previous: Sequence[PreviousTopic] = (),
        topic_count: int | None = None,
        detail: Detail = "normal",
        progress: Progress | None = None,
    ) -> Overview:
        """Groups posts into named topics.

        `previous` holds the topics of the last answer for the same feed, and keeps them steady.
        With no `topic_count`, the method finds the number of topics itself.
        """
        stages = find_method(method)
        _check_options(topic_count, detail)
        progress = progress or (lambda step, done, total: None)
        timeline = read_timeline(posts, progress)
        corpus = Corpus(self.resources, timeline.texts, progress=progress)
        if self.resources.wikipedia is None:
            corpus.notices.append(NO_WIKIPEDIA)
        topics = []
        if corpus.texts:
            features = stages.represent(corpus)
            earlier = [timeline.rows(topic.post_ids) for topic in previous]
            groups = stages.cluster(features, Wishes(topic_count, detail, previous=earlier))
            if topic_count is None:
                groups = _worth_a_row(groups, timeline, previous)
            label = partial(stages.label, corpus, features)
            writer = TopicWriter(
                timeline,
                corpus,
                label,
                keeps_all=topic_count is not None,
                prepares=stages.remembers_labels,
            )
            topics = writer.topics(groups, previous)
        return _overview(topics, timeline, corpus.notices)

    def match(self, subjects: Iterable[Subject], posts: Iterable[str | Post]) -> list[Match]:
        """The posts that are on each subject, by their words or by their meaning."""
        return list(matches(self.resources, list(subjects), distinct_posts(posts)))

    def link(
        self, text: str, *, linker: str = "auto", min_confidence: float | None = None
    ) -> list[Link]:
        """The Wikipedia concepts that a text mentions. The linker is "auto" or "paper"."""
        return links(self.resources, text, linker, min_confidence)


def _check_options(topic_count: int | None, detail: str) -> None:
    if topic_count is not None and topic_count < 1:
        raise InputError("The number of topics must be at least 1.")
    if detail not in get_args(Detail):
        raise InputError(f"The detail must be one of: {', '.join(get_args(Detail))}.")


def _worth_a_row(
    groups: list[Group], timeline: Timeline, previous: Sequence[PreviousTopic]
) -> list[Group]:
    """Groups of enough posts, and any post that many have copied."""
    grouped = {row for group in groups for row in group.rows.tolist()}
    copied = [
        Group(np.array([row]))
        for row, posts in enumerate(timeline.posts)
        if len(posts) > 1 and row not in grouped
    ]
    shown = set(timeline.rows(post_id for topic in previous for post_id in topic.post_ids).tolist())

    def is_enough(rows: list[int]) -> bool:
        is_pair_enough = len(timeline.texts) <= SCREENFUL or shown.issuperset(rows)
        return timeline.post_count(rows) >= (2 if is_pair_enough else SMALLEST_TOPIC)

    return [group for group in groups + copied if is_enough(group.rows.tolist())]


def _overview(topics: list[Topic], timeline: Timeline, notices: list[Notice]) -> Overview:
    grouped = {post_id for topic in topics for post_id in topic.post_ids}
    everyone = (post.id for posts in (*timeline.posts, timeline.wordless) for post in posts)
    return Overview(
        topics=topics,
        ungrouped=in_id_order(post_id for post_id in everyone if post_id not in grouped),
        copies=[timeline.post_ids([row]) for row, posts in enumerate(timeline.posts) if posts[1:]],
        notices=list(dict.fromkeys(notices)),
    )
