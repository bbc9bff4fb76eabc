"""Times M3, through HTTP, beside BERTopic, on posts that neither has seen.

python -m scripts.benchmarks.speed BENCH PEER_PYTHON FEED...

BENCH has the real sittings' peers.py, and PEER_PYTHON is a Python with BERTopic. Each feed needs
1,000 posts, and the last 2,200. Uses the Wikipedia in M3_HOME. Fills docs/figures.md.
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
from scripts.benchmarks.backend_process import BackendProcess
from scripts.training.cataloguing import read_subjects
from scripts.training.posts import read_lines

Posts = list[dict[str, Any]]

SCREENFUL, SITTING = 30, 200
SCROLL, LONG_FEED, MEMORY_POSTS = 20, 2000, 50_000
MUTES, MATCHED = 50, 60
"""With each scroll the extension has so many of the latest posts matched."""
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
        print(json.dumps(posts), file=self.process.stdin, flush=True)
        return float(self.process.stdout.readline())


class TimedBackend(BackendProcess):
    def __init__(self) -> None:
        super().__init__()
        self._session = requests.Session()
        self._session.trust_env = False
        self._session.headers.update(self.headers)
        self._topics: list[dict[str, Any]] = []

    def muting_seconds(self, posts: Posts) -> float:
        subjects = [{"id": name, "name": name} for name in list(read_subjects())[::13][:MUTES]]
        body = {"subjects": subjects, "posts": [{"id": p["id"], "text": p["text"]} for p in posts]}
        started = time.perf_counter()
        self._session.post(f"{self.url}/v1/match", json=body).raise_for_status()
        return time.perf_counter() - started

    def seconds(self, posts: Posts, *, scrolled: bool = False) -> float:
        previous = _as_previous(self._topics) if scrolled else []
        body = {"posts": [{"id": p["id"], "text": p["text"]} for p in posts], "previous": previous}
        started = time.perf_counter()
        response = self._session.post(f"{self.url}/v1/organize", json=body)
        response.raise_for_status()
        self._topics = response.json()["topics"]
        return time.perf_counter() - started


def _as_previous(topics: list[dict[str, Any]]) -> list[dict[str, Any]]:
    return [
        {key: topic[key] for key in ("id", "label", "post_ids")}
        | {"subtopics": _as_previous(topic["subtopics"])}
        for topic in topics
    ]


@contextmanager
def started(side: Peer | TimedBackend, since: float, posts: Posts) -> Iterator[float]:
    """Gives the seconds from its launch to its first answer."""
    try:
        side.seconds(posts)
        yield time.perf_counter() - since
    finally:
        side.process.terminate()


def main(bench: Path, peer_python: Path, feeds: list[Path]) -> None:
    *short, long = [read_lines(feed) for feed in feeds]
    texts = [post["text"] for feed in (*short, long) for post in feed]
    first, times, alone = short[0][-SITTING:], defaultdict(list), float("nan")

    launched = time.perf_counter()
    with started(peer := Peer(peer_python, bench), launched, first) as peer_start:
        launched = time.perf_counter()
        with started(ours := TimedBackend(), launched, first) as our_start:
            times["Process start to first answer"].append((our_start, peer_start))
            ours.muting_seconds(first)
            for feed in short:
                for posts in feed[:SCREENFUL], feed[SITTING : 2 * SITTING]:
                    pair = ours.seconds(posts), peer.seconds(posts)
                    times[f"{len(posts)} unseen posts"].append(pair)
                posts = feed[2 * SITTING : 3 * SITTING]
                ours.seconds(posts[: -2 * SCROLL])
                ours.seconds(posts[:-SCROLL], scrolled=True)
                ours.muting_seconds(posts[:-SCROLL])
                time.sleep(PAUSE)
                scroll, muting = (
                    ours.seconds(posts, scrolled=True),
                    ours.muting_seconds(posts[-MATCHED:]),
                )
                times["20 new on 180 known"].append((scroll, peer.seconds(posts)))
                times[f"{MUTES} mutes after that scroll"].append((muting, alone))
            ours.seconds(long[:LONG_FEED])
            for end in range(LONG_FEED + SCROLL, LONG_FEED + 6 * SCROLL, SCROLL):
                time.sleep(PAUSE)
                times["20 new on 2,000 known"].append(
                    (ours.seconds(long[:end], scrolled=True), alone)
                )
            for row, pairs in times.items():
                own, other = map(statistics.median, zip(*pairs, strict=True))
                print(
                    f"{row:32} M3 {own:.3f} s  BERTopic {other:.3f} s  ratio {other / own:.1f}",
                    flush=True,
                )
            _memory(ours, texts)


def _memory(ours: TimedBackend, texts: list[str]) -> None:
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
