"""Reads practice_feeds/*.toml: feeds that a model wrote, full of like stories to be told apart."""

import tomllib
from pathlib import Path
from typing import Any

from scripts.training.sittings import LabelledSitting, TrueRow

from m3 import Post

FOLDER = Path(__file__).with_name("practice_feeds")
NO_FOLD = -1


def read_practice_feeds() -> list[LabelledSitting]:
    files = sorted(FOLDER.glob("*.toml"))
    return [_sitting(file.stem, tomllib.loads(file.read_text("utf-8"))) for file in files]


def _sitting(feed: str, subjects: dict[str, dict[str, Any]]) -> LabelledSitting:
    """A subject's table has its loose `posts`, and a table for each story. A text is its own id."""
    rows = []
    for name, subject in subjects.items():
        texts = subject.pop("posts")
        for title, story in subject.items():
            rows.append(TrueRow("story", title, story["keys"], story["posts"]))
            texts += story["posts"]
        rows.append(TrueRow("subject", name, [], texts))
    posts = [Post(text, text) for row in rows if row.level == "subject" for text in row.post_ids]
    return LabelledSitting(feed, posts, rows, NO_FOLD, in_benchmark=False)
