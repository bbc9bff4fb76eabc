"""CSV, TSV and text with one post a line."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from m3.base.errors import InputError
from m3.formats.read.columns import FAMILIAR_NAMES, plain_name
from m3.formats.read.markup import readable
from m3.formats.read.tables import TOP_ROWS, Row, filled, find_header, missing_header, read_table
from m3.formats.record import Options, Reading, Record

# A table of one column needs no separator, and its commas belong to the text.
_NO_SEPARATOR = "\x1f"
_SEPARATORS = (_NO_SEPARATOR, ",", ";", "\t", "|")
_TOP_CHARACTERS = 100_000
_EXCEL_HINT = re.compile(r'\A"?sep=."?[\r\n]')


def read_delimited(text: str, options: Options, reading: Reading) -> Iterator[Record]:
    text = _EXCEL_HINT.sub("\n", text).replace("\n\ufeff", "\n")  # Left by joining files.
    tops = _tops(text)
    headers = {s: header for s, top in tops.items() if (header := find_header(top, options))}
    if not headers:
        raise missing_header([row for top in tops.values() for row in top[:5]], options)
    separator = max(headers, key=lambda s: headers[s][:3])
    rows, header = _rows(text, separator), headers[separator]
    below = enumerate(rows[header.position :], start=header.position + 1)
    if short := [number for number, row in below if len(row) < header.width and filled(row)]:
        reading.note(
            f"Rows with fewer cells than the header: {len(short):,}, first row {short[0]}. "
            "A text with a line break needs quotes around it."
        )
    return read_table(rows, header, options, reading)


def read_lines(text: str, reading: Reading) -> Iterator[Record]:
    if any(len(top) > 2 and _is_aligned(top) for top in _tops(text).values()):
        reading.note("Each line is read as one post. If this is a table, add --text-column.")
    for line in io.StringIO(text, newline=None):
        if line := line.strip():
            yield Record(readable(line), cells={"text": line})


def looks_like_table(text: str, options: Options) -> bool:
    """For text whose file name does not say: standard input, or a spreadsheet saved as .txt."""
    for top in _tops(text).values():
        for position, row in enumerate(top):
            familiar = FAMILIAR_NAMES.intersection(map(plain_name, row))
            if position == 0 and "text" in familiar:
                return True
            if len(familiar) >= (2 if position else 1) and _is_aligned(top[position:][:5]):
                return True
    return bool(options.text_column)


def _is_aligned(rows: list[Row]) -> bool:
    return len(rows[0]) > 1 and all(len(row) in (0, len(rows[0])) for row in rows)


def _tops(text: str) -> dict[str, list[Row]]:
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
            return [line.rstrip("\n").split(separator) for line in io.StringIO(text, newline=None)]
        raise InputError(
            f"row {len(rows) + 1} has a quote that is not closed or not doubled, or a cell of "
            f"over {csv.field_size_limit():,} characters ({error})."
        ) from None
    return rows


def _reader(text: str, separator: str, *, strict: bool = False) -> Iterator[list[str]]:
    lines = io.StringIO(text, newline="")
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
