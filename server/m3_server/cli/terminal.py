"""Topics, for a person at a terminal."""

import re
from collections.abc import Iterator

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from m3.base.model import Overview, Topic
from m3.formats import Reading

SHOWN_TOPICS = 40
SHOWN_SUBTOPICS = 5
_BAR_WIDTH = 24
# Escape codes in a post would otherwise steer the terminal.
_UNPRINTABLE = re.compile(r"[\s\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]+")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text).strip()


def overview_lines(
    reading: Reading, overview: Overview, width: int, most: int | None = None
) -> Iterator[Text]:
    texts = {record.id: record.text or record.context for record in reading.post_records}
    topics = overview.topics[:most]
    largest = max((len(topic.post_ids) for topic in topics), default=1)
    count_width = len(f"{largest:,}")
    name_width = min(40, max((cell_len(topic.label) for topic in topics), default=0))
    indent = " " * (count_width + 2)
    for topic in topics:
        size, name = len(topic.post_ids), printable(topic.label)
        yield Text.assemble(
            f"{size:>{count_width},}  ",
            (set_cell_size(name, max(name_width, cell_len(name))), "bold"),
            ("  " + "▪" * max(1, round(_BAR_WIDTH * size / largest)), "blue"),
        )
        typical = texts[topic.typical_post_id or topic.post_ids[0]]
        for detail, style in ((_subtopics(topic), "none"), (f"“{typical}”", "dim")):
            if detail:
                line = Text(indent + printable(detail), style)
                line.truncate(width, overflow="ellipsis")
                yield line
        yield Text()
    if smaller := len(overview.topics) - len(topics):
        yield Text(f"And {smaller:,} smaller topics. For all of them, add: -o report.html")
    yield Text(summary(reading, overview), "bold")


def summary(reading: Reading, overview: Overview) -> str:
    posts, topics = len(reading.post_records), len(overview.topics)
    return (
        f"{posts:,} post{'s' * (posts != 1)}, {topics:,} topic{'s' * (topics != 1)}, "
        f"{len(overview.ungrouped):,} ungrouped."
    )


def _subtopics(topic: Topic) -> str:
    parts = topic.subtopics[:SHOWN_SUBTOPICS]
    return " · ".join(f"{part.label} {len(part.post_ids):,}" for part in parts)
