"""Keeps a command running until it is stopped."""

import time
from collections.abc import Callable


def wait_until(is_over: Callable[[], bool] = lambda: False) -> None:
    """A stop comes out of it as a KeyboardInterrupt."""
    # A signal that another thread receives, or that comes just before a sleep, does not end it.
    while not is_over():
        time.sleep(0.5)
