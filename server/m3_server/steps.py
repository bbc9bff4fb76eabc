"""The progress of a download or an import, for a terminal or a log."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_SECONDS_BETWEEN_LINES = 10


def describe(step: str, done: int, total: int) -> str:
    return f"{step}: {min(done / total, 1):.0%}" if total else step


def occasional_lines(write: Callable[[str], object]) -> Callable[[str, int, int], None]:
    """Writes a line for each new step, and now and then within one."""
    last_step, last_time = "", 0.0

    def report(step: str, done: int, total: int) -> None:
        nonlocal last_step, last_time
        if step != last_step or time.monotonic() - last_time >= _SECONDS_BETWEEN_LINES:
            last_step, last_time = step, time.monotonic()
            write(describe(step, done, total))

    return report


@contextmanager
def showing_steps() -> Iterator[Callable[[str, int, int], None]]:
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    if not console.is_terminal:
        yield occasional_lines(lambda line: sys.stderr.write(f"{line}\n"))
        return
    bar = Progress(console=console, transient=True, speed_estimate_period=120)

    def report(step: str, done: int, total: int) -> None:
        if not bar.tasks or bar.tasks[0].description != step:
            for task in bar.task_ids:
                bar.remove_task(task)
            bar.add_task(step, total=total or None, completed=done)
            bar.start()  # Only now, so that what is announced first has a line of its own.
        bar.update(bar.task_ids[0], completed=done)

    try:
        yield report
    finally:
        bar.stop()
