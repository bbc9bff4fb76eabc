"""Workbooks of Excel and LibreOffice, and Parquet, which is read as a workbook of one sheet."""

import json
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from typing import IO

from m3.base.errors import InputError
from m3.formats.read.sheets import Sheet
from m3.formats.read.tables import TOP_ROWS, find_header, first_row, read_table
from m3.formats.record import Options, Reading, Record

ALWAYS_ALLOWED_MEMORY = 500 * 2**20
MEMORY_PER_BYTE = 200
_PROGRAM = "from m3.formats.read.sheets import main; main()"


def read_workbook(file: IO[bytes], options: Options, reading: Reading) -> Iterator[Record]:
    sheets = _load(file.read())
    wanted = _wanted(sheets, options.sheet)
    headed = [
        (sheet, header)
        for sheet in wanted
        if (header := find_header(sheet.rows[:TOP_ROWS], options))
    ]
    if not headed:
        longest = max(wanted, key=lambda sheet: len(sheet.rows), default=Sheet("", []))
        headed = [(longest, first_row(longest.rows[:TOP_ROWS]))]
    chosen, header = max(headed, key=lambda pair: (pair[1].usual_text_name, pair[1].likelihood))
    others = [repr(sheet.title) for sheet in sheets if sheet is not chosen and any(sheet.rows)]
    if others and not options.sheet:
        reading.note(
            f"Sheet {chosen.title!r} is read, not {' or '.join(others)}. Change that with --sheet."
        )
    return read_table(chosen.rows, header, reading)


def _wanted(sheets: list[Sheet], title: str | None) -> list[Sheet]:
    if not title:
        return [sheet for sheet in sheets if any(sheet.rows) and not sheet.is_hidden] or sheets
    if named := [sheet for sheet in sheets if sheet.title.casefold() == title.casefold()]:
        return named
    titles = ", ".join(repr(sheet.title) for sheet in sheets)
    raise InputError(f"there is no sheet {title!r}. The sheets are {titles}.")


def _load(content: bytes) -> list[Sheet]:
    """In another process: a few bytes can ask these libraries for all memory, or abort them."""
    import psutil

    allowed = ALWAYS_ALLOWED_MEMORY + MEMORY_PER_BYTE * len(content)
    command, pipe = [sys.executable, "-P", "-c", _PROGRAM], subprocess.PIPE
    with (
        psutil.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe) as process,
        ThreadPoolExecutor(1) as pool,
    ):
        family: list[psutil.Process] = [process]
        answer = pool.submit(process.communicate, content)
        try:
            while not wait([answer], timeout=0.02).done:
                with suppress(psutil.NoSuchProcess):
                    # On Windows, a virtual environment's Python only starts the real one.
                    family = [process, *process.children()]
                    if sum(member.memory_info().rss for member in family) > allowed:
                        raise InputError(
                            f"reading it takes over {allowed >> 20:,} MB of memory, as a "
                            "decompression bomb does. Save it as CSV."
                        )
        finally:
            for member in family:
                with suppress(psutil.NoSuchProcess):
                    member.kill()
        cells, complaint = answer.result()
    if process.returncode:
        cause = complaint.decode(errors="replace").strip().rpartition("\n")[2].rpartition(": ")[2]
        raise InputError(
            "it is damaged or cut short, has a password or is unsafe to open "
            f"({cause:.200}). Save it as CSV."
        )
    return [Sheet(*sheet) for sheet in json.loads(cells)]
