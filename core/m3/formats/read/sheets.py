"""A program that turns a workbook or a Parquet file, on standard input, into cells as JSON."""

import io
import json
import sys

from m3.formats.read.cells import cell_text, flattened

Sheets = dict[str, list[list[str]]]


def _workbook(content: bytes) -> Sheets:
    from python_calamine import CalamineWorkbook

    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    return {
        title: [list(map(cell_text, row)) for row in book.get_sheet_by_name(title).iter_rows()]
        for title in book.sheet_names
    }


def _parquet(content: bytes) -> Sheets:
    from arro3.io import read_parquet

    batches = read_parquet(io.BytesIO(content))
    rows = [dict(flattened(row)) for b in batches for row in b.to_struct_array().to_pylist()]
    names = list(dict.fromkeys(name for row in rows for name in row))
    return {"": [names, *([row.get(name, "") for name in names] for row in rows)]}


def _main() -> None:
    content = sys.stdin.buffer.read()
    try:
        sheets = _parquet(content) if content.startswith(b"PAR1") else _workbook(content)
    except Exception as error:  # Whatever a damaged part happens to raise.
        sys.exit(str(error))
    sys.stdout.write(json.dumps(sheets))


if __name__ == "__main__":
    _main()
