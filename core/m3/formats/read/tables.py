"""Tables: finding the header under whatever stands above it, and reading the rows below."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from m3.base.errors import InputError
from m3.formats.read.columns import (
    FAMILIAR_NAMES,
    USUAL_NAMES,
    find_roles,
    no_text_column,
    plain_name,
)
from m3.formats.read.rows import note_choice_of_text, record_from_cells
from m3.formats.record import Options, Reading, Record

Row = Sequence[str]
TOP_ROWS = 60
"""The header is looked for among this many rows."""
_TOTALS = ("total", "totals", "grand total")


class Header(NamedTuple):
    """Of two rows that could be the header, the greater is the likelier."""

    familiar_names: int
    usual_text_name: int
    width: int
    position: int


def find_header(top: Sequence[Row], options: Options) -> Header | None:
    found = []
    for position, row in enumerate(top):
        name = find_roles(tuple(row), options.text_column).get("text")
        if name is None or _is_a_value(top, row, row.index(name)):
            continue
        familiar = FAMILIAR_NAMES.intersection(map(plain_name, row))
        rank = 0 if options.text_column else -USUAL_NAMES["text"].index(plain_name(name))
        found.append(Header(len(familiar), rank, len(filled(row)), position))
    return max(found, key=lambda header: header[:3], default=None)


def missing_header(top: Sequence[Row], options: Options) -> InputError:
    widest = max(map(filled, top), key=len, default=[])
    return no_text_column(widest, options.text_column) if widest else InputError("it is empty.")


def read_table(
    rows: Iterable[Row], header: Header, options: Options, reading: Reading
) -> Iterator[Record]:
    numbered = enumerate(rows, start=1)
    for _ in range(header.position):
        if filled(next(numbered)[1]):
            reading.skipped["above the header"] += 1
    heading = next(numbered)[1]
    names = _distinct_names(heading)
    note_choice_of_text(names, options, reading)
    for number, row in numbered:
        if row == heading:
            reading.skipped["repeating the header"] += 1
        elif len(row) > 1 and row[0].strip().casefold() in _TOTALS:
            reading.skipped["holding a total"] += 1
        elif filled(row[len(names) :]):
            raise InputError(
                f"row {number} has {len(row)} cells, but the header has {len(names)}. "
                "Put quotes around text that contains the separator."
            )
        elif "".join(row).strip():
            cells = dict(zip_longest(names, row[: len(names)], fillvalue=""))
            yield record_from_cells(cells, options)


def filled(row: Row) -> list[str]:
    return [cell for cell in row if cell.strip()]


def _is_a_value(top: Sequence[Row], row: Row, column: int) -> bool:
    """A column of kinds may say "post" or "text" in row after row."""
    return (
        any(
            other != row and len(filled(other)) > 1 and other[column : column + 1] == [row[column]]
            for other in top
        )
        and len(FAMILIAR_NAMES.intersection(map(plain_name, row))) < 2
    )


def _distinct_names(heading: Row) -> tuple[str, ...]:
    names: dict[str, None] = {}
    for number, cell in enumerate(heading, start=1):
        name = cell.strip() or f"column {number}"
        names[f"{name} (column {number})" if name in names else name] = None
    return tuple(names)
