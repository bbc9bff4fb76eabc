"""Makes .venv, from whichever Python 3 the user has, and runs its programs."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import systems

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
VARIABLES = {
    **os.environ,
    "PATH": f"{BIN}{os.pathsep}{os.environ.get('PATH', '')}",
    "VIRTUAL_ENV": str(VENV),
}


def tool(name: str) -> str:
    return shutil.which(name, path=VARIABLES["PATH"]) or name


def failure(name: str, *arguments: str, folder: Path = ROOT) -> str:
    """What the program printed if it failed, and nothing if it succeeded."""
    try:
        result = subprocess.run(
            [tool(name), *arguments],
            cwd=str(folder),
            env=VARIABLES,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
    except OSError as error:
        return f"{error}\n"
    return (result.stdout.decode(errors="replace") or "\n") if result.returncode else ""


def call(name: str, *arguments: str, folder: Path = ROOT) -> None:
    output = failure(name, *arguments, folder=folder)
    if output:
        sys.exit(f"{output}Failed: {name} {' '.join(arguments)}")


def become(name: str, *arguments: str) -> None:
    """Hands this process over, so that signals reach the program itself."""
    command = [tool(name), *arguments]
    if os.name == "nt":
        signal.signal(signal.SIGINT, lambda *_: None)  # The program gets Ctrl-C too.
        sys.exit(subprocess.call(command, env=VARIABLES))
    os.execve(command[0], command, VARIABLES)


def is_usable() -> bool:
    """It may be half made, or of a Python that is unsuitable or gone."""
    python, uv = (shutil.which(name, path=str(BIN)) for name in ("python", "uv"))
    return bool(python and uv) and not (failure(python, systems.__file__) or failure(uv, "-V"))


def create(pins: Path) -> None:
    """With only uv in it."""
    if systems.obstacle():
        sys.exit(systems.obstacle())
    print("Making a Python environment in .venv...", file=sys.stderr)
    shutil.rmtree(str(VENV), ignore_errors=True)
    [pinned_uv] = [line for line in pins.read_text().splitlines() if line.startswith("uv==")]
    with tempfile.TemporaryDirectory() as scratch:
        uv = shutil.which("uv") or _fetch_uv(pinned_uv, Path(scratch))
        request = systems.python_request()
        output = failure(uv, "venv", "--no-project", "--python", request, str(VENV))
        if output and request != sys.executable:
            wanted = f"Python {systems.PYTHONS[0]} to {systems.PYTHONS[-1]}"
            sys.exit(f"M3 needs {wanted}, and none was found or could be fetched: install one.")
        if output:
            sys.exit(f"{output}Failed to make {VENV}")
        call(uv, "pip", "install", "--python", str(VENV), pinned_uv)


def _fetch_uv(requirement: str, scratch: Path) -> str:
    if sys.version_info < (3, 7):  # noqa: UP036
        sys.exit("This Python is too old to set M3 up: use 3.7 or later, or install uv.")
    python = sys.executable
    if failure(python, "-m", "pip", "--version"):
        python = str(scratch / "pip" / BIN.name / "python")
        if failure(sys.executable, "-m", "venv", str(scratch / "pip")):
            sys.exit("This Python has no pip: install it (python3-pip on Linux), or install uv.")
    # uv is a program, whichever Python asks for it.
    flags = ("--ignore-requires-python", "--only-binary", "uv", "--target", str(scratch / "uv"))
    call(python, "-m", "pip", "install", *flags, requirement)
    return str(next(path for path in scratch.glob("uv/*/uv*") if path.stem == "uv"))
