"""Facebook, Instagram and Threads: "Download your information", and what their pages fetch."""

from contextlib import suppress
from unicodedata import normalize

from m3.formats.read.sites.items import Item, Outcome, item_at, items_at, joined, text_at, texts_of
from m3.formats.record import Record

FILES = r"(your_posts\w*|posts_\d+|threads_and_replies)\.json"
_FACEBOOK_FIELDS = {"timestamp", "title", "data", "attachments", "tags"}
_FACEBOOK_PARTS = {"post", "comment", "update_timestamp", "backdated_timestamp"}


def read_facebook(entry: Item) -> Outcome:
    """Its `title` is Facebook's own sentence: so-and-so shared a link."""
    if "timestamp" not in entry or not ("data" in entry or "attachments" in entry):
        return None
    parts = items_at(entry, "data")
    if entry.keys() - _FACEBOOK_FIELDS or any(part.keys() - _FACEBOOK_PARTS for part in parts):
        return None
    attached = [
        item for group in items_at(entry, "attachments") for item in items_at(group, "data")
    ]
    written = [*texts_of(parts, "post"), *texts_of(parts, "comment", "comment")]
    captions = texts_of(attached, "media", "description")
    context = [*captions, *texts_of(attached, "external_context", "name")]
    text = written or captions
    return Record(
        _decoded(joined(*text)) or None,
        context=_decoded(joined(*(part for part in context if part not in text))),
        created_at=text_at(entry, "timestamp"),
        links=tuple(texts_of(attached, "external_context", "url")),
        origin="own",
    )


def read_threads(entry: Item) -> Outcome:
    """Also Instagram's. A post with one picture, or with none, has its text on the picture."""
    places = [entry, *items_at(entry, "media")]
    times = texts_of(places, "creation_timestamp")
    if not times or not any("uri" in place for place in places):
        return None
    text = next(iter(texts_of(places, "title")), "")
    return Record(_decoded(text) or None, created_at=times[0], origin="own")


def read_captured(post: Item) -> Outcome:
    if "taken_at" not in post or "code" not in post or "pk" not in post:
        return None
    threads = item_at(post, "text_post_app_info")
    site = "threads.com/t" if threads else "instagram.com/p"
    return Record(
        text_at(post, "caption", "text") or None,
        text_at(post, "pk"),
        author=text_at(post, "user", "username"),
        context=text_at(threads, "link_preview_attachment", "title"),
        created_at=text_at(post, "taken_at"),
        url=f"https://www.{site}/{text_at(post, 'code')}",
        links=tuple(texts_of([threads], "link_preview_attachment", "url")),
    )


def _decoded(text: str) -> str:
    """Meta writes each byte of UTF-8 as a character. A tool may have mended that already."""
    with suppress(UnicodeError):
        text = normalize("NFC", text).encode("latin-1").decode()
    return text.strip()
