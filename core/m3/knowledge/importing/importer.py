"""Builds an index beside the one in use, and swaps it in whole."""

import os
import secrets
import shutil
from collections.abc import Iterable
from pathlib import Path

from m3.knowledge import catalog
from m3.knowledge.importing.build import Progress, build_index


def import_dumps(
    home: Path, dumps: Iterable[Path], *, progress: Progress = lambda *_: None
) -> catalog.Manifest:
    folder = catalog.wikipedia_folder(home) / f"index_{secrets.token_hex(6)}"
    manifest = build_index(list(dumps), folder, progress)
    catalog.write(catalog.manifest_path(home), manifest)
    return manifest
