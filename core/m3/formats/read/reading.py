"""Reads posts from files of any kind that M3 knows, without being told the kind."""

import io
import json
import os
import re
from collections import Counter
from collections.abc import Generator, Iterable
from contextlib import closing
from itertools import islice
from pathlib import Path, PurePath
from typing import IO, TextIO, TypeAlias, cast

from m3.base.errors import InputError
from m3.formats.read import containers
from m3.formats.read.delimited import looks_like_table, read_delimited
from m3.formats.read.documents import looks_like_json, read_json
from m3.formats.read.kinds import binary_reader, require_text
from m3.formats.read.lines import read_lines
from m3.formats.read.sites.x import note_cut_reposts
from m3.formats.read.sites.x_archive import complete_long_posts
from m3.formats.read.table_rows import Row, fill_rows
from m3.formats.record import Options, Reading, Record

Source: TypeAlias = str | os.PathLike[str] | IO[bytes]
MAX_RECORDS = 5_000_000
_SAMPLED_CHARACTERS = 2**16
_FENCED = re.compile(r"\s*``` *(\w*) *(\n(?:(?!```).*\n)*)```\s*")


def read_posts(
    sources: Source | Iterable[Source],
    *,
    text_column: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Reading:
    """Reads paths or binary streams. Raises InputError for one that cannot be read."""
    options = Options(text_column, sheet, encoding)
    reading = Reading()
    many = isinstance(sources, Iterable) and not isinstance(sources, str | io.IOBase)
    for source in cast(Iterable[Source], sources if many else [sources]):
        part = _read_source(source, options)
        reading.records += part.records
        reading.skipped += part.skipped
        for note in part.notes:
            reading.note(note)
    complete_long_posts(reading)
    note_cut_reposts(reading)
    _make_ids_distinct(reading)
    return reading


def _read_source(source: Source, options: Options) -> Reading:
    if isinstance(source, str | os.PathLike):
        name, members = os.fspath(source), containers.open_path(Path(source).expanduser())
    else:
        name = str(getattr(source, "name", "the input"))
        members = containers.open_stream(name, source)
    reading = Reading()
    try:
        names = []
        for member_name, stream in members:
            names.append(PurePath(member_name).name)
            room = MAX_RECORDS - len(reading.records)
            with closing(_read_member(member_name.lower(), stream, options, reading)) as found:
                records = list(islice(found, room + 1))
            if len(records) > room:
                raise InputError(f"it has over {MAX_RECORDS:,} rows. Split it.")
            if rows := [record for record in records if isinstance(record, Row)]:
                fill_rows(rows, options, reading, among_posts=len(rows) < len(records))
            reading.records += records
        if names and not PurePath(name).name.startswith(names[0]):
            reading.note(f"Read in {PurePath(name).name}: {', '.join(names)}.")
        _count_rows_without_text(reading)
        if not reading.records:
            reading.note(f"There are no posts in {name}.")
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    except UnicodeError:
        raise InputError(
            f"{name}: it is not {options.encoding or 'UTF-8'} text. Save it as UTF-8, or name its "
            "encoding: Excel on Windows writes --encoding cp1252 for western languages."
        ) from None
    except containers.DAMAGED as error:
        raise InputError(f"{name}: it is damaged or cut short ({error}).") from None
    except OSError as error:
        raise InputError(f"{name}: {error.strerror or error}.") from None
    return reading


def _read_member(
    name: str, stream: IO[bytes], options: Options, reading: Reading
) -> Generator[Record, None, None]:
    first_bytes = containers.first_bytes(stream)
    if read_binary := binary_reader(first_bytes):
        yield from read_binary(stream, options, reading)
        return
    encoding = options.encoding or json.detect_encoding(first_bytes)
    try:
        require_text(first_bytes.decode(encoding, "ignore"))
    except LookupError:
        raise InputError(f"{encoding!r} is no known encoding.") from None
    text = io.TextIOWrapper(stream, encoding)
    try:
        yield from _read_text(name, text, options, reading)
    finally:
        text.detach()  # The stream may be the caller's, and must stay open.


def _read_text(name: str, text: TextIO, options: Options, reading: Reading) -> Iterable[Record]:
    start = text.read(_SAMPLED_CHARACTERS) + text.readline()
    endings = {PurePath(name).suffix.removeprefix(".")}
    if start.lstrip().startswith("```"):  # Pasted from Markdown, with its fence.
        start += text.read()
        if fenced := _FENCED.fullmatch(start):
            endings.add(fenced[1].lower())
            start = fenced[2]
    if endings & {"json", "jsonl", "ndjson", "js"} or looks_like_json(start):
        return read_json(start, text, options, reading)
    if endings & {"csv", "tsv", "tab"} or looks_like_table(start, options, reading):
        return read_delimited(start + text.read(), options, reading)
    return read_lines(start + text.read(), reading)


def _count_rows_without_text(reading: Reading) -> None:
    if textless := sum(record.text is None for record in reading.records):
        reading.skipped["with no text"] += textless
    if reading.skipped and textless == len(reading.records):
        raise InputError(f"it has no text to organise. {reading.describe_skipped()}")


def _make_ids_distinct(reading: Reading) -> None:
    """A post without an id takes its row's number. No row is dropped for sharing an id."""
    given = {record.id for record in reading.records}
    unclaimed = given - {""}
    suffixes: Counter[str] = Counter()
    repeats = 0
    for number, record in enumerate(reading.records, start=1):
        if record.text is None:
            continue
        if record.id in unclaimed:
            unclaimed.remove(record.id)
            continue
        repeats += bool(record.id)
        record.id = base = record.id or str(number)
        while record.id in given:
            suffixes[base] += 1
            record.id = f"{base}#{suffixes[base] + 1}"
        given.add(record.id)
    if repeats:
        reading.note(f"Posts that repeat an earlier id: {repeats:,}. Their ids end in #2, #3...")
