"""Downloads a wiki and imports it."""

import shutil
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from rich.filesize import decimal

from m3.base.progress import Progress, unreported
from m3.wikipedia import indexes
from m3.wikipedia.download.dump_server import DumpServer
from m3.wikipedia.download.files import INDEX_ROOM, download_files
from m3.wikipedia.download.releases import Release, newest_release, wiki_name
from m3.wikipedia.importing.importer import current_manifest, import_dumps, only_one
from m3.wikipedia.search.choice import USUAL, SearchChoice

_PLAIN_NAMES = {"simplewiki": "Simple English Wikipedia", "enwiki": "English Wikipedia"}


def download_wiki(
    home: Path,
    name: str,
    *,
    search: SearchChoice = USUAL,
    replace: bool = True,
    announce: Callable[[str], None] = lambda _: None,
    progress: Progress = unreported,
) -> indexes.Manifest:
    """`announce` is told the size before the download starts. The dump is deleted afterwards."""
    wiki = wiki_name(name)
    folder = indexes.wikipedia_folder(home) / "dumps" / wiki
    search.address()  # Refuses bad options before any download.
    with (
        only_one(folder.with_suffix(".lock"), progress, "Waiting for another download"),
        closing(DumpServer(progress)) as server,
    ):
        if (current := current_manifest(home)) and not replace:
            return current
        release = newest_release(server, wiki)
        announce(_plan(release, server.host))
        files = download_files(server, release, folder, progress)
        manifest = import_dumps(
            home, files, search=search, replace=replace, published=release.day, progress=progress
        )
        shutil.rmtree(folder)
    return manifest


def _plan(release: Release, host: str) -> str:
    return (
        f"Fetching {_PLAIN_NAMES.get(release.wiki, release.wiki)} from {host}: "
        f"{decimal(release.size)} to download, "
        f"and up to {decimal(release.size * INDEX_ROOM)} more for its index."
    )
