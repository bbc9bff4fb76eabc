"""Writes a file whole or not at all."""

import os
import secrets
from pathlib import Path

from m3.base.system import replace_file


def write_whole(path: Path, content: bytes) -> None:
    """If anything fails, the file is as it was before."""
    if path.exists() and not path.is_file():  # A pipe or a device cannot be replaced.
        path.write_bytes(content)
        return
    path = path.resolve()
    draft = path.with_name(f".m3-{secrets.token_hex(4)}.part")
    try:
        with draft.open("xb") as file:
            if path.exists():
                draft.chmod(path.stat().st_mode)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        replace_file(draft, path)
    finally:
        draft.unlink(missing_ok=True)
