"""One HTML file that needs nothing else: the posts as data, and a script that draws them."""

import base64
import hashlib
import html
import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from importlib.resources import files
from string import Template

import numpy as np

from m3.auto.reading.sentences import Vectors, sentence_vectors
from m3.base.model import Overview, Topic
from m3.base.resources import Resources
from m3.formats.record import Reading, Record
from m3.formats.report import topic_map
from m3.formats.report.dates import parse_dates
from m3.text.cleaning import clean

SAMPLED_POSTS = 16
STUDIED_STORIES = 30
"""The briefing has ten, and others move up as a reader merges those."""
_MODULES = (
    "elements",
    "search",
    "calendar",
    "topics",
    "posts",
    "charts",
    "briefing",
    "editing",
    "views",
    "report",
)
_IMPORT = re.compile(r"^import [^;]*;\n", re.MULTILINE)


def to_html(reading: Reading, overview: Overview, resources: Resources, title: str) -> str:
    data = _data(reading, overview, resources)
    script = _script()
    return Template(_asset("page.html")).substitute(
        title=html.escape(title),
        style=_asset("report.css"),
        # Without "<", no post can end the element that holds it.
        data=json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _asset(name: str) -> str:
    return files("m3.formats.report").joinpath("page", name).read_text("utf-8")


def _script() -> str:
    """The modules as one, since a page that is one file can import nothing."""
    return "".join(_IMPORT.sub("", _asset(f"{name}.js")) for name in _MODULES)


def _data(reading: Reading, overview: Overview, resources: Resources) -> dict[str, object]:
    records = reading.post_records
    place = {record.id: number for number, record in enumerate(records)}
    times, date_caveat = parse_dates([record.created_at for record in records])
    original = {post_id: place[copies[0]] for copies in overview.copies for post_id in copies}
    topics = sorted(overview.topics, key=lambda topic: -len(topic.post_ids))
    mapped = topics[: topic_map.MOST_TOPICS]
    stories = _stories(topics)
    stories.sort(key=lambda story: -len({original.get(p, place[p]) for p in story.post_ids}))
    centres, central_posts = {}, {}
    for topic in {topic.id: topic for topic in mapped + stories[:STUDIED_STORIES]}.values():
        sample = _sample([records[place[post_id]] for post_id in topic.post_ids])
        centres[topic.id], central_posts[topic.id] = _centre(sample, resources)
    maps = topic_map.lay_out(mapped, np.array([centres[topic.id] for topic in mapped]))
    return {
        "posts": [
            [r.text, r.context, r.author, time, _web_address(r.url), r.origin, original.get(r.id)]
            for r, time in zip(records, times, strict=True)
        ],
        "topics": [_topic(topic, place, central_posts) for topic in topics],
        "maps": list(map(asdict, maps)),
        "notes": list(filter(None, [reading.describe_skipped(), date_caveat])),
        "readingNotes": reading.notes,
    }


def _stories(topics: Sequence[Topic]) -> list[Topic]:
    """Those that `storiesIn` in topics.js gives the briefing."""
    told = (topic for topic in topics if topic.subtopics or topic.kind == "story")
    return [story for topic in told for story in topic.subtopics or [topic]] or [*topics]


def _sample(records: Sequence[Record]) -> list[Record]:
    distinct = list({record.text: record for record in records}.values())
    return distinct[:: -(-len(distinct) // SAMPLED_POSTS)]


def _centre(sample: Sequence[Record], resources: Resources) -> tuple[Vectors, list[str]]:
    """What the posts have in common, and their ids from the most typical to the least."""
    texts = [clean(record.text or "", record.context or None) for record in sample]
    vectors = np.array(sentence_vectors(resources, texts))
    centre = vectors.mean(axis=0)
    return centre, [sample[row].id for row in np.argsort(-vectors @ centre)]


def _topic(topic: Topic, place: Mapping[str, int], central: Mapping[str, list[str]]) -> object:
    typical = dict.fromkeys(filter(None, [topic.typical_post_id, *central.get(topic.id, ())]))
    article = topic.wikipedia
    return {
        "label": topic.label,
        "headline": topic.headline,
        "kind": topic.kind,
        "posts": [place[post_id] for post_id in topic.post_ids],
        "typical": [place[post_id] for post_id in typical],
        "otherLabels": topic.other_labels,
        "wikipedia": article and asdict(article) | {"url": _web_address(article.url)},
        "subtopics": [_topic(subtopic, place, central) for subtopic in topic.subtopics],
    }


def _web_address(url: str) -> str:
    return url if url.startswith(("https://", "http://")) else ""
