"""What a cell holds."""

import json
import re
from collections.abc import Iterator, Mapping
from datetime import date

import regex

# What spreadsheets, R, pandas, databases and Reddit write where there is no value.
_NO_VALUE = frozenset(
    {"", "NA", "N/A", "NaN", "nan", "NULL", "null", "\\N", "#N/A", "#NAME?", "#REF!", "#VALUE!"}
    | {"[removed]", "[deleted]"}
)
URL = re.compile(r"""https?://[^\s"'<>]*[^\s"'<>,;\]]""")
_NOT_WRITING = re.compile(
    r"""[\[{]\s*["'{\[].*[\]}]|\w{3} \w{3} \d\d \d\d:.{6}\+0000 \d{4}|[^\s@]+@\S+"""
    r"|\d[\d\s:/.,T+-]*(?i:[AP]M ?)?(Z|UTC|GMT[+\d-]*)?",
    re.DOTALL,
)
# Scripts without spaces have a word in every two letters or so.
_WORD = regex.compile(r"[\p{Han}\p{Hira}\p{Kana}\p{Thai}]{1,2}|\p{L}\S*")


def cell_text(value: object) -> str:
    match value:
        case str():
            return value
        case None:
            return ""
        case float() if value.is_integer():
            return str(int(value))
        case bool() | list() | dict():
            return json.dumps(value, ensure_ascii=False, default=str)
        case date():
            return value.isoformat()
        case bytes():
            return value.decode(errors="replace")
    return str(value)


def flattened(item: Mapping[str, object], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in item.items():
        if isinstance(value, dict):
            yield from flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, cell_text(value)


def has_value(cell: str) -> bool:
    return cell.strip() not in _NO_VALUE


def count_words(cell: str) -> int:
    """None are in a number, a date, an address or a list of JSON."""
    if not has_value(cell) or _NOT_WRITING.fullmatch(cell.strip()[:500]):
        return 0
    return len(_WORD.findall(URL.sub("", cell[:2000])))
