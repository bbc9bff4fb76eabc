"""Where M3 keeps its state."""

import os
from pathlib import Path

from platformdirs import user_data_path


def default_home() -> Path:
    return Path(os.environ.get("M3_HOME") or user_data_path("m3", appauthor=False)).expanduser()


def downloads_folder(home: Path) -> Path:
    """Models and programs that can be fetched again. Several homes may share one folder."""
    return Path(os.environ.get("M3_DOWNLOADS") or home / "downloads").expanduser()
