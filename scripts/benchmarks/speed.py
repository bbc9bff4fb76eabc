"""Times M3, through HTTP, beside BERTopic, on posts that neither has seen.

python -m scripts.benchmarks.speed BENCH PEER_PYTHON FEED...

BENCH has peers.py and timelines.jsonl.gz, and PEER_PYTHON is a Python with BERTopic. The feeds'
posts fill the long scroll and the memory run. Uses the Wikipedia in M3_HOME. Fills docs/speed.md.
"""

import argparse
import json
import statistics
import subprocess
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import requests
from scripts.benchmarks import backend
from scripts.training.posts import read_lines

Posts = list[dict[str, Any]]

REPEATS = {"screenful": 8, "sitting": 8, "day": 4}
SCROLL, LONG_FEED, MEMORY_POSTS = 20, 2000, 50_000
PAUSE = 0.5
"""Seconds between scrolls: a fast reader's."""
PEER = """
import json, sys, peers
for line in sys.stdin:
    print(peers.answer(peers.bertopic, json.loads(line))["seconds"], flush=True)
"""


class Peer:
    def __init__(self, python: Path, bench: Path) -> None:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        self.process = subprocess.Popen(
            [python.absolute(), "-B", "-c", PEER], cwd=bench, text=True, **pipes
        )

    def seconds(self, posts: Posts) -> float:
        print(
            json.dumps([{"topic": None, **post} for post in posts]),
            file=self.process.stdin,
            flush=True,
        )
        return float(self.process.stdout.readline())


class Backend(backend.Backend):
    def __init__(self) -> None:
        super().__init__()
        self._session = requests.Session()
        self._session.trust_env = False
        self._session.headers.update(self.headers)
        self._topics: list[dict[str, Any]] = []

    def seconds(self, posts: Posts, *, scrolled: bool = False) -> float:
        keys = "id", "label", "post_ids"
        previous = [{key: topic[key] for key in keys} for topic in self._topics] * scrolled
        body = {"posts": [{"id": p["id"], "text": p["text"]} for p in posts], "previous": previous}
        started = time.perf_counter()
        response = self._session.post(f"{self.url}/v1/organize", json=body)
        response.raise_for_status()
        self._topics = response.json()["topics"]
        return time.perf_counter() - started


@contextmanager
def started(side: Peer | Backend, since: float, posts: Posts) -> Iterator[float]:
    """Gives the seconds from its launch to its first answer."""
    try:
        side.seconds(posts)
        yield time.perf_counter() - since
    finally:
        side.process.terminate()


def unseen(timelines: list[Posts], seen: set[str]) -> Iterator[Posts]:
    """The benchmark reuses posts, so a repeated one is given another last word."""
    for number, posts in enumerate(timelines):
        fresh = [
            p | {"text": p["text"] + f" {len(seen) + number}" * (p["text"] in seen)} for p in posts
        ]
        seen.update(post["text"] for post in posts)
        yield fresh


def main(bench: Path, peer_python: Path, feeds: list[Path]) -> None:
    by_shape = defaultdict(list)
    for timeline in read_lines(bench / "timelines.jsonl.gz"):
        by_shape[timeline["shape"]].append(timeline["posts"])
    texts = [post["text"] for feed in feeds for post in read_lines(feed)]
    feed = [{"id": f"f{at}", "text": text} for at, text in enumerate(texts)]
    first, seen, times = by_shape["scattered"][0], set(), defaultdict(list)
    seen.update(post["text"] for post in first)

    launched = time.perf_counter()
    with started(peer := Peer(peer_python, bench), launched, first) as peer_start:
        launched = time.perf_counter()
        with started(ours := Backend(), launched, first) as our_start:
            times["Process start to first answer"].append((our_start, peer_start))
            for shape, count in REPEATS.items():
                for posts in unseen(by_shape[shape][:: len(by_shape[shape]) // count], seen):
                    times[f"{len(posts)} unseen posts"].append(
                        (ours.seconds(posts), peer.seconds(posts))
                    )
            for start in range(0, 8 * 220, 220):
                posts = feed[start : start + 220]
                ours.seconds(posts[: -2 * SCROLL])
                ours.seconds(posts[:-SCROLL], scrolled=True)
                time.sleep(PAUSE)
                times["20 new on 200 known"].append(
                    (ours.seconds(posts, scrolled=True), peer.seconds(posts))
                )
            long = feed[LONG_FEED:]
            ours.seconds(long[:LONG_FEED])
            for end in range(LONG_FEED + SCROLL, LONG_FEED + 6 * SCROLL, SCROLL):
                time.sleep(PAUSE)
                times["20 new on 2,000 known"].append(
                    (ours.seconds(long[:end], scrolled=True), float("nan"))
                )
            for row, pairs in times.items():
                own, other = map(statistics.median, zip(*pairs, strict=True))
                print(
                    f"{row:32} M3 {own:.3f} s  BERTopic {other:.3f} s  ratio {other / own:.1f}",
                    flush=True,
                )
            _memory(ours, texts)


def _memory(ours: Backend, texts: list[str]) -> None:
    for start in range(0, MEMORY_POSTS, 500):
        numbers = range(start, start + 500)
        ours.seconds([{"id": str(n), "text": f"{texts[n % len(texts)]} {n}"} for n in numbers])
        if (done := start + 500) % 10_000 == 0:
            used = ours.process.memory_info()
            print(
                f"After {done} posts: {used.rss >> 20} MB, {used.shared >> 20} in mapped files",
                flush=True,
            )
    before = sum(ours.process.cpu_times()[:2])
    time.sleep(5)
    print(f"CPU seconds in five idle ones: {sum(ours.process.cpu_times()[:2]) - before:.2f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bench", type=Path)
    parser.add_argument("peer_python", type=Path)
    parser.add_argument("feeds", type=Path, nargs="+")
    main(**vars(parser.parse_args()))
