"""A worker process: runs pickled jobs from standard input until that closes."""

import gc
import os
import pickle
import sys
from contextlib import suppress


def serve() -> None:
    # A job makes millions of objects and hardly a cycle. Collecting would take a tenth of its time.
    gc.set_threshold(100_000)
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            work, arguments = pickle.load(sys.stdin.buffer)
            try:
                result = work(*arguments)
            except Exception as error:
                result = error
            pickle.dump(result, sys.stdout.buffer)
            sys.stdout.buffer.flush()
    os._exit(0)  # With the parent gone, a normal exit would complain of a broken pipe.


if __name__ == "__main__":
    serve()
