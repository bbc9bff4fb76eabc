"""Where Windows differs from the other systems."""

import ctypes
import sys
import time
from pathlib import Path

from m3.base.errors import M3Error

_PAUSES_FOR_READERS = (0.01, 0.05, 0.2, 1, 3) if sys.platform == "win32" else ()


def replace_file(draft: Path, path: Path) -> None:
    """Windows refuses while any program, a virus scanner included, is reading either file."""
    for pause in _PAUSES_FOR_READERS:
        try:
            draft.replace(path)
            return
        except PermissionError:
            time.sleep(pause)
    draft.replace(path)


def ascii_path(path: Path) -> Path:
    """The same folder by its short name, for a program that takes arguments in a code page."""
    if sys.platform == "win32" and not str(path).isascii():
        short = ctypes.create_unicode_buffer(2**15)
        if ctypes.windll.kernel32.GetShortPathNameW(str(path), short, len(short)):
            return Path(short.value)
    return path


def check_cpp_runtime() -> None:
    """ONNX Runtime and other packages need it, and a fresh Windows has none."""
    if sys.platform == "win32":
        try:
            for library in ("msvcp140", "msvcp140_1"):
                ctypes.CDLL(library)
        except OSError:
            raise M3Error(
                "Microsoft's Visual C++ runtime is missing. "
                "Install it with `winget install Microsoft.VCRedist.2015+.x64`."
            ) from None
