"""The sidebar's current topics as a file."""

import json
from typing import TYPE_CHECKING

import msgspec

from m3.base.model import Overview, Topic
from m3.formats.record import Reading, Record
from m3.formats.write.writing import render
from m3_server.http.contract import ExportedPost, ExportRequest

if TYPE_CHECKING:
    from m3.organizer import Organizer

MEDIA_TYPES = {"json": "application/json", "csv": "text/csv", "html": "text/html"}


def exported(asked: ExportRequest, organizer: "Organizer") -> bytes:
    posts = {post.id: post for post in asked.posts}
    ungrouped = dict(posts)
    topics = []
    for topic in asked.topics:
        # A topic may still name posts that the sidebar has since forgotten.
        if members := [post_id for post_id in topic.post_ids if ungrouped.pop(post_id, None)]:
            topics.append(Topic(topic.id, topic.label, members))
    topics.sort(key=lambda topic: -len(topic.post_ids))
    if asked.format == "json":
        # Unlike the owner of a file, the reader of a feed has nothing to look the ids up in.
        document = {
            "topics": [{"id": t.id, "label": t.label, "post_ids": t.post_ids} for t in topics],
            "ungrouped": list(ungrouped),
            "posts": [msgspec.structs.asdict(post) for post in posts.values()],
        }
        return json.dumps(document, indent=2).encode()
    reading = Reading([_record(post) for post in posts.values()])
    overview = Overview(topics, list(ungrouped))
    return render(asked.format, reading, overview, organizer, "Topics in your timeline")


def _record(post: ExportedPost) -> Record:
    record = Record(
        post.text,
        post.id,
        author=post.author or "",
        context=post.context or "",
        created_at=post.created_at or "",
        url=post.url or "",
    )
    record.cells = record.standard_cells()
    return record
