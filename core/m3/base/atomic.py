"""Writes a file whole or not at all."""

import os
import secrets
from functools import partial
from pathlib import Path

from m3.base.system import replace_file


def write_whole(path: Path, content: bytes, *, private: bool = False) -> None:
    """If anything fails, the file is as it was before. A private one is never another's to read."""
    if path.exists() and not path.is_file():  # A pipe or a device cannot be replaced.
        path.write_bytes(content)
        return
    path = path.resolve()
    draft = path.with_name(f".m3-{secrets.token_hex(4)}.part")
    try:
        with open(draft, "xb", opener=partial(os.open, mode=0o600 if private else 0o666)) as file:
            if path.exists() and not private:
                draft.chmod(path.stat().st_mode)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        replace_file(draft, path)
    finally:
        draft.unlink(missing_ok=True)
