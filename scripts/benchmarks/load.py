"""Eight tabs scroll at once against one backend: no error, and no other tab's posts.

    python -m scripts.benchmarks.load POSTS_FILE... [--seconds 300]

Starts its own backend on the Wikipedia in M3_HOME.
"""

import argparse
import itertools
import random
import re
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field

import requests
from scripts.benchmarks.backend_process import BackendProcess

from m3.formats import read_posts

TABS = 8
SCROLL, REMEMBERED = 20, 300
TAB_WORD = re.compile(r"zq[a-z]tab")


@dataclass
class Tally:
    seconds: list[float] = field(default_factory=list)
    errors: int = 0
    leaks: int = 0


def scroll(tab: int, texts: list[str], backend: BackendProcess, until: float) -> Tally:
    """Every post carries its tab's word, in its id and its text."""
    word, tally = f"zq{chr(ord('a') + tab)}tab", Tally()
    feed = itertools.cycle(random.Random(tab).sample(texts, len(texts)))
    fresh = ({"id": f"{word}{n}", "text": f"{text} {word}"} for n, text in enumerate(feed))
    session = requests.Session()
    session.trust_env = False
    session.headers.update(backend.headers)
    posts, previous = [], []
    while (started := time.monotonic()) < until:
        posts = [*posts, *itertools.islice(fresh, SCROLL)][-REMEMBERED:]
        try:
            body = {"posts": posts, "previous": previous}
            response = session.post(f"{backend.url}/v1/organize", json=body, timeout=60)
            response.raise_for_status()
        except requests.RequestException:
            tally.errors += 1
            continue
        tally.seconds.append(time.monotonic() - started)
        answer = response.json()
        previous = [{key: t[key] for key in ("id", "label", "post_ids")} for t in answer["topics"]]
        returned = answer["ungrouped"] + [i for topic in previous for i in topic["post_ids"]]
        tally.errors += sorted(returned) != sorted(post["id"] for post in posts)
        tally.leaks += set(TAB_WORD.findall(response.text.lower())) != {word}
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+")
    parser.add_argument("--seconds", type=float, default=300)
    arguments = parser.parse_args()
    texts = [post.text for post in read_posts(arguments.files).posts]
    with closing(BackendProcess()) as backend:
        until, memory = time.monotonic() + arguments.seconds, []
        with ThreadPoolExecutor(TABS) as tabs:
            running = [tabs.submit(scroll, tab, texts, backend, until) for tab in range(TABS)]
            while not all(tab.done() for tab in running):
                time.sleep(1)
                # Pages of the mapped index are the system's to reclaim, so they count apart.
                usage = backend.process.memory_info()
                memory.append((usage.rss >> 20, usage.rss - getattr(usage, "shared", 0) >> 20))
        tallies = [tab.result() for tab in running]
    seconds = [taken for tally in tallies for taken in tally.seconds]
    errors, leaks = sum(t.errors for t in tallies), sum(t.leaks for t in tallies)
    print(f"{len(seconds):,} answers, {errors} errors, {leaks} with another tab's posts")
    print(f"Seconds: median {statistics.median(seconds):.2f}, slowest {max(seconds):.2f}")
    print(f"MB (with mapped files, without): halfway {memory[len(memory) // 2]}, end {memory[-1]}")
    sys.exit(bool(errors or leaks))


if __name__ == "__main__":
    main()
