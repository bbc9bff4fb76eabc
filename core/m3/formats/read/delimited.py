"""CSV and TSV."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from m3.base.errors import InputError
from m3.formats.read.columns import FAMILIAR_NAMES, plain_name
from m3.formats.read.tables import (
    TOP_ROWS,
    Header,
    Line,
    filled,
    find_header,
    first_row,
    read_table,
)
from m3.formats.record import Options, Reading, Record

# A table of one column needs no separator, and its commas belong to the text.
_NO_SEPARATOR = "\x1f"
_SEPARATORS = (_NO_SEPARATOR, ",", ";", "\t", "|")
_TOP_CHARACTERS = 100_000
_EXCEL_HINT = re.compile(r'\A(\s*)"?sep=."?$', re.MULTILINE)
_TAB_AFTER_TEXT = re.compile(r"\S\t")


def read_delimited(text: str, options: Options, reading: Reading) -> Iterator[Record]:
    text = _EXCEL_HINT.sub(r"\1", text).replace("\n\ufeff", "\n")  # Left by joining files.
    separator, header = _layout(text, options)
    rows = _rows(text, separator)
    if separator == "\t" and header.width > 1:
        # If every line is a whole row, a quote that seemed to span lines is just a character.
        unquoted = _unquoted_rows(text, separator)
        widths = {len(row) for row in unquoted[header.position :] if filled(row)}
        quotes_every_cell = all(cell.startswith('"') for cell in unquoted[header.position])
        if len(unquoted) > len(rows) and len(widths) == 1 and not quotes_every_cell:
            rows = unquoted
    _note_broken_rows(rows, header, separator, reading)
    return read_table(rows, header, reading)


def looks_like_table(text: str, options: Options, reading: Reading) -> bool:
    """For text whose file name does not say: standard input, or a spreadsheet saved as .txt."""
    if _EXCEL_HINT.match(text):
        return True
    text = text.lstrip("\n")
    first_line, tops = text.partition("\n")[0], _tops(text)
    for separator, top in tops.items():
        for position, row in enumerate(top):
            familiar = FAMILIAR_NAMES.intersection(map(plain_name, row))
            if len(familiar) >= 2 and _is_aligned(top[position:][:5]):
                return True
            # "Comment, like and share" has one usual name too, but a space after its comma.
            begins = position == 0 and not re.search(rf"{re.escape(separator)}\s", first_line)
            if begins and "text" in familiar:
                return True
            if begins and familiar and _is_aligned(top[:5]):
                reading.note("This is read as a table, since its first line could be a header.")
                return True
    if not options.text_column and any(len(top) > 2 and _is_aligned(top) for top in tops.values()):
        reading.note("This is read as plain text. If it is a table, end its name in .csv.")
    return bool(options.text_column)


def _layout(text: str, options: Options) -> tuple[str, Header]:
    tops = _tops(text)
    headers = {s: header for s, top in tops.items() if (header := find_header(top, options))}
    if not headers:
        dividing = [separator for separator, top in tops.items() if _mostly_divided(top)]
        headers = {s: first_row(tops[s]) for s in dividing or [_NO_SEPARATOR]}
    return max(headers.items(), key=lambda choice: choice[1].likelihood)


def _mostly_divided(rows: list[Line]) -> bool:
    widths = Counter(len(row) for row in rows if filled(row))
    return any(
        width > 1 and count >= 0.6 * widths.total() and width == max(widths)
        for width, count in widths.items()
    )


def _is_aligned(rows: list[Line]) -> bool:
    return len(rows[0]) > 1 and all(len(row) in (0, len(rows[0])) for row in rows)


def _note_broken_rows(
    rows: list[list[str]], header: Header, separator: str, reading: Reading
) -> None:
    below = list(enumerate(rows[header.position :], start=header.position + 1))
    if short := [number for number, row in below if len(row) < header.width and filled(row)]:
        reading.note(
            f"Rows with fewer cells than the header: {len(short):,}, first row {short[0]}. "
            "A text with a line break needs quotes around it."
        )
    swallowing = (
        number
        for number, row in below
        if any(_holds_rows(cell, separator, header.width) for cell in row if "\n" in cell)
    )
    if number := next(swallowing, None):
        reading.note(f"Row {number} has a quote that may have swallowed the rows below it.")


def _holds_rows(cell: str, separator: str, width: int) -> bool:
    """Whether it has a row's separators for each line break. A tab outlives a change of them."""
    breaks = cell.count("\n")
    # In prose a separator has a space after it, or the thousands of a number.
    separators = len(re.findall(rf"{re.escape(separator)}(?!\s|\d{{3}}\b)", cell))
    return len(_TAB_AFTER_TEXT.findall(cell)) >= breaks or separators >= breaks * (width - 1) > 0


def _tops(text: str) -> dict[str, list[Line]]:
    top = text[:_TOP_CHARACTERS]
    return {separator: list(islice(_reader(top, separator), TOP_ROWS)) for separator in _SEPARATORS}


def _rows(text: str, separator: str) -> list[list[str]]:
    rows: list[list[str]] = []
    try:
        for row in _reader(text, separator, strict=True):
            rows.append(row)
    except csv.Error as error:
        if separator in ("\t", _NO_SEPARATOR) and "limit" not in str(error):
            # Such files are often written with no quoting, and then a quote is just a character.
            return _unquoted_rows(text, separator)
        raise InputError(
            f"row {len(rows) + 1} has a quote that is not closed or not doubled, or a cell of "
            f"over {csv.field_size_limit():,} characters ({error})."
        ) from None
    return rows


def _unquoted_rows(text: str, separator: str) -> list[list[str]]:
    return [line.split(separator) for line in text.removesuffix("\n").split("\n")]


def _reader(text: str, separator: str, *, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict)
