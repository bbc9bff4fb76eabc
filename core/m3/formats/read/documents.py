"""JSON, JSON Lines, and the JavaScript that wraps JSON in an X archive."""

import json
import re
from collections.abc import Iterator
from itertools import chain
from typing import TextIO

from m3.base.errors import InputError
from m3.formats.read.columns import find_roles
from m3.formats.read.markup import readable
from m3.formats.read.rows import cell_text, note_choice_of_text, record_from_cells
from m3.formats.read.sites import Item, name_x_authors, reason_to_skip, site_record
from m3.formats.record import Options, Reading, Record

_ARCHIVE_PREFIX = re.compile(r"\s*(?:window\.YTD|Grailbird\.data)\.(\w+)[\w.]*\s*=\s*")
_JSON_START = re.compile(r'\s*(\[\s*)*(\{\s*["}]|\[\s*("[^\n]*"\s*[,\]]|\]\s*\Z))')
_NEXT_VALUE = re.compile(r"[^\s;\ufeff]")
_BARE_ADDRESS = re.compile(r"https?://\S+")
_LISTS_OF_POSTS = (
    *("orderedItems", "feed", "statuses", "tweets", "posts", "data", "records"),
    *("items", "results", "rows", "entries", "messages"),
)
_DECODER = json.JSONDecoder(strict=False)


def looks_like_json(start: str) -> bool:
    return bool(_JSON_START.match(start) or _ARCHIVE_PREFIX.match(start))


def read_json(start: str, rest: TextIO, options: Options, reading: Reading) -> Iterator[Record]:
    """`start` is the text already taken from the stream, in whole lines."""
    try:
        for document in _documents(start, rest):
            for item in _items(document, options):
                if record := _record(item, options, reading):
                    yield record
    except RecursionError:
        raise InputError("its JSON is nested too deeply.") from None


def _documents(start: str, rest: TextIO) -> Iterator[object]:
    if prefix := _ARCHIVE_PREFIX.match(start):
        if prefix[1].startswith("direct_message"):
            raise InputError("it holds direct messages, which M3 never reads.")
        yield from _values(start + rest.read(), prefix.end())
        return
    lines = start.removesuffix("\n").split("\n")
    try:
        _DECODER.decode(next(filter(str.strip, lines), "0"))
    except ValueError:
        yield from _values(start + rest.read())
    else:  # JSON Lines can be far larger than the posts in it, so it is never held whole.
        for above, line in enumerate(chain(lines, rest)):
            yield from _values(line.rstrip(), lines_above=above)


def _values(text: str, position: int = 0, lines_above: int = 0) -> Iterator[object]:
    """Pages of an API are often saved one after another in a file."""
    while found := _NEXT_VALUE.search(text, position):
        try:
            value, position = _DECODER.raw_decode(text, found.start())
        except json.JSONDecodeError as error:
            place = f"line {lines_above + error.lineno}, column {error.colno}"
            raise InputError(f"it is not valid JSON at {place}: {error.msg}.") from None
        except ValueError:
            raise InputError("it holds a number with thousands of digits.") from None
        yield value


def _items(document: object, options: Options) -> Iterator[object]:
    if isinstance(document, list):
        for element in document:
            if isinstance(element, list) and element and not isinstance(element[0], dict | list):
                raise InputError("its rows are lists. Save them as objects with named fields.")
            yield from _items(element, options)
    elif isinstance(document, dict) and (contents := _contents(document, options)) is not None:
        name_x_authors(document)
        yield from _items(contents, options)
    else:
        yield document


def _contents(document: Item, options: Options) -> object:
    """What a page or wrapper holds. None if the document is itself a post."""
    text = document.get(find_roles(tuple(document), options.text_column).get("text", ""))
    lists = [value for key, value in document.items() if key in _LISTS_OF_POSTS]
    lists = [value for value in lists if isinstance(value, list)]
    if isinstance(text, str):
        if document.keys() == {"error", "message"}:
            raise InputError("it holds an API's error, not posts.")
        # Beside a list of posts, the text is only their title.
        return _with_posts(lists, options) or None
    if reason_to_skip(document) or site_record(document):
        return None
    if lists:
        return _with_posts(lists, options) or lists[0]
    if isinstance(text, list) or (isinstance(text, dict) and "0" in text):
        return _rows_of_columns(document, len(text))
    if isinstance(document.get("data"), dict):
        return document["data"]
    if "errors" in document:
        raise InputError("it holds an API's error, not posts.")
    lists = [value for value in document.values() if isinstance(value, list)]
    return lists[0] if len(document) == len(lists) == 1 else _with_posts(lists, options) or None


def _with_posts(lists: list[list[object]], options: Options) -> list[list[object]]:
    return [items for items in lists if items and _has_text(items[0], options)]


def _has_text(item: object, options: Options) -> bool:
    return isinstance(item, dict) and (
        "text" in find_roles(tuple(item), options.text_column) or site_record(item) is not None
    )


def _rows_of_columns(columns: Item, length: int) -> list[Item]:
    """pandas writes a table column by column."""
    if not all(isinstance(c, list | dict) and len(c) == length for c in columns.values()):
        raise InputError("a text in it is a list, not a string.")
    values = {name: [*c.values()] if isinstance(c, dict) else c for name, c in columns.items()}
    return [dict(zip(values, row, strict=True)) for row in zip(*values.values(), strict=True)]


def _record(item: object, options: Options, reading: Reading) -> Record | None:
    if isinstance(item, str) and not _BARE_ADDRESS.fullmatch(item):
        return Record(readable(item.strip()) or None, cells={"text": item})
    if not isinstance(item, dict):
        reading.skipped["with only an address" if isinstance(item, str) else "with no text"] += 1
        return None
    if reason := reason_to_skip(item):
        reading.skipped[reason] += 1
        return None
    if not options.text_column and (record := site_record(item)):
        own = {k: cell_text(v) for k, v in item.items() if isinstance(v, str | int | float)}
        record.cells = (standard := record.standard_cells()) | own | standard
        return record
    cells = dict(_flattened(item))
    if not reading.records:
        note_choice_of_text(tuple(cells), options, reading)
    return record_from_cells(cells, options)


def _flattened(item: Item, prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in item.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, cell_text(value)
