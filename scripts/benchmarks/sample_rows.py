"""Prints a seeded sample of rows with their headlines, and one with their articles, to be read.

python -m scripts.benchmarks.sample_rows FEED...

Uses the Wikipedia in M3_HOME. Fills "Headlines and articles" in docs/figures.md.
"""

import random
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from scripts.training.posts import read_lines

from m3 import Organizer, Post, Topic

SITTING, SAMPLE, POSTS_SHOWN = 200, 100, 5
SITTINGS = slice(22, None)
"""Of each feed. The first ones were read when the bars were set."""


def rows_of(feed: Path, organizer: Organizer) -> Iterator[tuple[Topic, list[str]]]:
    texts = [post["text"] for post in read_lines(feed)]
    for start in range(0, len(texts) - SITTING, SITTING)[SITTINGS]:
        posts = [Post(str(at), texts[at]) for at in range(start, start + SITTING)]
        for topic in organizer.organize(posts).topics:
            for row in topic, *topic.subtopics:
                yield row, [" ".join(texts[int(at)].split())[:160] for at in row.post_ids]


def main(feeds: Sequence[Path]) -> None:
    organizer, chance = Organizer.load(), random.Random(0)
    rows = [row for feed in feeds for row in rows_of(feed, organizer)]
    headlines = [(row, row.headline, texts) for row, texts in rows]
    articles = [
        (row, f"{row.wikipedia.title}: {row.wikipedia.summary[:150]}", texts)
        for row, texts in rows
        if row.wikipedia
    ]
    for title, found in ("HEADLINES", headlines), ("ARTICLES", articles):
        print(f"{title}, of {len(found)}")
        for number, (row, shown, texts) in enumerate(
            chance.sample(found, min(SAMPLE, len(found))), 1
        ):
            print(f"{number}. {row.label} ({len(texts)} posts)\n  => {shown}")
            for text in chance.sample(texts, min(POSTS_SHOWN, len(texts))):
                print(f"  - {text}")


if __name__ == "__main__":
    main([Path(name) for name in sys.argv[1:]])
