"""The sidebar's current topics as a file."""

import json
from collections import Counter
from typing import TYPE_CHECKING, Any

import msgspec

from m3.base.model import Overview, Topic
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
        if topic := _filled(row, ungrouped):
            loose = {post_id: posts[post_id] for post_id in topic["post_ids"]}
            topic["subtopics"] += filter(None, (_filled(story, loose) for story in row.subtopics))
            topics.append(topic)
    if asked.format == "json":
        # Unlike the owner of a file, the reader of a feed has nothing to look the ids up in.
        document = {
            "topics": topics,
            "ungrouped": list(ungrouped),
            "posts": [msgspec.structs.asdict(post) for post in posts.values()],
        }
        return json.dumps(document, indent=2).encode()
    skipped = {"muted or folded": asked.left_out.muted, "hidden as read": asked.left_out.read}
    reading = Reading([_record(post) for post in posts.values()], +Counter(skipped))
    present = ([post_id for post_id in ids if post_id in posts] for ids in asked.copies)
    copies = [ids for ids in present if len(ids) > 1]
    overview = Overview(msgspec.convert(topics, list[Topic]), list(ungrouped), copies)
    return render(asked.format, reading, overview, organizer, "Topics in your timeline")


def _filled(row: ExportedRow, unplaced: dict[str, ExportedPost]) -> dict[str, Any] | None:
    """Takes its posts out of `unplaced`. It may name some that the sidebar has since forgotten."""
    members = [post_id for post_id in row.post_ids if unplaced.pop(post_id, None)]
    return {**msgspec.to_builtins(row), "post_ids": members, "subtopics": []} if members else None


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
