"""Results as files."""

import json
import os
from pathlib import Path
from typing import TYPE_CHECKING, Literal, get_args

import msgspec

from m3.base.atomic import write_whole
from m3.base.errors import InputError
from m3.base.model import Overview
from m3.formats.record import Reading
from m3.formats.write.spreadsheet import to_csv

if TYPE_CHECKING:
    from m3.organizer import Organizer

Format = Literal["json", "csv", "html"]


def render(
    kind: Format, reading: Reading, overview: Overview, organizer: "Organizer", title: str
) -> bytes:
    if kind == "json":
        return json.dumps(msgspec.to_builtins(overview)).encode() + b"\n"
    if kind == "csv":
        # Excel reads a file as UTF-8 only if it begins with the mark.
        return to_csv(reading, overview).encode("utf-8-sig", "replace")
    from m3.formats.report.document import to_html  # It needs NumPy, which CSV does not.

    return to_html(reading, overview, organizer.resources, title).encode("utf-8", "replace")


def write_result(
    path: str | os.PathLike[str],
    reading: Reading,
    overview: Overview,
    organizer: "Organizer",
    *,
    title: str = "Topics",
) -> None:
    """Writes JSON, CSV or the HTML report, as the path's ending says."""
    path = Path(path)
    for kind in get_args(Format):
        if path.suffix.lower() == f".{kind}":
            return write_whole(path, render(kind, reading, overview, organizer, title))
    raise InputError(f"{path} must end in .json, .csv or .html.")
