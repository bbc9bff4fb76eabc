"""Times a 20-post request alone, behind eight abandoned ones, and beside a live 5,000-post one.

    python -m scripts.benchmarks.crowding FEED.jsonl.gz... [--rounds 5]

Starts its own backend on the Wikipedia in M3_HOME, and fails if a median is over five times that
of a request alone. Fills "Beside other requests" in docs/figures.md.
"""

import argparse
import itertools
import json
import random
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from statistics import median

from scripts.benchmarks.backend_process import BackendProcess
from scripts.training.posts import read_lines

SMALL, ABANDONED, LARGE = 20, 800, 5000
ABANDONING_CALLERS = 8
MOST_TIMES_AS_LONG = 5
PAUSE = 0.5


class Caller:
    """Every post is new to the backend, so that no cache helps."""

    def __init__(self, backend: BackendProcess, texts: list[str]) -> None:
        self._backend = backend
        # A number sets each pass over the texts apart from the last.
        self._texts = (f"{text} {lap}" for lap in itertools.count() for text in texts)

    def body(self, count: int) -> bytes:
        texts = itertools.islice(self._texts, count)
        posts = [{"id": str(number), "text": text} for number, text in enumerate(texts)]
        return json.dumps({"posts": posts}).encode()

    def send(self, body: bytes | None) -> HTTPConnection:
        """Without a body, asks for health."""
        connection = HTTPConnection(self._backend.url.removeprefix("http://"))
        verb, path = ("POST", "/v1/organize") if body else ("GET", "/v1/health")
        connection.request(verb, path, body, self._backend.headers)
        return connection

    def seconds(self, body: bytes | None) -> float:
        started = time.perf_counter()
        with closing(self.send(body)) as connection:
            response = connection.getresponse()
            answer = response.read()
        if response.status != 200:
            sys.exit(f"The backend answered {response.status}: {answer.decode()}")
        return time.perf_counter() - started

    def small(self) -> float:
        return self.seconds(self.body(SMALL))

    def alone(self) -> Iterator[float]:
        for _ in range(5):
            time.sleep(PAUSE)
            yield self.small()

    def behind_abandoned(self) -> float:
        connections = [self.send(self.body(ABANDONED)) for _ in range(ABANDONING_CALLERS)]
        time.sleep(PAUSE)
        for connection in connections:
            connection.close()
        return self.small()

    def beside_large(self) -> Iterator[tuple[float, float]]:
        """A small request and a health check, again and again through every step of the large."""
        with ThreadPoolExecutor(1) as thread:
            large = thread.submit(self.seconds, self.body(LARGE))
            time.sleep(PAUSE)
            while not large.done():
                yield self.seconds(None), self.small()
                time.sleep(PAUSE)
            large.result()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("feeds", nargs="+", type=Path)
    parser.add_argument("--rounds", type=int, default=5)
    asked = parser.parse_args()
    texts = sorted({post["text"] for feed in asked.feeds for post in read_lines(feed)})
    random.Random(0).shuffle(texts)
    alone, behind, crowded = [], [], []
    with closing(BackendProcess()) as backend:
        caller = Caller(backend, texts)
        caller.seconds(caller.body(ABANDONED))
        for _ in range(asked.rounds):
            alone += caller.alone()
            behind.append(caller.behind_abandoned())
            crowded += caller.beside_large()
    health, beside = zip(*crowded, strict=True)
    rows = {"Alone": alone, "Behind eight abandoned": behind, "Beside 5,000 posts": beside}
    ratios = {name: median(seconds) / median(alone) for name, seconds in rows.items()}
    for name, seconds in rows.items():
        print(
            f"{name}: median {median(seconds):.3f} s ({ratios[name]:.1f} times alone), "
            f"slowest of {len(seconds)} {max(seconds):.3f} s"
        )
    print(f"Health beside 5,000 posts: median {median(health):.3f} s, slowest {max(health):.3f} s")
    sys.exit(max(ratios.values()) > MOST_TIMES_AS_LONG)


if __name__ == "__main__":
    main()
