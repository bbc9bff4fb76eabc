"""The user's rows as CSV, each with its topic."""

import csv
import io
import re

from m3.base.model import Overview
from m3.formats.record import Reading

_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")
_NUMBER = re.compile(r"[+-]?\d+([.,]\d+)?")


def to_csv(reading: Reading, overview: Overview) -> str:
    topic_of = {post_id: topic for topic in overview.topics for post_id in topic.post_ids}
    subtopic_of = {
        post_id: subtopic.label
        for topic in overview.topics
        for subtopic in topic.subtopics
        for post_id in subtopic.post_ids
    }
    own = reading.column_names()
    added = [_unused(name, own) for name in ("topic", "subtopic", "topic_id")]
    output = io.StringIO()
    writer = csv.writer(output)
    writer.writerow(map(inert, own + added))
    for record in reading.records:
        row = [record.cells.get(name, "") for name in own]
        topic = None if record.text is None else topic_of.get(record.id)
        row += (topic.label, subtopic_of.get(record.id, ""), topic.id) if topic else ("", "", "")
        writer.writerow(map(inert, row))
    return output.getvalue()


def inert(cell: str) -> str:
    """A spreadsheet takes a cell that begins with an apostrophe as text."""
    return f"'{cell}" if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell


def _unused(name: str, taken: list[str]) -> str:
    while name in map(str.casefold, taken):
        name = f"m3_{name}"
    return name
