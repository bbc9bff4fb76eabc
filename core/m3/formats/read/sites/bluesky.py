"""Bluesky's API, and the repository (.car) that it exports for an account."""

from collections.abc import Iterator
from typing import IO, Any

from m3.base.errors import InputError
from m3.formats.read.sites.items import Item, Outcome, item_at, items_at, joined, text_at, texts_of
from m3.formats.record import Options, Reading, Record

_POSTS = "app.bsky.feed.post"
_ONLY_ADDRESSES = ("app.bsky.feed.like", "app.bsky.feed.repost")


def read_view(item: Item) -> Outcome:
    view = item_at(item, "post") or item
    post = item_at(view, "record") or item_at(view, "value")
    return _post_record(post, view) if isinstance(post.get("text"), str) else None


def read_repository(file: IO[bytes], _options: Options, reading: Reading) -> Iterator[Record]:
    import libipld

    try:
        header, blocks = libipld.decode_car(file.read())
        account = blocks[header["roots"][0]]["did"]
        entries = sorted(_entries(blocks), key=lambda entry: entry[0])
    except (ValueError, LookupError, TypeError, RecursionError):
        raise InputError("it is damaged or cut short, or is no Bluesky repository.") from None
    for key, post in entries:
        collection = key.partition("/")[0]
        if collection == _POSTS:
            record = _post_record(post, {"uri": f"at://{account}/{key}"})
            record.origin = "own"
            record.cells = record.standard_cells()
            yield record
        elif collection in _ONLY_ADDRESSES:
            reading.skipped["with only the address of a liked or reposted post"] += 1


def _entries(blocks: dict[bytes, Any]) -> Iterator[tuple[str, Item]]:
    """A node of the repository's tree spells each key as a change to the one before it."""
    for node in blocks.values():
        key = b""
        for entry in items_at(node, "e") if "$type" not in node else ():
            key = key[: entry["p"]] + entry["k"]
            yield key.decode(), dict(blocks[entry["v"]])


def _post_record(post: Item, view: Item) -> Record:
    uri = text_at(view, "uri")
    account, _, key = uri.removeprefix("at://").partition(f"/{_POSTS}/")
    embed = item_at(view, "embed") or item_at(post, "embed")
    media = item_at(embed, "media") or embed
    features = [item for facet in items_at(post, "facets") for item in items_at(facet, "features")]
    return Record(
        text_at(post, "text"),
        uri,
        author=text_at(view, "author", "handle"),
        context=joined(
            text_at(media, "external", "title"),
            text_at(media, "external", "description"),
            text_at(embed, "record", "value", "text"),
            text_at(embed, "record", "record", "value", "text"),
            *texts_of([media, *items_at(media, "images")], "alt"),
        ),
        created_at=text_at(post, "createdAt"),
        url=f"https://bsky.app/profile/{account}/post/{key}" if key else "",
        links=tuple(dict.fromkeys(texts_of([*features, item_at(media, "external")], "uri"))),
        reply_to=text_at(post, "reply", "parent", "uri"),
    )
