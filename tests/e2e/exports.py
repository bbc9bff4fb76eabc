"""An export against the sidebar that it came from, in either browser."""

import csv
import io
import json

from e2e.posts import with_stories
from e2e.tab import COUNTS

CHOICES = ("JSON", "CSV", "HTML report")
LONG = "Sourdough bread takes time. " * 200 + "The end."
CARD = "A guide to sourdough bread"
POSTS = [{"id": "901", "text": LONG}, {"id": "902", "text": "", "card": CARD}, *with_stories()]
OUTLINE = f"""() => [...document.querySelectorAll(".topics > ul > .topic")]
    .map((topic) => ({COUNTS})([...topic.querySelectorAll(".title")]))"""


def assert_matches(files, outline):
    """`outline` has, for each topic in the sidebar, its row and then those of its stories."""
    topics = json.loads(files["topics.json"])["topics"]
    exported = [[topic, *topic["subtopics"]] for topic in topics]
    assert [[[t["label"], len(t["post_ids"])] for t in rows] for rows in exported] == outline
    assert any(topic["subtopics"] for topic in topics)

    table = list(csv.DictReader(io.StringIO(files["topics.csv"].removeprefix("\ufeff"))))
    for (label, size), *stories in outline:
        own = [row["subtopic"] for row in table if row["topic"] == label]
        assert len(own) == size
        assert [[story, own.count(story)] for story, _ in stories] == stories
    assert {LONG, CARD} <= {row["text"] for row in table}
    assert all(row["url"] for row in table)

    articles = [topic["wikipedia"] for topic in topics if topic["wikipedia"]]
    labels = [label for rows in outline for label, _ in rows]
    for words in (articles[0]["summary"], *labels, LONG, CARD):
        assert words in files["topics.html"]
