"""Runs the stages over every labelled post once."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from scripts.training.catalogue import openings, read_subjects
from scripts.training.posts import Pool, read_lines, read_sources
from scripts.training.timelines import CHATTER, FOREIGN, SAMPLES, Drawn

from m3.auto.reading.lenses import Lenses
from m3.auto.reading.sentences import Vectors, load_encoder
from m3.auto.reading.signals import Profile, Signals, reading_posts
from m3.base.home import default_home
from m3.base.resources import Resources
from m3.text.cleaning import Text, clean
from m3.text.languages import FOREIGN as FOREIGN_SHARE
from m3.text.terms import terms_of
from m3.text.timeline import read_timeline
from m3.wikipedia.opening import open_wikipedia

MIXED_FEED = "feeds/mastodon_public_timeline_2023.jsonl.gz"
"""It has no labels. Its foreign posts teach that a language is not a topic."""
MOST_POSTS = {"semeval2016": 80, CHATTER: 7000, SAMPLES: 7000}
MOST_POSTS_ELSEWHERE = 500
ARTICLES_SAMPLED = 6000


@dataclass
class Library:
    resources: Resources
    pool: Pool
    """Without copies, which the organizer folds before a method sees them."""
    texts: dict[str, Text]
    profiles: dict[str, Profile]

    @cached_property
    def spread_of_articles(self) -> Vectors:
        """The covariance of their sentence vectors."""
        assert self.resources.wikipedia
        sample = openings(self.resources.wikipedia.store, ARTICLES_SAMPLED)
        return np.cov(self.resources.get(load_encoder).encode(sample).T)

    def add(self, posts: Iterable[str]) -> None:
        texts = {post: clean(post) for post in posts}
        profiles = self.resources.analyse(reading_posts, list(texts.values()))
        self.texts |= texts
        self.profiles |= zip(texts, profiles, strict=True)

    def signals(self, drawn: Drawn, lenses: Lenses) -> Signals:
        """One timeline in six is read as if there were no Wikipedia, which the model must bear."""
        found = [self.profiles[text] for text in drawn.texts]
        if len(drawn.texts[0]) % 6 == 0:
            found = [profile._replace(concepts={}) for profile in found]
        return Signals.of(found, lenses)


def open_resources() -> Resources:
    """On the Wikipedia in M3_HOME, with room to remember every post."""
    home = default_home()
    if not (wikipedia := open_wikipedia(home)):
        raise SystemExit("Import a Wikipedia first: m3 wiki import DUMP...")
    return Resources(home, wikipedia, remembered=400_000)


def read(resources: Resources, data: Path) -> Library:
    sources = read_sources(data / "labelled")
    feed = [post["text"] for post in read_lines(data / MIXED_FEED)]
    sources[FOREIGN] = {None: [t for t in feed if terms_of(clean(t).prose).foreign > FOREIGN_SHARE]}
    sources[SAMPLES] = {None: [post for own in read_subjects().values() for post in own["posts"]]}
    pool: Pool = {
        source: {
            topic: _without_copies(texts[: MOST_POSTS.get(source, MOST_POSTS_ELSEWHERE)])
            for topic, texts in topics.items()
        }
        for source, topics in sources.items()
    }
    library = Library(resources, pool, {}, {})
    library.add(text for topics in pool.values() for texts in topics.values() for text in texts)
    return library


def _without_copies(texts: list[str]) -> list[str]:
    return [posts[0].text for posts in read_timeline(texts, lambda *_: None).posts]
