"""Workbooks of Excel and LibreOffice, and Parquet, which is read as a workbook of one sheet."""

import json
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from typing import IO

from m3.base.errors import InputError
from m3.formats.read.tables import TOP_ROWS, find_header, first_row, read_table
from m3.formats.record import Options, Reading, Record

ALWAYS_ALLOWED_MEMORY = 500 * 2**20
MEMORY_PER_BYTE = 200


def read_workbook(file: IO[bytes], options: Options, reading: Reading) -> Iterator[Record]:
    sheets = _load(file.read())
    if options.sheet:
        titles = ", ".join(map(repr, sheets))
        sheets = {t: rows for t, rows in sheets.items() if t.casefold() == options.sheet.casefold()}
        if not sheets:
            raise InputError(f"there is no sheet {options.sheet!r}. The sheets are {titles}.")
    headers = {
        title: header
        for title, rows in sheets.items()
        if (header := find_header(rows[:TOP_ROWS], options))
    }
    if not headers:
        longest = max(sheets, key=lambda title: len(sheets[title]), default="")
        headers = {longest: first_row(sheets.get(longest, [])[:TOP_ROWS])}
    chosen = max(headers, key=lambda title: (headers[title].usual_text_name, headers[title][:3]))
    if others := [title for title in sheets if title != chosen and any(sheets[title])]:
        reading.note(
            f"Sheet {chosen!r} is read, not {' or '.join(map(repr, others))}. "
            "Change that with --sheet."
        )
    return read_table(sheets[chosen], headers[chosen], reading)


def _load(content: bytes) -> dict[str, list[list[str]]]:
    """In another process: a few bytes can ask these libraries for all memory, or abort them."""
    import psutil

    allowed = ALWAYS_ALLOWED_MEMORY + MEMORY_PER_BYTE * len(content)
    command, pipe = [sys.executable, "-P", "-m", "m3.formats.read.sheets"], subprocess.PIPE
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
        cause = complaint.decode(errors="replace").strip().partition("\n")[0][:200]
        raise InputError(
            f"it is damaged, has a password or is unsafe to open ({cause}). Save it as CSV."
        )
    sheets: dict[str, list[list[str]]] = json.loads(cells)
    return sheets
