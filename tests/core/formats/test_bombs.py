"""Each bomb is read in a process with caps on memory and processor time."""

import gzip
import io
import subprocess
import sys
import zipfile

import pytest
from openpyxl import Workbook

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


BOMBS = {
    "gzip": (lambda: gzip.compress(MEGABYTE) * 500, "decompression bomb"),
    "zip": (lambda: zipped({"data/tweets.js": MEGABYTE * 20}), "decompression bomb"),
    "workbook": (lambda: workbook_with("<row/>" * 2**21), "decompression bomb"),
    "entities": (
        lambda: workbook_with("<row>&e10;</row>", f'<!DOCTYPE x [<!ENTITY e0 "ha">{LAUGHS}]>'),
        "unsafe to open",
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
