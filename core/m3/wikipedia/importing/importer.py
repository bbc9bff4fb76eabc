"""Builds an index beside the one in use, and swaps it in whole."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import date
from pathlib import Path

from filelock import FileLock, Timeout

from m3.base.errors import InputError, M3Error
from m3.base.progress import Progress, unreported
from m3.wikipedia import indexes
from m3.wikipedia.importing.build import build_index
from m3.wikipedia.search import SearchUnavailable
from m3.wikipedia.search.choice import USUAL, SearchChoice

WAITING = "Waiting for another import"
_DUMP_NAME = re.compile(r"(?!\.)(?!.*(?:index|rss)\b).*\.xml\b")


def import_dumps(
    home: Path,
    dumps: Iterable[Path],
    *,
    search: SearchChoice = USUAL,
    replace: bool = True,
    published: date | None = None,
    progress: Progress = unreported,
) -> indexes.Manifest:
    """`dumps` are files, or folders of them. Without `replace`, an existing index stays."""
    files = _dump_files(dumps)
    folder = indexes.new_index_folder(home)
    with ExitStack() as stack:
        stack.enter_context(only_one(indexes.import_lock_path(home), progress))
        if (current := current_manifest(home)) and not replace:
            return current
        if on_solr := search.solr_search(home, folder):
            # A wrong URL or password should show now, not after hours.
            stack.enter_context(closing(on_solr)).check()
        indexes.remove_unused(home, current)
        try:
            manifest = build_index(files, folder, progress)
            if published:
                manifest.dump_date = published.isoformat()
            collection = on_solr.prepare(progress) if on_solr else None
            _flush(folder)
            indexes.write(indexes.manifest_path(home), manifest)
        except OSError as error:
            raise M3Error(
                f"Cannot write the index in {folder.parent}: {error.strerror or error}. "
                "Free some space there, or set M3_HOME to another disk."
            ) from error
        finally:
            indexes.remove_unused(home, current_manifest(home))
        if collection:
            with suppress(SearchUnavailable):  # The next import will do it.
                collection.drop_deleted_indexes()
    return manifest


@contextmanager
def only_one(path: Path, progress: Progress, step: str = WAITING) -> Iterator[None]:
    lock = FileLock(path)
    try:
        held = lock.acquire(blocking=False)
    except Timeout:
        progress(step, 0, 0)
        held = lock.acquire()
    with held:
        yield


def _dump_files(dumps: Iterable[Path]) -> list[Path]:
    files: list[Path] = []
    for dump in dumps:
        if not dump.is_dir():
            files.append(dump)
        elif inside := sorted(path for path in dump.iterdir() if _DUMP_NAME.match(path.name)):
            files += inside
        else:
            raise InputError(f"There is no .xml, .xml.bz2 or .xml.gz file in {dump}.")
    if not files:
        raise InputError("Name at least one dump.")
    return list({file.resolve(): file for file in files}.values())


def current_manifest(home: Path) -> indexes.Manifest | None:
    """Raises for an index from a newer M3, which must not be overwritten."""
    try:
        return indexes.read_manifest(home)
    except indexes.DamagedIndex:
        return None


def _flush(folder: Path) -> None:
    """So that a power cut cannot leave the manifest naming files that never reached the disk."""
    for path in folder.iterdir():
        if path.is_file():
            with path.open("ab") as file:
                os.fsync(file.fileno())
