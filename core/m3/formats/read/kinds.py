"""Files that are not text, known by their first bytes."""

import re
from collections.abc import Callable, Iterator
from typing import IO
from zipfile import ZipFile

from m3.base.errors import InputError
from m3.formats.read.sites.bluesky import read_repository
from m3.formats.read.workbooks import read_workbook
from m3.formats.record import Options, Reading, Record

Reader = Callable[[IO[bytes], Options, Reading], Iterator[Record]]

_READERS: dict[bytes, Reader] = {
    rb"PK\x03\x04|\xd0\xcf\x11\xe0": read_workbook,  # Any other zip was unpacked before this.
    rb"PAR1[\x00-\x1f]": read_workbook,
    rb"(?s).{1,2}\xa2(eroots|gversion)": read_repository,
}
_NOT_READ = {
    rb"%PDF": "PDF",
    rb"SQLite format": "SQLite",
    rb"\x89PNG|\xff\xd8|GIF8[79]a": "pictures",
    rb"(?s)\0.{3}ftyp|RIFF.{4}(WEBP|WAVE|AVI )": "pictures, sound or video",
    rb"(?s)PK.{28}mimetypeapplication/vnd.oasis.opendocument.(text|pres)": "Writer or Impress",
    rb"\{\\rtf": "RTF",
    rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype html|html|table)": "HTML",
    rb"(\xef\xbb\xbf)?\s*<(\?xml|mediawiki|rss |\w+ xmlns)": "XML",
    rb"Obj\x01": "Avro",
    rb"ARROW1": "Arrow or Feather",
    rb"\$FL[23]@": "SPSS",
    rb"<stata_dta>": "Stata",
    rb"RD[XA]\d\n|X\n\0\0\0": "R's data files",
    rb"\x80[\x02-\x05]": "Python's pickles",
}
_NOT_UNPACKED = {
    rb"7z\xbc\xaf": "7z",
    rb"Rar!\x1a": "RAR",
    rb"BZh\d1AY": "bzip2",
    rb"\xfd7zXZ": "xz",
    rb"\x28\xb5\x2f\xfd": "Zstandard",
}
_ZIPS_NOT_READ = {
    "word/document.xml": "Word",
    "ppt/presentation.xml": "PowerPoint",
    "Index/Document.iwa": "Numbers or Pages",
}
_CONTROL_CHARACTER = re.compile(r"[\x01-\x08\x0e-\x1a]")
_MOST_STRAY_CONTROLS = 5


def binary_reader(start: bytes) -> Reader | None:
    """None for text."""
    for signature, kind in _NOT_READ.items():
        if re.match(signature, start):
            raise _not_read(kind)
    for signature, kind in _NOT_UNPACKED.items():
        if re.match(signature, start):
            raise InputError(f"M3 does not unpack {kind}. Unpack it first.")
    return next((read for signature, read in _READERS.items() if re.match(signature, start)), None)


def require_text(start: str) -> None:
    if len(_CONTROL_CHARACTER.findall(start)) > _MOST_STRAY_CONTROLS:
        raise _not_read("this kind of binary file, or else it is damaged")


def is_zipped_workbook(archive: ZipFile) -> bool:
    names = archive.namelist()
    for name, kind in _ZIPS_NOT_READ.items():
        if name in names:
            raise _not_read(kind)
    return "content.xml" in names or any(name.startswith("xl/") for name in names)


def _not_read(kind: str) -> InputError:
    return InputError(f"M3 does not read {kind}. Save the posts as CSV, xlsx or JSON.")
