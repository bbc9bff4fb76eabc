"""Sets up a checkout for scripts/run and scripts/test. Each step is redone only when stale.

It and what it imports must run on Python 3.6.
"""

import hashlib
import os
import sys
from contextlib import contextmanager
from pathlib import Path
from typing import Iterable, Iterator

import environment
from environment import ROOT, VENV, call

EXTENSION = ROOT / "extension"
_STAMPS = VENV / "stamps"
_UNFINISHED = "unfinished"


def set_up_python(purpose: str) -> None:
    pins = ROOT / "requirements" / f"{purpose}.txt"
    title = f"Installing Python packages to {purpose} M3"
    # An install that was cut off may have left a package half there.
    was_cut_off = (_STAMPS / title).exists() and (_STAMPS / title).read_text() == _UNFINISHED
    if was_cut_off or not environment.is_usable():
        environment.create(pins)
    with step(title, [pins]) as stale:
        if stale:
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
    stamp = _STAMPS / title
    stale = not stamp.exists() or stamp.read_text() != digest.hexdigest()
    if stale:
        print(f"{title}...", file=sys.stderr)
        stamp.parent.mkdir(exist_ok=True)
        stamp.write_text(_UNFINISHED)
    yield stale
    if stale:
        stamp.write_text(digest.hexdigest())
