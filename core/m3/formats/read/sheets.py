"""A program that turns a workbook or a Parquet file, on standard input, into cells as JSON."""

import io
import json
import sys
from typing import NamedTuple

from m3.formats.read.cells import cell_text, flattened


class Sheet(NamedTuple):
    title: str
    rows: list[list[str]]
    is_hidden: bool = False


def _workbook(content: bytes) -> list[Sheet]:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    return [
        Sheet(
            sheet.name,
            [list(map(cell_text, row)) for row in book.get_sheet_by_name(sheet.name).iter_rows()],
            sheet.visible != SheetVisibleEnum.Visible,
        )
        for sheet in book.sheets_metadata
    ]


def _parquet(content: bytes) -> list[Sheet]:
    from arro3.io import read_parquet

    batches = read_parquet(io.BytesIO(content))
    rows = [dict(flattened(row)) for b in batches for row in b.to_struct_array().to_pylist()]
    names = list(dict.fromkeys(name for row in rows for name in row))
    return [Sheet("", [names, *([row.get(name, "") for name in names] for row in rows)])]


def main() -> None:
    content = sys.stdin.buffer.read()
    sheets = _parquet(content) if content.startswith(b"PAR1") else _workbook(content)
    sys.stdout.write(json.dumps(sheets))
