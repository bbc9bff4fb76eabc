"""Prints a sample of rows with their headlines, and one with their articles, to be read.

python -m scripts.benchmarks.sample_rows SITTINGS FEEDS SEED

Each feed gives two stretches of 200 posts, answered by weights that did not learn from it.
Uses the Wikipedia in M3_HOME. Fills "Headlines and articles" in docs/figures.md.
"""

import argparse
import random
from collections.abc import Iterator
from pathlib import Path

from scripts.training.folds import resources_of
from scripts.training.posts import read_lines
from scripts.training.sittings import FOLDS, as_post, read_sittings

from m3 import Organizer, Topic

SITTING, STRETCHES, SAMPLE, POSTS_SHOWN = 200, 2, 100, 8


def rows_of(
    feed: Path, organizer: Organizer, chance: random.Random
) -> Iterator[tuple[Topic, list[str]]]:
    posts = [as_post(post) for post in read_lines(feed)]
    texts = {post.id: " ".join(f"{post.text} {post.context or ''}".split())[:200] for post in posts}
    for start in chance.sample(range(len(posts) - SITTING), STRETCHES):
        for topic in organizer.organize(posts[start : start + SITTING]).topics:
            for row in topic, *topic.subtopics:
                yield row, [texts[post_id] for post_id in row.post_ids]


def main(sittings: Path, feeds: Path, seed: int) -> None:
    folds = {sitting.feed: sitting.fold for sitting in read_sittings(feeds, sittings)}
    unseen_by, chance = (
        [Organizer(resources_of(fold)) for fold in range(FOLDS)],
        random.Random(seed),
    )
    rows = [
        row
        for feed in sorted(feeds.glob("*.jsonl.gz"))
        for row in rows_of(feed, unseen_by[folds[feed.name.removesuffix(".jsonl.gz")]], chance)
    ]
    headlines = [(row, row.headline, texts) for row, texts in rows]
    articles = [
        (row, f"{row.wikipedia.title}: {row.wikipedia.summary[:200]}", texts)
        for row, texts in rows
        if row.wikipedia
    ]
    for title, found in ("HEADLINES", headlines), ("ARTICLES", articles):
        print(f"{title}, of {len(found)}")
        drawn = chance.sample(found, min(SAMPLE, len(found)))
        for number, (row, shown, texts) in enumerate(drawn, 1):
            print(f"{number}. {row.label} ({len(texts)} posts)\n  => {shown}")
            for text in chance.sample(texts, min(POSTS_SHOWN, len(texts))):
                print(f"  - {text}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sittings", type=Path)
    parser.add_argument("feeds", type=Path)
    parser.add_argument("seed", type=int)
    main(**vars(parser.parse_args()))
