"""A Windows Python under Wine, in a virtual environment with this checkout and its pins."""

import asyncio
import os
import shutil
import subprocess
import sys
from pathlib import Path

import rattler

from checkout import step
from environment import ROOT, VARIABLES, call, failure

FOLDER = ROOT / ".cache" / "windows"
PYTHON = FOLDER / "venv" / "Scripts" / "python.exe"
# Later ones call functions that Debian's Wine 8 lacks.
_VERSION = "3.11"
_COMPILER = "x86_64-w64-mingw32-gcc"
_DEBIAN_PACKAGES = ("wine", "wine64", "gcc-mingw-w64-x86-64-win32")
# Rust's standard library takes its random bytes from a function that Wine 8 lacks too.
_RANDOM_BYTES = """
unsigned char SystemFunction036(void *buffer, unsigned long length);

__declspec(dllexport) int ProcessPrng(void *buffer, unsigned long long length) {
    return SystemFunction036(buffer, length) != 0;
}
"""

VARIABLES |= {
    "WINEPREFIX": str(FOLDER / "prefix"),
    "WINEDEBUG": "-all",
    # No .NET, no HTML engine, no menu entries, and Microsoft's C library where there is one.
    "WINEDLLOVERRIDES": "mscoree=;mshtml=;winemenubuilder.exe=;ucrtbase=n,b",
    "LC_ALL": "C.UTF-8",  # Or Wine cannot name a file in any script but ASCII.
    "M3_HOME": str(FOLDER / "home"),
}
VARIABLES.setdefault("M3_DOWNLOADS", str(ROOT / ".cache" / "downloads"))


def set_up() -> None:
    _get_wine()
    with step("Installing Python for Windows", [Path(__file__)]) as stale:
        if stale or not PYTHON.exists():
            shutil.rmtree(FOLDER, ignore_errors=True)
            asyncio.run(_install_python(FOLDER / "python"))
            _make_prefix()
            python, venv = str(FOLDER / "python" / "python.exe"), str(FOLDER / "venv")
            call("wine", python, "-m", "venv", "--without-pip", venv)
    print("Installing packages for Windows...", file=sys.stderr)
    target = ("--target", str(FOLDER / "venv" / "Lib" / "site-packages"))
    windows = ("--python-platform", "x86_64-pc-windows-msvc", "--python-version", _VERSION)
    pins = ("-r", "requirements/run.txt", "-c", "requirements/test.txt", "pytest", "hypothesis")
    call("uv", "pip", "install", *target, *windows, *pins)
    call("uv", "pip", "install", *target, "--no-deps", "--no-build-isolation", "--editable", ".")
    # It fetches both models, on Linux, whose certificates Wine may lack.
    failure("m3", "doctor")


def run_python(*arguments: str) -> int:
    # Through a pipe: under Wine, a virtual environment's Python cannot write to a Unix file.
    with subprocess.Popen(
        ["wine", str(PYTHON), *arguments],
        cwd=ROOT,
        env=VARIABLES,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as python:
        while output := python.stdout.read1():
            sys.stdout.buffer.write(output)
            sys.stdout.buffer.flush()
    return python.returncode


def _get_wine() -> None:
    if shutil.which("wine") and shutil.which(_COMPILER):
        return
    if not shutil.which("apt-get") or os.geteuid():
        sys.exit(f"Install Wine and MinGW first. On Debian: {' '.join(_DEBIAN_PACKAGES)}")
    print("Installing Wine...", file=sys.stderr)
    call("apt-get", "update")
    call("apt-get", "install", "--yes", "--no-install-recommends", *_DEBIAN_PACKAGES)


async def _install_python(prefix: Path) -> None:
    windows, client = rattler.Subdir("win-64"), rattler.Client()
    system = rattler.PackageName("__win"), rattler.Version("10"), rattler.BuildString("0")
    records = await rattler.solve(
        ["conda-forge"],
        [f"python={_VERSION}"],
        rattler.Gateway(client=client),
        [windows, rattler.Subdir("noarch")],
        virtual_packages=[rattler.GenericVirtualPackage(*system)],
    )
    await rattler.install(records, prefix, platform=windows, show_progress=False, client=client)


def _make_prefix() -> None:
    call("wine", "winecfg", "-v", "win10")
    (source := FOLDER / "random_bytes.c").write_text(_RANDOM_BYTES)
    library = FOLDER / "prefix" / "drive_c" / "windows" / "system32" / "bcryptprimitives.dll"
    call(_COMPILER, "-shared", str(source), "-ladvapi32", "-o", str(library))
