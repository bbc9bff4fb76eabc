"""Times each of the papers' methods, and both linkers, on a few posts and on many.

python -m scripts.benchmarks.paper_speed FEED.jsonl.gz [METHOD...]

Uses the Wikipedia in M3_HOME. Fills "The papers" in docs/figures.md.
"""

import argparse
import sys
from pathlib import Path

from scripts.benchmarks.scale import organize, run
from scripts.training.posts import read_lines

from m3.papers.paper_methods import SYSTEMS
from m3.text.cleaning import ANALYSED_CHARACTERS
from m3.wikipedia.linking.links import LINKERS

FEW = 200
LINK_EACH = """
import json, sys, m3
organizer, texts = m3.Organizer.load(), (json.loads(line)["text"] for line in sys.stdin)
print([len(organizer.link(text, linker=sys.argv[1])) for text in texts])
"""


def time_linkers(texts: list[str]) -> None:
    for linker in LINKERS:
        command = [sys.executable, "-m", "m3_server", "link", "--format=json", "--linker", linker]
        for text in texts[0], " ".join(texts)[:ANALYSED_CHARACTERS]:
            run(f"m3 link, {linker}, {len(text):,} characters", [*command, "--", text], [])
        for some in texts[:FEW], texts:
            command = [sys.executable, "-c", LINK_EACH, linker]
            run(f"organizer.link, {linker}, {len(some):,} posts", command, some)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("feed", type=Path)
    parser.add_argument("methods", nargs="*", default=[*SYSTEMS, "link"])
    asked = parser.parse_args()
    texts = [post["text"] for post in read_lines(asked.feed)]
    for method in asked.methods:
        if method == "link":
            time_linkers(texts)
        else:
            for some in texts[:FEW], texts:
                run(f"{method}, {len(some):,} posts", organize("--method", method), some)
