"""Decides whose request the processor works on: small ones first, abandoned ones not at all."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from m3.base.progress import Progress

CHARACTERS_A_SECOND = 20_000
"""Well under the default method's pace, so that a request is due some time after it could end."""
_MUCH_LARGER = 2
_SECONDS_BETWEEN_LOOKS = 0.2


class AbandonedError(Exception):
    """The caller has hung up."""


@dataclass(frozen=True, eq=False)
class _Ticket:
    size: int
    due: float

    def waits_for(self, other: "_Ticket") -> bool:
        """Going by due time, none waits for ever. An overdue large job still holds up no small."""
        return other.due < self.due and other.size <= _MUCH_LARGER * self.size


class Scheduler:
    """Threads cannot be stopped from outside, so each asks here whenever it reports progress."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._tickets: set[_Ticket] = set()
        self._changed = threading.Condition()

    @contextmanager
    def turn(self, size: int, is_abandoned: Callable[[], bool]) -> Iterator[Progress]:
        """Waits for a job's turn. What it yields waits again, or raises `AbandonedError`.

        `size` is the job's cost, in characters of posts for the default method.
        """
        ticket = _Ticket(size, self._clock() + size / CHARACTERS_A_SECOND)

        def checkpoint(step: str, done: int, total: int) -> None:
            with self._changed:
                while True:
                    if is_abandoned():
                        raise AbandonedError
                    if not any(map(ticket.waits_for, self._tickets)):
                        return
                    self._changed.wait(_SECONDS_BETWEEN_LOOKS)

        with self._changed:
            self._tickets.add(ticket)
        try:
            checkpoint("Waiting", 0, 0)
            yield checkpoint
        finally:
            with self._changed:
                self._tickets.remove(ticket)
                self._changed.notify_all()
