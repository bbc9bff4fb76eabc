"""Labelled sittings of real feeds, and the folds that keep each feed on one side."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import Any

from scripts.training.posts import read_lines

from m3 import Post

LABELS = Path(__file__).with_name("labels") / "sittings.jsonl"
FOLDS = 3
MISNUMBERED = "x_home_news_outlets_en"
"""In the benchmark, this feed's rows point at the wrong posts, so nothing learns from them."""


@dataclass(frozen=True)
class TrueRow:
    level: str
    """ "story", "subject", or "loose" for a subject with too few posts to be a row."""
    name: str
    keys: list[str]
    post_ids: list[str]
    marks: dict[str, int] = field(default_factory=dict)
    """By post id, how well the post's quote tells what the row is about: 0, 1 or 2."""


@dataclass(frozen=True)
class LabelledSitting:
    feed: str
    posts: list[Post]
    rows: list[TrueRow]
    fold: int
    in_benchmark: bool

    @property
    def is_sound(self) -> bool:
        return not (self.in_benchmark and self.feed == MISNUMBERED)


def read_sittings(feeds: Path, benchmark: Path) -> list[LabelledSitting]:
    """The benchmark's sittings, then ours. `feeds` has the posts that our labels refer to."""
    found = [*_of_benchmark(benchmark), *_of_labels(feeds)]
    folds = folds_of([feed for feed, *_ in found])
    return [
        LabelledSitting(
            feed, [*map(as_post, posts)], [TrueRow(**row) for row in rows], folds[feed], is_theirs
        )
        for feed, posts, rows, is_theirs in found
    ]


def folds_of(feeds: Sequence[str]) -> dict[str, int]:
    """Dealt in order of name, which parts feeds of one kind."""
    return {feed: place % FOLDS for place, feed in enumerate(sorted(set(feeds)))}


def as_post(fields: dict[str, Any]) -> Post:
    return Post(fields["id"], fields["text"], fields.get("author"), fields.get("context"))


def _of_benchmark(path: Path) -> Iterator[tuple[str, Any, Any, bool]]:
    for sitting in read_lines(path):
        yield sitting["name"].rpartition("-")[0], sitting["posts"], sitting["rows"], True


def _of_labels(feeds: Path) -> Iterator[tuple[str, Any, Any, bool]]:
    for feed, sittings in groupby(read_lines(LABELS), key=lambda sitting: sitting["feed"]):
        posts = read_lines(feeds / f"{feed}.jsonl.gz")
        places = {post["id"]: place for place, post in enumerate(posts)}
        for sitting in sittings:
            yield (
                feed,
                posts[places[sitting["first"]] :][: sitting["count"]],
                sitting["rows"],
                False,
            )
