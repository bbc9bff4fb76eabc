"""A file's checksum."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any


def file_checksum(path: Path, algorithm: str | Callable[[], Any] = "sha256") -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, algorithm).hexdigest()
