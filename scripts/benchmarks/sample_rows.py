"""Prints a sample of rows with their headlines, and one with their articles, to be read.

python -m scripts.benchmarks.sample_rows SEED FEED...

Each feed gives up to ten stretches of 200 posts. Name feeds that the weights did not learn from.
Uses the Wikipedia in M3_HOME. Fills "Headlines and articles" in docs/figures.md.
"""

import argparse
import random
from collections.abc import Iterator
from pathlib import Path

from m3 import Organizer, Topic
from m3.formats import read_posts

SITTING, STRETCHES, SAMPLE, POSTS_SHOWN = 200, 10, 100, 8


def rows_of(
    feed: Path, organizer: Organizer, chance: random.Random
) -> Iterator[tuple[Topic, list[str]]]:
    posts = read_posts(feed).posts
    texts = {post.id: " ".join(f"{post.text} {post.context or ''}".split())[:200] for post in posts}
    starts = range(0, len(posts) - SITTING + 1, SITTING)
    for start in chance.sample(starts, min(STRETCHES, len(starts))):
        for topic in organizer.organize(posts[start : start + SITTING]).topics:
            for row in topic, *topic.subtopics:
                yield row, [texts[post_id] for post_id in row.post_ids]


def main(seed: int, feeds: list[Path]) -> None:
    organizer, chance = Organizer.load(), random.Random(seed)
    rows = [row for feed in feeds for row in rows_of(feed, organizer, chance)]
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
    parser.add_argument("seed", type=int)
    parser.add_argument("feeds", type=Path, nargs="+")
    main(**vars(parser.parse_args()))
