"""Worker processes that give up on a page that stalls them, and never outlive the import."""

import _thread
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import contextmanager
from typing import Any, TypeVar

import loky

from m3.errors import M3Error

T = TypeVar("T")

PAGE_SECONDS = 5.0
"""Of processor time, so that a busy computer loses no page. The longest articles need about 1."""
_deadline: float | None = None


class Stalled(Exception):
    """A page used up its time."""


class Workers:
    def __init__(self) -> None:
        self._count = loky.cpu_count()
        self._pool = loky.ProcessPoolExecutor(
            self._count,
            initializer=_start_watch,
            initargs=(os.getpid(),),
            env={"OPENBLAS_NUM_THREADS": "1"},
        )

    def map(self, work: Callable[..., T], jobs: Iterable[tuple[Any, ...]]) -> Iterator[T]:
        """Results in order. Only a few jobs are drawn ahead, which bounds memory."""
        running: deque[Future[T]] = deque()
        try:
            for job in jobs:
                running.append(self._pool.submit(work, *job))
                if len(running) > 2 * self._count:
                    yield running.popleft().result()
            while running:
                yield running.popleft().result()
        except BrokenExecutor as error:
            raise M3Error("A worker process was killed, perhaps for lack of memory.") from error

    def close(self) -> None:
        self._pool.shutdown()


@contextmanager
def time_limit() -> Iterator[None]:
    """Raises Stalled in a worker. The C tokenizer calls into Python, so it can be interrupted."""
    global _deadline
    deadline = _deadline = time.process_time() + PAGE_SECONDS
    try:
        yield
    except Exception as error:
        # The tokenizer may report the interruption as an error of its own.
        if time.process_time() > deadline:
            raise Stalled from error
        raise
    finally:
        _deadline = None


def _start_watch(parent: int) -> None:
    signal.signal(signal.SIGINT, _interrupt_if_late)
    threading.Thread(target=_watch, args=(parent,), daemon=True).start()


def _interrupt_if_late(*_: object) -> None:
    if _deadline is not None and time.process_time() > _deadline:
        raise Stalled


def _watch(parent: int) -> None:
    while os.name == "nt" or os.getppid() == parent:
        time.sleep(0.2)
        _thread.interrupt_main()
    os._exit(1)
