"""Downloads a release's files: resumed where they broke off, and verified."""

import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import requests
from rich.filesize import decimal

from m3.base.checksums import file_checksum
from m3.base.errors import M3Error
from m3.base.progress import Progress
from m3.wikipedia.download.dump_server import TRIES, DumpServer, Unreachable
from m3.wikipedia.download.releases import Part, Release

DOWNLOADING = "Downloading"
INDEX_ROOM = 4
"""Disk that an import needs at its peak, as a multiple of the compressed dump."""
_BLOCK_BYTES = 2**15
_FIRST_PAUSE = 0.5


def download_files(
    server: DumpServer, release: Release, folder: Path, progress: Progress
) -> list[Path]:
    # Filed by checksum, so that a newer dump of the same name never continues an older one.
    paths = [folder / part.checksum[:16] / Path(part.path).name for part in release.parts]
    for stale in set(folder.glob("*")) - {path.parent for path in paths}:
        shutil.rmtree(stale, ignore_errors=True)
    folder.mkdir(parents=True, exist_ok=True)
    _check_room(folder, release.size * (1 + INDEX_ROOM) - sum(map(_size, paths)))
    before = 0
    for part, path in zip(release.parts, paths, strict=True):

        def report(done: int, before: int = before) -> None:
            progress(DOWNLOADING, before + done, release.size)

        try:
            _download(server, part, path, report)
        except OSError as error:
            raise M3Error(f"Cannot write {path}: {error.strerror}. Free some space.") from error
        before += part.size
    return paths


def _check_room(folder: Path, needed: int) -> None:
    if (free := shutil.disk_usage(folder).free) < needed:
        raise M3Error(
            f"The dump and its index need {decimal(needed)} of disk space, and {folder} has "
            f"{decimal(free)} free. Free some, or set M3_HOME to another disk."
        )


def _download(server: DumpServer, part: Part, path: Path, report: Callable[[int], None]) -> None:
    path.parent.mkdir(exist_ok=True)
    # What an earlier run left may be the bad half, so that gets a second go from the start.
    for _ in range(2 if _size(path) else 1):
        _complete(server, part, path, report)
        if file_checksum(path, part.algorithm) == part.checksum:
            return
        path.unlink()
    raise M3Error(f"{path.name} does not match its published checksum. Try again later.")


def _complete(server: DumpServer, part: Part, path: Path, report: Callable[[int], None]) -> None:
    failures = 0
    while not 0 < part.size <= (furthest := _size(path)):
        with suppress(requests.RequestException, Unreachable):
            if _continue(server, part, path, report):
                return
        failures = 0 if _size(path) > furthest else failures + 1
        if failures == TRIES:
            raise Unreachable(
                f"The connection to {server.host} keeps breaking. "
                "Try again: the download resumes where it stopped."
            )
        time.sleep(_FIRST_PAUSE * (2**failures - 1))


def _continue(server: DumpServer, part: Part, path: Path, report: Callable[[int], None]) -> bool:
    """Whether the file is now whole."""
    response = server.request("GET", part.path, _size(path))
    if response is None:
        raise server.lack(f"no longer has {path.name}. Try again later.")
    with response:
        if response.status_code == 416:
            return True
        # A server that cannot resume sends everything.
        with path.open("ab" if response.status_code == 206 else "wb") as file:
            for block in response.iter_content(_BLOCK_BYTES):
                file.write(block)
                report(file.tell())
    return _size(path) >= part.size


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0
