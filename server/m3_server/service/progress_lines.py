"""The progress of a download or an import, in words."""

import time
from collections.abc import Callable

from m3.base.progress import Progress

_SECONDS_BETWEEN_LINES = 10


def describe(step: str, done: int, total: int) -> str:
    return f"{step}: {min(done / total, 1):.0%}" if total else step


def occasional_lines(write: Callable[[str], object]) -> Progress:
    """Writes a line for each new step, and now and then within one."""
    last_step, last_time = "", 0.0

    def report(step: str, done: int, total: int) -> None:
        nonlocal last_step, last_time
        if step != last_step or time.monotonic() - last_time >= _SECONDS_BETWEEN_LINES:
            last_step, last_time = step, time.monotonic()
            write(describe(step, done, total))

    return report
