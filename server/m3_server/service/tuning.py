"""Settings for the whole process, which suit a backend and which a library may not make."""

import ctypes
import gc
import os
import platform
import sys

_M_ARENA_MAX = -8


def tune_process() -> None:
    """Call it before NumPy is imported."""
    # The encoder's threads need the interpreter between posts, and by default wait 5 ms for it.
    sys.setswitchinterval(0.0005)
    # A timeline's matrices are small, so BLAS's other threads would only spin beside the encoder's.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # The caches hold millions of objects and no cycles, so frequent collections find nothing.
    gc.set_threshold(50_000, 10, 100)
    if platform.libc_ver()[0] == "glibc":
        # Otherwise each thread keeps a heap as large as its largest request: 400 MB in all.
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
    if sys.platform != "win32":
        # The encoder takes every core, and the reader's scrolling must not stutter for it.
        os.nice(10)
