"""Posts as X, Mastodon and Bluesky write them in their archives and APIs."""

from datetime import UTC, datetime
from typing import Any

from m3.formats.read.markup import from_html, without_entities
from m3.formats.read.rows import cell_text
from m3.formats.record import Record

Item = dict[str, Any]

_X_EPOCH_MS = 1_288_834_974_657
_FIRST_TIMED_X_ID = 30_000_000_000


def reason_to_skip(item: Item) -> str | None:
    if _is_direct_message(item):
        return "in direct messages"
    if "actor" in item and "object" in item and item.get("type") != "Create":
        return "with only the address of a boosted post"
    return None


def site_record(item: Item) -> Record | None:
    """None for an item that is in no site's shape."""
    if _is(item, dict, "tweet"):
        return _x_post(item["tweet"])
    if _is(item, str, "like", "tweetId"):
        return _x_like(item["like"])
    if ("id_str" in item or "edit_history_tweet_ids" in item) and _x_text(item):
        return _x_post(item)
    if "actor" in item and _is(item, dict, "object"):
        return _activity_note(item["object"])
    if "attributedTo" in item:
        return _activity_note(item)
    if "content" in item and _is(item, dict, "account"):
        return _mastodon_status(item)
    post = item["post"] if _is(item, dict, "post") else item
    if _is(post, str, "record", "text") or _is(post, str, "value", "text"):
        return _bluesky_post(post)
    return None


def name_x_authors(page: Item) -> None:
    """Version 2 of X's API lists the users beside the posts."""
    if _is(page, list, "includes", "users") and _is(page, list, "data"):
        users = {_text(user, "id"): user for user in page["includes"]["users"]}
        for post in page["data"]:
            if user := users.get(_text(post, "author_id")):
                post.setdefault("author", user)


def _is_direct_message(item: Item) -> bool:
    if "actor" in item or "attributedTo" in item:
        audience = cell_text([item.get("to"), item.get("cc")])
        return "to" in item and "Public" not in audience and "/followers" not in audience
    return (
        item.get("visibility") == "direct"
        or not item.keys().isdisjoint(("dmConversation", "dm_conversation_id", "message_create"))
        or item.get("event_type") == "MessageCreate"
        or _text(item, "$type").startswith("chat.bsky.")
    )


def _x_post(post: Item) -> Record:
    text = _x_text(post)
    if _is(post, dict, "retweeted_status"):  # The repost's own text is cut short.
        original = post["retweeted_status"]
        text = f"RT @{_text(original, 'user', 'screen_name')}: {_x_text(original)}"
    post_id = _text(post, "id_str") or _text(post, "id")
    return Record(
        text,
        post_id,
        author=_text(post, "user", "screen_name")
        or _text(post, "author", "username")
        or _text(post, "username"),
        context=_x_text(post.get("quoted_status")),
        created_at=_text(post, "created_at") or _x_time(post_id),
        url=f"https://x.com/i/status/{post_id}",
    )


def _x_like(like: Item) -> Record:
    return _x_post({"id": like["tweetId"], "text": like.get("fullText")})


def _x_text(post: object) -> str:
    return without_entities(
        _text(post, "note_tweet", "text")
        or _text(post, "extended_tweet", "full_text")
        or _text(post, "full_text")
        or _text(post, "text")
    )


def _x_time(post_id: str) -> str:
    """Since late 2010 an id has held the time of its post."""
    if not (post_id.isdecimal() and len(post_id) < 20 and int(post_id) > _FIRST_TIMED_X_ID):
        return ""
    return datetime.fromtimestamp(((int(post_id) >> 22) + _X_EPOCH_MS) // 1000, UTC).isoformat()


def _activity_note(note: Item) -> Record:
    return Record(
        _joined(_text(note, "summary"), from_html(_text(note, "content"))),
        _text(note, "id"),
        author=_text(note, "attributedTo").rpartition("/")[2],
        context=_joined(*_each(note.get("attachment"), "name")),
        created_at=_text(note, "published"),
        url=_text(note, "url"),
    )


def _mastodon_status(status: Item) -> Record:
    shown = status["reblog"] if _is(status, dict, "reblog") else status
    return Record(
        _joined(_text(shown, "spoiler_text"), from_html(_text(shown, "content"))),
        _text(status, "id"),
        author=_text(shown, "account", "acct"),
        context=_joined(
            _text(shown, "card", "title"),
            _text(shown, "card", "description"),
            from_html(_text(shown, "quote", "quoted_status", "content")),
            *_each(shown.get("media_attachments"), "description"),
        ),
        created_at=_text(status, "created_at"),
        url=_text(shown, "url"),
    )


def _bluesky_post(post: Item) -> Record:
    record = post["record"] if _is(post, dict, "record") else post["value"]
    uri = _text(post, "uri")
    account, _, key = uri.removeprefix("at://").partition("/app.bsky.feed.post/")
    return Record(
        record["text"],
        uri,
        author=_text(post, "author", "handle"),
        context=_bluesky_embed(post.get("embed") or record.get("embed")),
        created_at=_text(record, "createdAt"),
        url=f"https://bsky.app/profile/{account}/post/{key}" if key else "",
    )


def _bluesky_embed(embed: object) -> str:
    media = _at(embed, "media") or embed
    return _joined(
        _text(media, "external", "title"),
        _text(media, "external", "description"),
        _text(embed, "record", "value", "text"),
        _text(embed, "record", "record", "value", "text"),
        *_each(_at(media, "images"), "alt"),
    )


def _at(value: object, *path: str) -> object:
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _is(value: object, kind: type, *path: str) -> bool:
    return isinstance(_at(value, *path), kind)


def _text(value: object, *path: str) -> str:
    return cell_text(_at(value, *path))


def _each(items: object, key: str) -> list[str]:
    return [_text(item, key) for item in items] if isinstance(items, list) else []


def _joined(*parts: str) -> str:
    return "\n".join(filter(None, parts))
