"""Worker processes that outlast a page that stalls them, and never outlive the import.

The standard pools fail every job when one worker dies, and leave workers behind when killed.
"""

import os
import pickle
import queue
import subprocess
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar, cast

from joblib import cpu_count

from m3.base.children import python_command, start_child
from m3.base.errors import M3Error

T = TypeVar("T")

_TRIES = 20


class Workers:
    def __init__(self) -> None:
        self._all = [_Worker() for _ in range(cpu_count())]
        self._idle: queue.LifoQueue[_Worker] = queue.LifoQueue()
        for worker in self._all:
            self._idle.put(worker)
        self._threads = ThreadPoolExecutor(len(self._all))

    def map(self, work: Callable[..., T], jobs: Iterable[tuple[Any, ...]]) -> Iterator[T]:
        """Results in order. Only a few jobs are drawn ahead, which bounds memory."""
        running: deque[Future[Any]] = deque()
        for job in jobs:
            running.append(self._threads.submit(self._run, pickle.dumps((work, job))))
            if len(running) > 3 * len(self._all):
                yield cast(T, running.popleft().result())
        while running:
            yield cast(T, running.popleft().result())

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._all:
            worker.dismiss()
        self._threads.shutdown()
        for worker in self._all:
            worker.stop()

    def _run(self, job: bytes) -> object:
        worker = self._idle.get()
        try:
            result = worker.run(job)
        finally:
            self._idle.put(worker)
        if isinstance(result, Exception):
            raise result
        return result


class _Worker:
    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._dismissed = False

    def run(self, job: bytes) -> object:
        """A job that kills the process is given to a new one."""
        for _ in range(_TRIES):
            if self._dismissed:
                break
            process = self._process = self._process or start_child(
                python_command(f"{__package__}.worker"),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
            )
            assert process.stdin and process.stdout
            try:
                process.stdin.write(job)
                process.stdin.flush()
                return pickle.load(process.stdout)
            except (OSError, EOFError, pickle.UnpicklingError):
                self.stop()
        raise M3Error("The import's workers keep being killed, perhaps for lack of memory.")

    def dismiss(self) -> None:
        self._dismissed = True
        if process := self._process:
            process.kill()

    def stop(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(OSError), process:
                process.kill()
