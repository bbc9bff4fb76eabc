"""The systems and Pythons for which every pin in requirements/ has a wheel.

Run by itself, it ends with 0 if its Python is one of them.
"""

import platform
import re
import sys
import sysconfig

PYTHONS = ("3.11", "3.12", "3.13")
OLDEST_GLIBC = (2, 28)
OLDEST_MACOS = 13
_DARWIN_AHEAD_OF_MACOS = 9


def is_suitable_python() -> bool:
    return (
        ".".join(platform.python_version_tuple()[:2]) in PYTHONS
        and sys.implementation.name == "cpython"
        and sys.maxsize > 2**32
        and not sysconfig.get_config_var("Py_GIL_DISABLED")
        and sysconfig.get_platform() != "win-arm64"  # There, Windows emulates an x64 Python.
    )


def python_request() -> str:
    """In uv's words. It takes an installed Python if one fits, and fetches one if not."""
    if is_suitable_python():
        return sys.executable
    if sys.platform == "win32":
        return f"cpython-{PYTHONS[-1]}-windows-x86_64-none"
    return f"cpython>={PYTHONS[0]},<={PYTHONS[-1]}.99"


def obstacle() -> str:
    """Why no Python could run M3 on this computer, if none could."""
    system, processor = platform.system(), platform.machine()
    if system not in ("Linux", "Darwin", "Windows"):
        return f"M3 runs on Linux, macOS and Windows, and this is {system}."
    if processor.lower() not in ("x86_64", "amd64", "aarch64", "arm64"):
        return f"M3 needs a 64-bit Intel, AMD or Arm system, and this one is {processor}."
    # An older Python calls every recent macOS 10.16, so the kernel's version is asked.
    if system == "Darwin" and _numbers(platform.release()) < (
        OLDEST_MACOS + _DARWIN_AHEAD_OF_MACOS,
    ):
        return f"M3 needs macOS {OLDEST_MACOS} or later."
    if system == "Windows" and _numbers(platform.version()) < (10,):
        return "M3 needs Windows 10 or later."
    # Before 3.8, Python tells the library that it was built for, not the one that is here.
    if system == "Linux" and sys.version_info >= (3, 8):
        library, version = platform.libc_ver()
        if library != "glibc" or _numbers(version) < OLDEST_GLIBC:
            return "M3 needs a Linux with glibc {}.{} or later.".format(*OLDEST_GLIBC)
    return ""


def _numbers(version: str) -> tuple:
    return tuple(map(int, re.findall(r"\d+", version)))


if __name__ == "__main__":
    sys.exit(not is_suitable_python())
