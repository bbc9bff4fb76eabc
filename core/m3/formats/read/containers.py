"""The files inside whatever the user names: a folder, a zip, a tar or a gzip."""

import gzip
import io
import re
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from m3.base.errors import InputError
from m3.formats.read.kinds import is_zipped_workbook
from m3.formats.read.sites import POST_FILES

MAX_EXPANSION = 100
"""Text packs to a fifth of its size or so. Only a bomb packs to a hundredth."""
ALWAYS_UNPACKED_BYTES = 4 * 2**20
DAMAGED = (zipfile.BadZipFile, tarfile.TarError, gzip.BadGzipFile, zlib.error, EOFError)

_POSTS_IN_ARCHIVE = re.compile(rf"(^|/)({POST_FILES})$", re.IGNORECASE)
_PLACES_IN_FOLDER = ("*", "data/*", "posts/*", "threads/*", "your_*/*/*")
_NO_POSTS = (
    "it is no archive of X, Mastodon, Reddit, Facebook, Instagram or Threads: it has no "
    "tweets.js, like.js, outbox.json, posts.csv or Meta's posts as JSON."
)

Member = tuple[str, IO[bytes]]


def open_path(path: Path) -> Iterator[Member]:
    if path.is_dir():
        inside = sorted(file for place in _PLACES_IN_FOLDER for file in path.glob(place))
        paths = [file for file in inside if _POSTS_IN_ARCHIVE.search(file.name)]
        if not paths:
            raise InputError(f"{_NO_POSTS} To read other files in a folder, name them.")
    else:
        paths = [path]
    for file in paths:
        with file.open("rb") as stream:
            yield from open_stream(file.name, stream)


def open_stream(name: str, stream: IO[bytes]) -> Iterator[Member]:
    if not stream.seekable():
        stream = io.BytesIO(stream.read())
    allowed = max(ALWAYS_UNPACKED_BYTES, MAX_EXPANSION * stream.seek(0, io.SEEK_END))
    if first_bytes(stream).startswith(b"\x1f\x8b"):
        name, stream = re.sub(r"(?i)\.gz$", "", name), _gunzipped(stream, allowed)
    start = first_bytes(stream)
    if start.startswith(b"PK\x03\x04"):
        yield from _zip_members(name, stream, allowed)
    elif start[257:263] in (b"ustar\0", b"ustar "):
        yield from _tar_members(stream, allowed)
    else:
        yield name, stream


def first_bytes(stream: IO[bytes]) -> bytes:
    stream.seek(0)
    start = stream.read(512)
    stream.seek(0)
    return start


def _gunzipped(stream: IO[bytes], allowed: int) -> IO[bytes]:
    unpacked = gzip.GzipFile(fileobj=stream, mode="rb")
    # The size that a gzip states can lie. Seeking unpacks it without keeping anything.
    _check_size(unpacked.seek(allowed + 1), allowed)
    return unpacked  # type: ignore[return-value]


def _zip_members(name: str, stream: IO[bytes], allowed: int) -> Iterator[Member]:
    with zipfile.ZipFile(stream) as archive:
        files = [
            file
            for file in archive.infolist()
            if not file.is_dir() and not file.filename.startswith("__MACOSX/")
        ]
        if is_zipped_workbook(archive):
            _check_zipped(files, allowed)
            yield name, stream
            return
        wanted = [file for file in files if _POSTS_IN_ARCHIVE.search(file.filename)]
        if not wanted and len(files) != 1:
            raise InputError(f"{_NO_POSTS} Unpack it and name the files to read.")
        _check_zipped(wanted or files, allowed)
        for file in sorted(wanted or files, key=lambda file: file.filename):
            with archive.open(file) as member:
                yield file.filename, member


def _check_zipped(files: list[zipfile.ZipInfo], allowed: int) -> None:
    # Other methods unpack without bound before the stated size is checked.
    methods = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
    if any(f.flag_bits & 1 or f.compress_type not in methods for f in files):
        raise InputError("the zip has a password or an unusual compression. Unpack it first.")
    # Pictures in an archive must not buy room for a bomb beside them.
    packed = sum(file.compress_size for file in files)
    allowed = min(allowed, max(ALWAYS_UNPACKED_BYTES, MAX_EXPANSION * packed))
    _check_size(sum(file.file_size for file in files), allowed)


def _tar_members(stream: IO[bytes], allowed: int) -> Iterator[Member]:
    with tarfile.open(fileobj=stream, mode="r:") as archive:
        wanted = [file for file in archive if file.isfile() and _POSTS_IN_ARCHIVE.search(file.name)]
        if not wanted:
            raise InputError(_NO_POSTS)
        _check_size(sum(file.size for file in wanted), allowed)
        for file in wanted:
            if member := archive.extractfile(file):
                yield file.name, member


def _check_size(unpacked: int, allowed: int) -> None:
    if unpacked > allowed:
        raise InputError(
            f"it unpacks to over {MAX_EXPANSION} times its size, as a decompression bomb does. "
            "If you trust it, unpack it yourself or save it as CSV."
        )
