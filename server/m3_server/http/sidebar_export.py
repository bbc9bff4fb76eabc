"""The sidebar's current topics as a file."""

import json
from dataclasses import asdict
from typing import TYPE_CHECKING

import msgspec

from m3.base.model import Article, Overview, Topic
from m3.formats.record import Reading, Record
from m3.formats.write.writing import render
from m3_server.http.contract import ExportedPost, ExportedRow, ExportRequest

if TYPE_CHECKING:
    from m3.organizer import Organizer

MEDIA_TYPES = {"json": "application/json", "csv": "text/csv", "html": "text/html"}


def exported(asked: ExportRequest, organizer: "Organizer") -> bytes:
    posts = {post.id: post for post in asked.posts}
    ungrouped = dict(posts)
    topics = []
    for row in asked.topics:
        if topic := _topic(row, ungrouped):
            loose = {post_id: posts[post_id] for post_id in topic.post_ids}
            topic.subtopics.extend(filter(None, (_topic(story, loose) for story in row.subtopics)))
            topics.append(topic)
    if asked.format == "json":
        # Unlike the owner of a file, the reader of a feed has nothing to look the ids up in.
        document = {
            "topics": list(map(_plain, topics)),
            "ungrouped": list(ungrouped),
            "posts": [msgspec.structs.asdict(post) for post in posts.values()],
        }
        return json.dumps(document, indent=2).encode()
    reading = Reading([_record(post) for post in posts.values()])
    overview = Overview(topics, list(ungrouped))
    return render(asked.format, reading, overview, organizer, "Topics in your timeline")


def _topic(row: ExportedRow, unplaced: dict[str, ExportedPost]) -> Topic | None:
    """Takes its posts out of `unplaced`. It may name some that the sidebar has since forgotten."""
    members = [post_id for post_id in row.post_ids if unplaced.pop(post_id, None)]
    article = Article(**msgspec.structs.asdict(row.wikipedia)) if row.wikipedia else None
    return Topic(row.id, row.label, members, article, headline=row.headline) if members else None


def _plain(topic: Topic) -> dict[str, object]:
    return {
        "id": topic.id,
        "label": topic.label,
        "post_ids": topic.post_ids,
        "headline": topic.headline,
        "wikipedia": topic.wikipedia and asdict(topic.wikipedia),
        "subtopics": list(map(_plain, topic.subtopics)),
    }


def _record(post: ExportedPost) -> Record:
    record = Record(
        post.text,
        post.id,
        author=post.author or "",
        context=post.context or "",
        created_at=post.created_at or "",
        url=post.url or "",
        links=tuple(post.links),
        reply_to=post.reply_to or "",
    )
    # A post that is only a card or a quote has no other words to show.
    record.cells = record.standard_cells() | {"text": post.text or record.context}
    return record
