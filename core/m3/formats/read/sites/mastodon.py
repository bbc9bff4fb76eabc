"""Mastodon's archive, which is in ActivityPub's words, and its API."""

import re
from dataclasses import replace

from m3.formats.read.markup import from_html, links_in
from m3.formats.read.sites.items import Item, Outcome, item_at, items_at, joined, text_at, texts_of
from m3.formats.record import Record

FILES = r"outbox\.json"
_HANDLE_IN_ADDRESS = re.compile(r"/@([^/]+)/")


def read_activity(item: Item) -> Outcome:
    if "actor" in item and "object" in item:
        if item.get("type") == "Announce" or "content" not in item_at(item, "object"):
            return "with only the address of a boosted post"
        return replace(_note(item["object"]), origin="own")
    return _note(item) if "attributedTo" in item else None


def read_status(status: Item) -> Outcome:
    if "content" not in status or not isinstance(status.get("account"), dict):
        return None
    shown = item_at(status, "reblog") or status
    content = text_at(shown, "content")
    return Record(
        joined(text_at(shown, "spoiler_text"), from_html(content)),
        text_at(status, "id"),
        author=text_at(shown, "account", "acct"),
        context=joined(
            text_at(shown, "card", "title"),
            text_at(shown, "card", "description"),
            from_html(text_at(shown, "quote", "quoted_status", "content")),
            *texts_of(items_at(shown, "media_attachments"), "description"),
            *texts_of(items_at(shown, "poll", "options"), "title"),
        ),
        created_at=text_at(status, "created_at"),
        url=text_at(shown, "url"),
        links=links_in(content) or tuple(texts_of([shown], "card", "url")),
        reply_to=text_at(shown, "in_reply_to_id"),
    )


def _note(note: Item) -> Record:
    content, url = text_at(note, "content"), text_at(note, "url")
    # A newer account's id ends in a number. Its posts' addresses still have its name.
    handle = _HANDLE_IN_ADDRESS.search(url)
    named = [*items_at(note, "attachment"), *items_at(note, "oneOf"), *items_at(note, "anyOf")]
    return Record(
        joined(text_at(note, "summary"), from_html(content)),
        text_at(note, "id"),
        author=handle[1] if handle else text_at(note, "attributedTo").rpartition("/")[2],
        context=joined(*texts_of(named, "name")),
        created_at=text_at(note, "published"),
        url=url,
        links=links_in(content),
        reply_to=text_at(note, "inReplyTo"),
    )
