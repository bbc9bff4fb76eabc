"""Reddit's listings, and the tables of its account export."""

import re
from collections.abc import Sequence

from m3.formats.read.cells import has_value
from m3.formats.read.markup import without_entities
from m3.formats.read.sites.items import Item, Outcome, items_at, joined, text_at, texts_of
from m3.formats.record import Reading, Record

FILES = r"(posts|comments)\.csv"
_KIND_IN_ID = re.compile(r"^t[13]_")


def read_thing(thing: Item) -> Outcome:
    if "children" in thing and "parent_id" in thing and "count" in thing:
        return "standing for comments that were not fetched"
    if "created_utc" not in thing or "subreddit" not in thing:
        return None
    if "selftext" not in thing and "body" not in thing:  # Someone's table, with names of its own.
        return None
    originals = items_at(thing, "crosspost_parent_list")
    parts = (text_at(thing, name) for name in ("title", "selftext", "body"))
    author = text_at(thing, "author")
    record = Record(
        without_entities(joined(*filter(has_value, parts))) or None,
        text_at(thing, "id"),
        author=author if has_value(author) else "",
        context=without_entities(
            joined(text_at(thing, "link_title"), *texts_of(originals, "selftext"))
        ),
        created_at=text_at(thing, "created_utc"),
        url=text_at(thing, "permalink"),
        links=tuple(texts_of([thing], "url")),
        reply_to=text_at(thing, "parent_id"),
    )
    _mend(record)
    return record


def mend_rows(records: Sequence[Record], _reading: Reading) -> None:
    for record in records:
        if "subreddit" in record.cells:
            _mend(record)
            if "ip" in record.cells:  # Only an account's owner is given that.
                record.origin = "own"


def _mend(record: Record) -> None:
    record.reply_to = _KIND_IN_ID.sub("", record.reply_to)
    # A post that shares no address has its own in that place.
    record.links = tuple(url for url in record.links if not record.url or record.url not in url)
    if record.url.startswith("/"):
        record.url = f"https://www.reddit.com{record.url}"
