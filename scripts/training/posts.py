"""Reads the labelled posts: one gzipped JSON Lines file a source, with `text` and `topic`."""

import gzip
import json
from pathlib import Path
from typing import Any

Topics = dict[str | None, list[str]]
"""The posts of each topic. Those under None have no topic."""
Pool = dict[str, Topics]
"""The topics of each source."""


def read_lines(path: Path) -> list[Any]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def read_sources(folder: Path) -> Pool:
    sources: Pool = {}
    for path in sorted(folder.glob("*.jsonl.gz")):
        topics = sources[path.name.removesuffix(".jsonl.gz")] = {}
        for post in read_lines(path):
            topics.setdefault(post["topic"], []).append(post["text"])
    return sources
