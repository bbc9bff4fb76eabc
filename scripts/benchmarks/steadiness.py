"""Replays feeds 20 posts at a time, and prints a seeded sample of their labels to be read.

python -m scripts.benchmarks.steadiness [--scrolled] FEED...

Uses the Wikipedia in M3_HOME. Fills "Real feeds" in docs/figures.md.
"""

import argparse
import random
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from scripts.training.posts import read_lines

from m3 import Organizer, Overview, Post, PreviousTopic

SCROLL, POSTS, LABELS, WINDOWS = 20, 500, 100, 3


def replay(organizer: Organizer, posts: Sequence[Post], method: str = "auto") -> Iterator[Overview]:
    previous: list[PreviousTopic] = []
    for end in range(SCROLL, len(posts) + SCROLL, SCROLL):
        overview = organizer.organize(posts[:end], method=method, previous=previous)
        previous = [PreviousTopic(t.id, t.label, t.post_ids) for t in overview.topics]
        yield overview


def main(feeds: Sequence[Path], *, scrolled: bool) -> None:
    organizer, chance, shown = Organizer.load(), random.Random(0), []
    for feed in feeds:
        posts = [Post(str(at), post["text"]) for at, post in enumerate(read_lines(feed))]
        steps = list(replay(organizer, posts[:POSTS]))
        names = [{(topic.id, topic.label) for topic in step.topics} for step in steps]
        kept = sum(len(one & other) for one, other in pairwise(names)) / sum(map(len, names[:-1]))
        print(f"{feed.name}: {kept:.1%} kept, {len(steps[-1].ungrouped) / POSTS:.0%} ungrouped")
        for start in range(0, len(posts), POSTS)[-WINDOWS:]:
            window = posts[start : start + POSTS]
            *_, overview = replay(organizer, window) if scrolled else [organizer.organize(window)]
            for topic in overview.topics:
                ids = chance.sample(topic.post_ids, min(4, len(topic.post_ids)))
                texts = [" ".join(posts[int(post_id)].text.split())[:100] for post_id in ids]
                shown.append(f"{topic.label} ({len(topic.post_ids)})\n    " + "\n    ".join(texts))
    print(*chance.sample(shown, min(LABELS, len(shown))), sep="\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("feeds", nargs="+", type=Path)
    parser.add_argument("--scrolled", action="store_true", help="sample the labels after a replay")
    asked = parser.parse_args()
    main(asked.feeds, scrolled=asked.scrolled)
