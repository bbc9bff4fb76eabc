"""One HTML file that needs nothing else: the posts as data, and a script that draws them."""

import base64
import hashlib
import html
import json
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
TYPICAL_POSTS = 3


def to_html(reading: Reading, overview: Overview, resources: Resources, title: str) -> str:
    data = _data(reading, overview, resources)
    script = _asset("charts.js") + _asset("report.js")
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


def _data(reading: Reading, overview: Overview, resources: Resources) -> dict[str, object]:
    records = reading.post_records
    place = {record.id: number for number, record in enumerate(records)}
    times, date_caveat = parse_dates([record.created_at for record in records])
    mapped = overview.topics[: topic_map.MOST_TOPICS]
    centres, central_posts = [], {}
    for topic in mapped:
        sample = _sample([records[place[post_id]] for post_id in topic.post_ids])
        centre, central_posts[topic.id] = _centre(sample, resources)
        centres.append(centre)
    bubbles = topic_map.lay_out(mapped, np.array(centres)) if mapped else []
    return {
        "posts": [
            [record.text or record.context, record.author, time, _web_address(record.url)]
            for record, time in zip(records, times, strict=True)
        ],
        "topics": [_topic(t, place, central_posts.get(t.id, ())) for t in overview.topics],
        "map": {
            "width": topic_map.WIDTH,
            "height": topic_map.HEIGHT,
            "bubbles": list(map(asdict, bubbles)),
        },
        "notes": list(filter(None, [reading.describe_skipped(), date_caveat])),
    }


def _sample(records: Sequence[Record]) -> list[Record]:
    distinct = list({record.text: record for record in records}.values())
    return distinct[:: -(-len(distinct) // SAMPLED_POSTS)]


def _centre(sample: Sequence[Record], resources: Resources) -> tuple[Vectors, list[str]]:
    """What the posts have in common, and their ids from the most typical to the least."""
    texts = [clean(record.text or "", record.context or None) for record in sample]
    vectors = np.array(resources.analyse(sentence_vectors, texts))
    centre = vectors.mean(axis=0)
    return centre, [sample[row].id for row in np.argsort(-vectors @ centre)]


def _topic(topic: Topic, place: Mapping[str, int], central: Sequence[str] = ()) -> object:
    typical = list(dict.fromkeys(filter(None, [topic.typical_post_id, *central])))
    article = topic.wikipedia
    return {
        "label": topic.label,
        "posts": [place[post_id] for post_id in topic.post_ids],
        "typical": [place[post_id] for post_id in typical[:TYPICAL_POSTS]],
        "otherLabels": topic.other_labels,
        "wikipedia": article and asdict(article) | {"url": _web_address(article.url)},
        "subtopics": [_topic(subtopic, place) for subtopic in topic.subtopics],
    }


def _web_address(url: str) -> str:
    return url if url.startswith(("https://", "http://")) else ""
