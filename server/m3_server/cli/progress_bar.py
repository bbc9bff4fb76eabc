"""Progress, as a bar on a terminal and as lines in a log."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from m3.base.progress import Progress
from m3_server.service.progress_lines import occasional_lines

_QUIET_SECONDS = 4


@contextmanager
def showing_steps() -> Iterator[Progress]:
    from rich.console import Console
    from rich.progress import Progress as Bar

    console = Console(stderr=True)
    if not console.is_terminal:
        yield occasional_lines(lambda line: sys.stderr.write(f"{line}\n"))
        return
    bar = Bar(console=console, transient=True, speed_estimate_period=120)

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


@contextmanager
def showing_progress() -> Iterator[Progress]:
    """A terminal's bar vanishes afterwards. A log's lines stay, so short work writes none."""
    start = time.monotonic() + (0 if sys.stderr.isatty() else _QUIET_SECONDS)
    with showing_steps() as show:

        def report(step: str, done: int, total: int) -> None:
            if time.monotonic() >= start:
                show(step, done, total)

        yield report
