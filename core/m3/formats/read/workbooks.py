"""Excel workbooks."""

import warnings
from collections.abc import Iterator
from contextlib import closing
from typing import IO

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from m3.base.errors import InputError
from m3.formats.read.rows import cell_text
from m3.formats.read.tables import TOP_ROWS, find_header, missing_header, read_table
from m3.formats.record import Options, Reading, Record

MAX_CELLS = 30_000_000
"""Counting empty ones: a few bytes can place a cell at the far end of every row."""


def read_workbook(file: IO[bytes], options: Options, reading: Reading) -> Iterator[Record]:
    sheets = _load(file, options.sheet)
    headers = {
        title: header
        for title, rows in sheets.items()
        if (header := find_header(rows[:TOP_ROWS], options))
    }
    if not headers:
        raise missing_header([row for rows in sheets.values() for row in rows[:5]], options)
    chosen = max(headers, key=lambda title: (headers[title].usual_text_name, headers[title][:3]))
    if others := [title for title in sheets if title != chosen and any(sheets[title])]:
        reading.note(
            f"Sheet {chosen!r} is read, not {' or '.join(map(repr, others))}. "
            "Change that with --sheet."
        )
    rows, header = sheets[chosen], headers[chosen]
    # A cell beyond the header is a column without a name, not a sign of a broken row.
    rows[header.position] += [""] * (max(map(len, rows)) - len(rows[header.position]))
    return read_table(rows, header, options, reading)


def _load(file: IO[bytes], wanted: str | None) -> dict[str, list[list[str]]]:
    try:
        # Its warnings are about styles and extensions, which hold no posts.
        with (
            warnings.catch_warnings(action="ignore"),
            closing(load_workbook(file, read_only=True, data_only=True)) as workbook,
        ):
            sheets = {}
            for sheet in workbook.worksheets:
                if wanted is None or sheet.title.casefold() == wanted.casefold():
                    sheet.reset_dimensions()  # Many programs declare too few rows.
                    sheets[sheet.title] = list(_rows(sheet.iter_rows(values_only=True)))
            if not sheets:
                titles = ", ".join(map(repr, workbook.sheetnames))
                raise InputError(f"there is no sheet {wanted!r}. The sheets are {titles}.")
            return sheets
    except InputError:
        raise
    except Exception as error:  # openpyxl lets out whatever a damaged part happens to raise.
        cause = error.__cause__ or error
        raise InputError(f"the workbook is damaged or unsafe to open ({cause!r}).") from None


def _rows(values: Iterator[tuple[object, ...]]) -> Iterator[list[str]]:
    cells = 0
    for row in values:
        cells += max(len(row), 25)  # So that rows too are bounded, just above Excel's own limit.
        if cells > MAX_CELLS:
            raise InputError(f"a sheet spans over {MAX_CELLS:,} cells. Save it as CSV.")
        texts = ["" if value is None else unescape(cell_text(value)) for value in row]
        while texts and not texts[-1]:
            texts.pop()
        yield texts
