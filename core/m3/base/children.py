"""Starts the processes that work for M3 in the background."""

import subprocess
import sys
from collections.abc import Sequence
from typing import Any


def python_command(module: str, *arguments: str) -> list[str]:
    """`-P` keeps a file in the working folder from standing in for a module."""
    return [sys.executable, "-P", "-m", module, *arguments]


def start_child(command: Sequence[str], **options: Any) -> subprocess.Popen[bytes]:  # noqa: ANN401
    """Ctrl-C does not reach it, so that its parent decides when it ends. It opens no window.

    `options` are those of `Popen`. By default it has no standard input or output.
    """
    if sys.platform == "win32":
        options["creationflags"] = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
    else:
        options["start_new_session"] = True
    for stream in ("stdin", "stdout"):
        options.setdefault(stream, subprocess.DEVNULL)
    return subprocess.Popen(command, **options)
