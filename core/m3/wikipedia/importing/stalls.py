"""Bounds the time that one page may take.

The C tokenizer cannot be interrupted, so the worker is ended. A note on disk tells its
successor which page to spare the parser.
"""

import faulthandler
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

PAGE_SECONDS = 5.0
"""Of processor time, so that a busy computer loses no page. The longest articles need about 1."""


class Stalled(Exception):
    """The page has ended a worker before."""


class StallGuard:
    def __init__(self, notes: Path) -> None:
        notes.touch()
        self._notes = notes.open("r+b", buffering=0)
        self._stalled = set(self._notes.read().split())
        self._end = self._notes.tell()
        self._page = 0

    @contextmanager
    def parsing(self) -> Iterator[None]:
        self._page += 1
        if (note := b"%d" % self._page) in self._stalled:
            raise Stalled
        self._notes.seek(self._end)
        self._notes.write(note + b" ")
        _end_process_after(PAGE_SECONDS)
        try:
            yield
        finally:
            _end_process_after(0)

    def close(self) -> None:
        self._notes.close()


def _end_process_after(seconds: float) -> None:
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, seconds)
    elif seconds:
        faulthandler.dump_traceback_later(4 * seconds, exit=True)
    else:
        faulthandler.cancel_dump_traceback_later()
