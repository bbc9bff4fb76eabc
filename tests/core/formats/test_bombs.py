"""Each bomb is read in a process with caps on memory and processor time."""

import gzip
import io
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from openpyxl import Workbook

from m3 import InputError
from m3.formats import read_posts
from m3.formats.read import workbooks

CAPPED_READER = """
import resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (400 * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
from m3_server.cli import main
main()
"""
SHEET = "xl/worksheets/sheet1.xml"
LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
MEGABYTE = b"a\n" * 2**19


def zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, member in members.items():
            archive.writestr(name, member)
    return content.getvalue()


def workbook_with(rows, prologue=""):
    content = io.BytesIO()
    Workbook().save(content)
    with zipfile.ZipFile(content) as book:
        members = {name: book.read(name) for name in book.namelist()}
    namespace = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    sheet = f'{prologue}<worksheet xmlns="{namespace}"><sheetData>{rows}</sheetData></worksheet>'
    return zipped(members | {SHEET: sheet})


def sheet_of_repeats():
    with zipfile.ZipFile(Path(__file__).parent / "cases/table.ods") as book:
        members = {name: book.read(name) for name in book.namelist()}
    repeats = (
        b'<table:table-row table:number-rows-repeated="900000"><table:table-cell '
        b'table:number-columns-repeated="9" office:value-type="string"><text:p>'
        + b"tea " * 1000
        + b"</text:p></table:table-cell></table:table-row></table:table>"
    )
    content = members["content.xml"].replace(b"</table:table>", repeats)
    return zipped(members | {"content.xml": content})


BOMBS = {
    "repeats": (sheet_of_repeats, "Save it as CSV"),
    "gzip": (lambda: gzip.compress(MEGABYTE) * 500, "decompression bomb"),
    "zip": (lambda: zipped({"data/tweets.js": MEGABYTE * 20}), "decompression bomb"),
    "workbook": (lambda: workbook_with("<row/>" * 2**21), "decompression bomb"),
    "entities": (
        lambda: workbook_with("<row>&e10;</row>", f'<!DOCTYPE x [<!ENTITY e0 "ha">{LAUGHS}]>'),
        "it is empty",  # No entity is ever expanded.
    ),
    "far cell": (
        lambda: workbook_with('<row r="999999999"><c r="A999999999"><v>1</v></c></row>'),
        "Save it as CSV",
    ),
}


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the cap on memory")
@pytest.mark.parametrize("bomb", BOMBS)
def test_a_bomb_is_refused_within_the_caps(bomb):
    make, cause = BOMBS[bomb]
    result = subprocess.run(
        [sys.executable, "-c", CAPPED_READER, "organize"],
        input=make(),
        capture_output=True,
        env={"OPENBLAS_NUM_THREADS": "1"},
    )
    assert result.returncode == 1
    (line,) = result.stderr.decode().splitlines()
    assert cause in line


def test_a_workbook_is_stopped_where_the_system_sets_no_cap(monkeypatch):
    monkeypatch.setattr(workbooks, "ALWAYS_ALLOWED_MEMORY", 100 * 2**20)
    sparse = '<row r="1"><c r="A1"><v>1</v></c></row><row r="9000"><c r="ZZ9000"><v>1</v></c></row>'
    with pytest.raises(InputError, match="MB of memory"):
        read_posts(io.BytesIO(workbook_with(sparse)))
