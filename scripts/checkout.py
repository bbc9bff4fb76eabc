"""Sets up a checkout for scripts/run and scripts/test. Each step is redone only when stale."""

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("M3 needs Python 3.11 or later. Run this script with one: python3.12 scripts/run")

ROOT = Path(__file__).resolve().parent.parent
EXTENSION = ROOT / "extension"
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
ENVIRONMENT = {
    **os.environ,
    "PATH": f"{BIN}{os.pathsep}{os.environ.get('PATH', '')}",
    "VIRTUAL_ENV": str(VENV),
}


def tool(name: str) -> str:
    return shutil.which(name, path=ENVIRONMENT["PATH"]) or name


def call(name: str, *arguments: str, folder: Path = ROOT) -> None:
    """Shows the tool's output only if it fails."""
    result = subprocess.run(
        [tool(name), *arguments],
        cwd=folder,
        env=ENVIRONMENT,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    if result.returncode:
        sys.exit(f"{result.stdout.decode(errors='replace')}Failed: {name} {' '.join(arguments)}")


def set_up_python(purpose: str) -> None:
    pins = ROOT / "requirements" / f"{purpose}.txt"
    if not (BIN / "python").exists() and not (BIN / "python.exe").exists():
        shutil.rmtree(VENV, ignore_errors=True)  # The Python that it was made from may be gone.
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    with step(f"Installing Python packages to {purpose} M3", [pins]) as stale:
        if stale:
            call("python", "-m", "pip", "install", "--constraint", str(pins), "uv")
            call("uv", "pip", "install", "--compile-bytecode", "-r", str(pins))
    with step("Installing M3", [ROOT / "pyproject.toml", ROOT / "scripts/build_hook.py"]) as stale:
        if stale or not (ROOT / "core/m3/papers/wordnet_data").exists():
            flags = ("--reinstall", "--no-deps", "--no-build-isolation")
            call("uv", "pip", "install", *flags, "--editable", ".")


def set_up_extension(purpose: str) -> None:
    with step("Installing the extension's packages", [EXTENSION / "package-lock.json"]) as stale:
        needed = EXTENSION / "node_modules" / ("eslint" if purpose == "test" else "wxt")
        if stale or not needed.exists():
            scope = "--include=dev" if purpose == "test" else "--omit=dev"
            call("npm", "ci", scope, "--no-audit", "--no-fund", folder=EXTENSION)
    with step("Building the extension", extension_sources()) as stale:
        if stale or not (EXTENSION / ".output").exists():
            call("npm", "run", "build", folder=EXTENSION)


def extension_sources() -> Iterator[Path]:
    for folder, inside, names in os.walk(EXTENSION):
        inside[:] = [name for name in inside if name not in ("node_modules", ".output", ".wxt")]
        yield from (Path(folder, name) for name in names)


@contextmanager
def step(title: str, inputs: Iterable[Path]) -> Iterator[bool]:
    """Whether the inputs have changed, or moved, since the step last ended well."""
    digest = hashlib.sha256()
    for path in sorted(inputs):
        digest.update(bytes(path) + path.read_bytes())
    stamp = VENV / "stamps" / title
    stale = not stamp.exists() or stamp.read_text() != digest.hexdigest()
    if stale:
        print(f"{title}...", file=sys.stderr)
    yield stale
    if stale:
        stamp.parent.mkdir(exist_ok=True)
        stamp.write_text(digest.hexdigest())


def become(name: str, *arguments: str) -> None:
    """Hands this process over, so that signals reach the program itself."""
    command = [tool(name), *arguments]
    if os.name == "nt":
        sys.exit(subprocess.call(command, env=ENVIRONMENT))
    os.execve(command[0], command, ENVIRONMENT)
