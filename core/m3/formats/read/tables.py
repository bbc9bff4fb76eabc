"""Tables: finding the header under whatever stands above it, and reading the rows below."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from m3.base.errors import InputError
from m3.formats.read.cells import count_words
from m3.formats.read.columns import FAMILIAR_NAMES, USUAL_NAMES, find_roles, plain_name
from m3.formats.read.table_rows import Row
from m3.formats.read.text_columns import PROSE_WORDS
from m3.formats.record import Options, Reading

Line = Sequence[str]
TOP_ROWS = 60
"""The header is looked for among this many rows."""
_MOST_TITLE_ROWS = 5
_TOTALS = ("total", "totals", "grand total")
_MARKDOWN_RULE = re.compile(r"\s*:?-+:?\s*")


class Header(NamedTuple):
    familiar_names: int
    usual_text_name: int
    width: int
    position: int
    is_a_post: bool = False
    """Then the table has no header, and begins here."""

    @property
    def likelihood(self) -> tuple[int, int, int]:
        return self.familiar_names, self.usual_text_name, self.width


def find_header(top: Sequence[Line], options: Options) -> Header | None:
    """A row that names the text's column."""
    found = []
    for position, row in enumerate(top):
        name = find_roles(tuple(row), options.text_column).get("text")
        if name is None:
            continue
        familiar = _familiar_names(row)
        if familiar < 2 and _is_a_value(top, position, row.index(name)):
            continue
        rank = 0 if options.text_column else -USUAL_NAMES["text"].index(plain_name(name))
        found.append(Header(familiar, rank, len(filled(row)), position))
    return max(found, key=lambda header: header.likelihood, default=None)


def first_row(top: Sequence[Line]) -> Header:
    """Where a table begins that has no usual name for its text, and perhaps no names at all."""
    widths = Counter(len(filled(row)) for row in top if filled(row))
    if not widths:
        raise InputError("it is empty.")
    usual = max(widths, key=lambda width: (widths[width], width))
    wide = [n for n, row in enumerate(top) if len(filled(row)) >= min(usual, 2)]
    position = next((n for n in wide if not top[n][0].startswith("# ")), wide[0])  # Or a comment.
    for below in range(position, min(len(top), position + _MOST_TITLE_ROWS)):
        if len(_other_roles(top[below])) > len(_other_roles(top[position])):
            position = below
    row = top[position]
    is_a_post = not _familiar_names(row) and not _reads_as_names(row, top[position + 1 :])
    return Header(
        _familiar_names(row), -len(USUAL_NAMES["text"]), len(filled(row)), position, is_a_post
    )


def read_table(lines: Sequence[Line], header: Header, reading: Reading) -> Iterator[Row]:
    if above := sum(bool(filled(line)) for line in lines[: header.position]):
        reading.skipped["above the header"] += above
    heading = [] if header.is_a_post else lines[header.position]
    width = max(map(len, lines)) if header.is_a_post else len(heading)
    names = _distinct_names([*heading, *[""] * (width - len(heading))])
    if header.is_a_post:
        reading.note(f"There seems to be no header, so row {header.position + 1} is a post.")
    elif not header.familiar_names:
        reading.note(f"Row {header.position + 1} is taken for the header.")
    start = header.position + (not header.is_a_post)
    for number, line in enumerate(lines[start:], start=start + 1):
        cells = filled(line)
        if not cells or (number == start + 1 and all(map(_MARKDOWN_RULE.fullmatch, cells))):
            continue
        if line == heading:
            reading.skipped["repeating the header"] += 1
        elif len(line) > 1 and _is_a_total(cells):
            reading.skipped["holding a total"] += 1
        elif filled(line[width:]):
            raise InputError(
                f"row {number} has {len(line)} cells, but the header has {width}. "
                "Put quotes around text that contains the separator."
            )
        else:
            yield Row(None, cells=dict(zip_longest(names, line[:width], fillvalue="")))


def filled(row: Line) -> list[str]:
    return [cell for cell in row if cell.strip()]


def _familiar_names(row: Line) -> int:
    return len(FAMILIAR_NAMES.intersection(map(plain_name, row)))


def _other_roles(row: Line) -> set[str]:
    return find_roles(tuple(row), None).keys() - {"text"}


def _is_a_total(cells: Line) -> bool:
    """Total is also a firm, whose rows have something to say."""
    return cells[0].strip().casefold() in _TOTALS and not any(map(count_words, cells[1:]))


def _is_a_value(top: Sequence[Line], position: int, column: int) -> bool:
    """A column of kinds may say "post" in row after row, and an answer may be "Feedback"."""
    row = top[position]
    as_wide = sum(len(filled(other)) >= len(filled(row)) for other in top[:position])
    return as_wide > _MOST_TITLE_ROWS or any(
        other != row and len(filled(other)) > 1 and other[column : column + 1] == [row[column]]
        for other in top
    )


def _reads_as_names(row: Line, below: Sequence[Line]) -> bool:
    for column, cell in enumerate(row):
        values = filled([other[column] for other in below if column < len(other)])
        if values and cell.strip() and not any(map(count_words, values)):
            return bool(count_words(cell))  # A word above numbers or dates is their name.
    # A form's columns are named by its questions.
    sentences = [cell.strip() for cell in row if count_words(cell) >= PROSE_WORDS]
    return all(len(row) > 1 and sentence.endswith(("?", ":", "？")) for sentence in sentences)


def _distinct_names(heading: Line) -> tuple[str, ...]:
    names: dict[str, None] = {}
    for number, cell in enumerate(heading, start=1):
        name = cell.strip() or f"column {number}"
        names[f"{name} (column {number})" if name in names else name] = None
    return tuple(names)
