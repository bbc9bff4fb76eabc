"""From named cells to a record, for tables and for JSON that is no site's."""

import json
from datetime import date

from m3.formats.read.columns import find_roles, rivals
from m3.formats.read.markup import readable
from m3.formats.record import Options, Reading, Record

# What spreadsheets, R, pandas and databases write in a cell that has no value.
_NO_VALUE = frozenset(
    {"", "NA", "N/A", "NaN", "nan", "NULL", "null", "\\N", "#N/A", "#NAME?", "#REF!", "#VALUE!"}
)


def cell_text(value: object) -> str:
    match value:
        case str():
            return value
        case None:
            return ""
        case float() if value.is_integer():
            return str(int(value))
        case bool() | list() | dict():
            return json.dumps(value, ensure_ascii=False)
        case date():
            return value.isoformat()
    return str(value)


def record_from_cells(cells: dict[str, str], options: Options) -> Record:
    fields = {
        role: value
        for role, name in find_roles(tuple(cells), options.text_column).items()
        if (value := cells[name].strip()) not in _NO_VALUE
    }
    return Record(
        readable(fields["text"]) if "text" in fields else None,
        fields.get("id", ""),
        author=fields.get("author", ""),
        context=fields.get("context", ""),
        created_at=fields.get("created_at", ""),
        url=fields.get("url", ""),
        cells=cells,
    )


def note_choice_of_text(names: tuple[str, ...], options: Options, reading: Reading) -> None:
    chosen = find_roles(names, None).get("text")
    if chosen and not options.text_column and (others := rivals(names, chosen)):
        reading.note(
            f"The text is taken from {chosen!r}, not {' or '.join(map(repr, others))}. "
            "Change that with --text-column."
        )
