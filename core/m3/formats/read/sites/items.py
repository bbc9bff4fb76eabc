"""Looking into a site's JSON, where any field may be missing or of another kind."""

from collections.abc import Iterable
from typing import Any

from m3.formats.read.cells import cell_text
from m3.formats.record import Record

Item = dict[str, Any]
Outcome = Record | str | None
"""A post, the reason why the item is none, or None if it is not in this site's shape."""


def value_at(value: object, *path: str) -> object:
    for key in path:
        if not isinstance(value, dict) or key not in value:
            return None
        value = value[key]
    return value


def text_at(value: object, *path: str) -> str:
    found = value_at(value, *path)
    return "" if found is None else cell_text(found)


def item_at(value: object, *path: str) -> Item:
    found = value_at(value, *path)
    return found if isinstance(found, dict) else {}


def items_at(value: object, *path: str) -> list[Item]:
    found = value_at(value, *path)
    return [item for item in found if isinstance(item, dict)] if isinstance(found, list) else []


def texts_of(items: Iterable[Item], *path: str) -> list[str]:
    return [text for item in items if (text := text_at(item, *path))]


def joined(*parts: str) -> str:
    return "\n".join(dict.fromkeys(filter(None, parts)))
