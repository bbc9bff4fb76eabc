"""Compares Solr with embedded search, and fills "Wikipedia" in docs/figures.md.

    python scripts/benchmarks/solr.py TIMELINES.jsonl.gz [--method m3] [--solr-url URL]
                                      [--count 12] [--answers FOLDER]

Uses the Wikipedia in M3_HOME, and its private Solr unless a URL is given. Each line of TIMELINES
has "posts". Times those of 200 posts; with --answers, organises all and saves what a scorer needs.
"""

import argparse
import gzip
import json
import statistics
import time
from contextlib import closing
from pathlib import Path

import msgspec
import psutil

from m3 import Organizer, Post


def processor_seconds() -> float:
    """Those of a private Solr too."""
    family = [psutil.Process(), *psutil.Process().children(recursive=True)]
    return sum(sum(member.cpu_times()[:2]) for member in family)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("timelines", type=Path)
    parser.add_argument("--method", default="m3")
    parser.add_argument("--solr-url")
    parser.add_argument("--count", type=int, default=12)
    parser.add_argument("--answers", type=Path)
    options = parser.parse_args()
    with gzip.open(options.timelines) as lines:
        timelines = [[Post(p["id"], p["text"]) for p in json.loads(x)["posts"]] for x in lines]
    if not options.answers:
        timelines = [posts for posts in timelines if len(posts) == 200][: options.count]

    solr = Organizer.load(solr=not options.solr_url, solr_url=options.solr_url)
    organizers = {"embedded": Organizer.load(solr=False), "solr": solr}
    answers, seconds = {name: [] for name in organizers}, {name: [] for name in organizers}
    with closing(solr.resources.wikipedia) as wikipedia:
        wikipedia.search.warm_up()
        for number, posts in enumerate(timelines):
            # Whichever goes second finds some caches warm, so they take turns.
            for name in sorted(organizers, reverse=number % 2):
                start, before = time.perf_counter(), processor_seconds()
                answers[name].append(organizers[name].organize(posts, method=options.method))
                if len(posts) == 200:
                    seconds[name].append(
                        (time.perf_counter() - start, processor_seconds() - before)
                    )

    for column, clock in enumerate(("wall", "processor")):
        ours, theirs = (statistics.median(row[column] for row in seconds[n]) for n in organizers)
        print(f"{clock}: embedded {ours:.2f} s, Solr {theirs:.2f} s, ratio {theirs / ours:.2f}")
    same = sum(one == other for one, other in zip(*answers.values(), strict=True))
    print(f"identical answers: {same} of {len(timelines)}")
    if options.answers:
        options.answers.mkdir(parents=True, exist_ok=True)
        for name, found in answers.items():
            lines = msgspec.json.Encoder().encode_lines(found)
            (options.answers / f"{name}.jsonl").write_bytes(lines)


if __name__ == "__main__":
    main()
