"""Files that only their owner may read."""

import os
from contextlib import suppress
from pathlib import Path

from m3.base.atomic import write_whole


def is_exposed(path: Path) -> bool:
    return os.name == "posix" and bool(path.stat().st_mode & 0o077)


def write_private(path: Path, content: bytes) -> None:
    with suppress(FileNotFoundError):
        if path.read_bytes() == content and not is_exposed(path):
            return
    write_whole(path, content, private=True)
