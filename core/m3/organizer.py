"""The library's front door."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Self, get_args

from m3.base.corpus import Corpus
from m3.base.errors import InputError
from m3.base.home import default_home
from m3.base.method import Group, Method, Wishes
from m3.base.model import Detail, Match, Notice, Overview, Post, PreviousTopic, Subject, Topic
from m3.base.progress import Progress, unreported
from m3.base.resources import Resources
from m3.choosing import Chooser
from m3.methods import find_method
from m3.muting.matches import matches
from m3.text.evidence import Witness
from m3.text.timeline import Timeline, distinct_posts, in_id_order, read_timeline
from m3.topics import TopicWriter
from m3.wikipedia.linking.links import Link, links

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
        from m3.wikipedia.opening import open_wikipedia
        from m3.wikipedia.search.choice import SearchChoice

        home = default_home() if home is None else Path(home)
        return cls(Resources(home, open_wikipedia(home, SearchChoice(solr, solr_url))))

    def close(self) -> None:
        """Lets go of Solr, if it searches with one."""
        if self.resources.wikipedia:
            self.resources.wikipedia.close()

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
        progress = progress or unreported
        timeline = read_timeline(posts, progress)
        corpus = Corpus(self.resources, timeline.texts, progress=progress, posts=timeline.posts)
        if self.resources.wikipedia is None:
            corpus.notices.append(NO_WIKIPEDIA)
        topics = []
        if corpus.texts:
            topics = _topics(stages, corpus, timeline, previous, Wishes(topic_count, detail))
        return _overview(topics, timeline, corpus.notices)

    def match(
        self,
        subjects: Iterable[Subject],
        posts: Iterable[str | Post],
        *,
        progress: Progress | None = None,
    ) -> list[Match]:
        """The posts that are on each subject, by their words or by their meaning."""
        asked = list(subjects), distinct_posts(posts)
        return list(matches(self.resources, *asked, progress or unreported))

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


def _topics(
    stages: Method[Any],
    corpus: Corpus,
    timeline: Timeline,
    previous: Sequence[PreviousTopic],
    wishes: Wishes,
) -> list[Topic]:
    features, witness, resources = stages.represent(corpus), Witness(corpus), corpus.resources
    earlier = [_as_group(topic, timeline) for topic in previous]
    groups = stages.cluster(features, replace(wishes, previous=earlier))
    label = partial(stages.label, corpus, features)
    chooser = Chooser(timeline, witness, label, keeps_all=wishes.topic_count is not None)
    portray = partial(stages.portray, features) if stages.portray else None
    store = resources.wikipedia.store if resources.wikipedia else None
    return TopicWriter(timeline, witness, portray, store).topics(chooser.choose(groups, previous))


def _as_group(topic: PreviousTopic, timeline: Timeline) -> Group:
    parts = [Group(timeline.rows(part.post_ids)) for part in topic.subtopics]
    return Group(timeline.rows(topic.post_ids), parts)


def _overview(topics: list[Topic], timeline: Timeline, notices: list[Notice]) -> Overview:
    grouped = {post_id for topic in topics for post_id in topic.post_ids}
    everyone = (post.id for posts in (*timeline.posts, timeline.wordless) for post in posts)
    return Overview(
        topics=topics,
        ungrouped=in_id_order(post_id for post_id in everyone if post_id not in grouped),
        copies=[timeline.post_ids([row]) for row, posts in enumerate(timeline.posts) if posts[1:]],
        notices=list(dict.fromkeys(notices)),
    )
