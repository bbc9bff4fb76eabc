"""JSON, JSON Lines, and the JavaScript that wraps JSON in an X archive."""

import json
import re
from collections.abc import Iterator
from itertools import chain
from typing import TextIO

import regex

from m3.base.errors import InputError
from m3.formats.read.cells import URL, cell_text, flattened
from m3.formats.read.columns import find_roles
from m3.formats.read.markup import readable
from m3.formats.read.sites import messages, read_item
from m3.formats.read.sites.items import Item, Outcome, item_at
from m3.formats.read.sites.x import inline_includes
from m3.formats.read.table_rows import Row
from m3.formats.record import Options, Reading, Record

_ARCHIVE_PREFIX = re.compile(r"\s*(?:window\.YTD|Grailbird\.data)\.(\w+)[\w.]*\s*=\s*")
_JSON_START = re.compile(r'\s*(//.*\n\s*)*(\[\s*)*(\{\s*["}]|\[\s*("[^\n]*"\s*[,\]]|\]\s*\Z))')
_NEXT_VALUE = re.compile(r"[^\s;,\ufeff]")
_COMMENT = r"//[^\n]*+|/\*(?:[^*/]|\*(?!/)|/(?!\*))*+\*/"
_COMMENT_OR_LAST_COMMA = regex.compile(
    rf'"(?:[^"\\]++|\\.)*+"?(*SKIP)(*FAIL)|{_COMMENT}|,(?=(?:\s|{_COMMENT})*+[\]}}])', regex.DOTALL
)
_LISTS_OF_POSTS = (
    *("orderedItems", "feed", "statuses", "tweets", "posts", "data", "records"),
    *("items", "results", "rows", "entries", "messages", "children"),
)
_FIELDS_OF_ERRORS = {
    *("errors", "error", "error_description", "message", "title", "detail", "type", "status"),
    *("reason", "meta", "includes", "__twarc"),
}
_DECODER = json.JSONDecoder(strict=False)


def looks_like_json(start: str) -> bool:
    return bool(_JSON_START.match(start) or _ARCHIVE_PREFIX.match(start))


def read_json(start: str, rest: TextIO, options: Options, reading: Reading) -> Iterator[Record]:
    """`start` is the text already taken from the stream, in whole lines."""
    try:
        for document in _documents(start, rest):
            for outcome in _outcomes(document, options):
                if isinstance(outcome, Record):
                    yield outcome
                elif outcome:
                    reading.skipped[outcome] += 1
    except RecursionError:
        raise InputError("its JSON is nested too deeply.") from None


def _documents(start: str, rest: TextIO) -> Iterator[object]:
    if prefix := _ARCHIVE_PREFIX.match(start):
        if prefix[1].startswith("direct_message"):
            raise InputError(messages.REFUSAL)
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
            if (strict := _without_hand_edits(text)) != text:
                text = strict
                continue
            place = f"line {lines_above + error.lineno}, column {error.colno}"
            raise InputError(f"it is not valid JSON at {place}: {error.msg}.") from None
        except ValueError:
            raise InputError("it holds a number with thousands of digits.") from None
        yield value


def _without_hand_edits(text: str) -> str:
    """Comments and last commas become spaces, so that all else keeps its line and column."""
    return _COMMENT_OR_LAST_COMMA.sub(lambda edit: re.sub(".", " ", edit[0]), text)


def _outcomes(value: object, options: Options) -> Iterator[Outcome]:
    if isinstance(value, list):
        for element in value:
            if isinstance(element, list) and element and not isinstance(element[0], dict | list):
                raise InputError("its rows are lists. Save them as objects with named fields.")
            yield from _outcomes(element, options)
    elif isinstance(value, dict):
        yield from _outcomes_of_item(value, options)
    elif isinstance(value, str) and not URL.fullmatch(value):
        yield Record(readable(value.strip()) or None, cells={"text": value})
    else:
        yield "with only an address" if isinstance(value, str) else "with no text"


def _outcomes_of_item(item: Item, options: Options) -> Iterator[Outcome]:
    outcome = read_item(item)
    if isinstance(outcome, Record):
        yield _row(item) if options.text_column else _with_cells(outcome, item)
        # Reddit's comments, and Bluesky's threads, hold their replies.
        if replies := item_at(item, "replies", "data") or ("post" in item and item.get("replies")):
            yield from _outcomes(replies, options)
    elif outcome:
        yield outcome
    elif (contents := _contents(item, options)) is not None:
        if "includes" in item:
            inline_includes(item)
        yield from _outcomes(contents, options)
    elif _is_an_error(item):
        yield "holding an API's error"
    elif "result_count" not in item_at(item, "meta"):  # X's page without posts.
        yield _row(item)


def _is_an_error(item: Item) -> bool:
    says_so = (
        "errors" in item
        or "error" in item
        or ("detail" in item and isinstance(item.get("status"), int))
    )
    return says_so and item.keys() <= _FIELDS_OF_ERRORS


def _row(item: Item) -> Row:
    return Row(None, cells=dict(flattened(item)))


def _with_cells(record: Record, item: Item) -> Record:
    own = {k: cell_text(v) for k, v in item.items() if isinstance(v, str | int | float)}
    record.cells = (standard := record.standard_cells()) | own | standard
    return record


def _contents(document: Item, options: Options) -> object:
    """What a page or wrapper holds. None if the document is itself a post."""
    text = document.get(find_roles(tuple(document), options.text_column).get("text", ""))
    lists = [value for key, value in document.items() if key in _LISTS_OF_POSTS]
    lists = [value for value in lists if isinstance(value, list)]
    if isinstance(text, str):  # Beside a list of posts, the text is only their title.
        return _with_posts(lists, options) or None
    if lists:
        return _with_posts(lists, options) or lists[0]
    if isinstance(text, list) or (
        text and isinstance(text, dict) and all(map(str.isdecimal, text))
    ):
        return _rows_of_columns(document, len(text))
    if inner := item_at(document, "data") or item_at(document, "thread"):
        return inner if "data" in document or "post" in inner else None
    if "errors" in document:
        return None
    if len(document) > 1 and all(_has_text(value, options) for value in document.values()):
        return list(document.values())  # Posts under their ids.
    lists = [value for value in document.values() if isinstance(value, list)]
    return lists[0] if len(document) == len(lists) == 1 else _with_posts(lists, options) or None


def _with_posts(lists: list[list[object]], options: Options) -> list[list[object]]:
    return [items for items in lists if items and _has_text(items[0], options)]


def _has_text(item: object, options: Options) -> bool:
    return isinstance(item, dict) and (
        "text" in find_roles(tuple(item), options.text_column) or read_item(item) is not None
    )


def _rows_of_columns(columns: Item, length: int) -> list[Item]:
    """pandas writes a table column by column."""
    if not all(isinstance(c, list | dict) and len(c) == length for c in columns.values()):
        raise InputError("a text in it is a list, not a string.")
    values = {name: [*c.values()] if isinstance(c, dict) else c for name, c in columns.items()}
    return [dict(zip(values, row, strict=True)) for row in zip(*values.values(), strict=True)]
