"""The welcome page's address, and opening it once."""

import hmac
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from m3.base.children import python_command, start_child


def welcome_key(token: str) -> str:
    """Keeps other users and extensions from the page, which names folders. It opens no route."""
    return hmac.new(token.encode(), b"m3 welcome page", "sha256").hexdigest()[:16]


def welcome_url(backend_url: str, token: str) -> str:
    return f"{backend_url}/welcome/{welcome_key(token)}/"


def has_screen() -> bool:
    if sys.platform in ("win32", "darwin"):
        return "SSH_CONNECTION" not in os.environ
    return bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


@contextmanager
def first_welcome(home: Path, wanted: bool) -> Iterator[Callable[[str], None]]:
    """Yields a function that opens an address, unless this home has had its welcome.

    The browser is started by a process that begins now, so that it does not inherit the low
    priority that a backend takes later.
    """
    marker = home / "welcomed"
    if not wanted or marker.exists() or not has_screen():
        yield lambda _: None
        return
    opener = start_child(python_command(__name__), stdin=subprocess.PIPE, stderr=subprocess.DEVNULL)
    assert opener.stdin
    with opener.stdin as pipe:

        def welcome(url: str) -> None:
            marker.touch()
            pipe.write(url.encode())
            pipe.close()

        yield welcome


if __name__ == "__main__" and (address := sys.stdin.read()):
    import webbrowser

    webbrowser.open(address)
