"""How long work reports on itself."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import TypeVar

T = TypeVar("T")
Progress = Callable[[str, int, int], None]
"""Told the name of a step, how much of it is done, and how much there is.

It may wait, to let other work go first, or raise, to stop the work. So call it every few
hundredths of a second, and never while holding a lock.
"""

_SMALLEST_BATCH, _LARGEST_BATCH = 32, 1000
_REPORTS_A_STEP = 200


def unreported(step: str, done: int, total: int) -> None:
    """The `Progress` of work that nobody watches."""


def batches(progress: Progress, step: str, items: Sequence[T]) -> Iterator[Sequence[T]]:
    """The items, a few at a time, with a report after each batch. An archive's are larger."""
    size = min(max(len(items) // _REPORTS_A_STEP, _SMALLEST_BATCH), _LARGEST_BATCH)
    for start in range(0, len(items), size):
        yield items[start : start + size]
        progress(step, min(start + size, len(items)), len(items))


def reporting(progress: Progress, step: str, items: Sequence[T]) -> Iterator[T]:
    """The items one by one, with the reports of `batches`."""
    return chain.from_iterable(batches(progress, step, items))
