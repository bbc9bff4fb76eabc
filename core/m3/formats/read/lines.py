"""Plain text: a post on each line, or between blank lines."""

import re
from collections.abc import Iterator
from statistics import median

from m3.formats.read.markup import readable
from m3.formats.record import Reading, Record

_FEWEST_PARAGRAPHS = 4
_USUAL_POST_LINES = 3
_MOST_POST_LINES = 15


def read_lines(text: str, reading: Reading) -> Iterator[Record]:
    lines = [line.strip() for line in text.split("\n")]
    paragraphs = re.split(r"\n{2,}", "\n".join(lines).strip())
    heights = [paragraph.count("\n") + 1 for paragraph in paragraphs]
    posts = list(filter(None, lines))
    if 1 < len(paragraphs) < len(posts):
        short = median(heights) <= _USUAL_POST_LINES and max(heights) <= _MOST_POST_LINES
        if short and len(paragraphs) >= _FEWEST_PARAGRAPHS:
            posts = paragraphs
            reading.note("Blank lines are taken to divide the posts. For one a line, remove them.")
        else:
            reading.note("Each line is read as one post, and blank lines are passed over.")
    return (Record(readable(post), cells={"text": post}) for post in posts)
