"""Where M3 keeps its state."""

import os
from pathlib import Path

from platformdirs import user_data_path

from m3.base.errors import M3Error


def default_home() -> Path:
    return Path(os.environ.get("M3_HOME") or user_data_path("m3", appauthor=False)).expanduser()


def downloads_folder(home: Path) -> Path:
    """Models and programs that can be fetched again. Several homes may share one folder."""
    return Path(os.environ.get("M3_DOWNLOADS") or home / "downloads").expanduser()


def check_writable(home: Path) -> None:
    existing = next(folder for folder in (home, *home.absolute().parents) if folder.exists())
    if not (existing.is_dir() and os.access(existing, os.W_OK)):
        raise M3Error(f"{home} cannot be written. Set M3_HOME to a folder that can.")
