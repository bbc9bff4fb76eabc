"""A small process that runs the private Solr for as long as any M3 process holds a lease on it.

A lease is a file lock, which the system frees however its holder ends.
"""

import ctypes
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from m3.base.children import start_child

RUNNING, CHANGING, LEASES = "running.lock", "changing.lock", "leases"
_PR_SET_PDEATHSIG = 1


def is_locked(path: Path) -> bool:
    try:
        with FileLock(path, blocking=False):
            return False
    except Timeout:
        return True


def is_leased(folder: Path) -> bool:
    """Call it with CHANGING locked."""
    for lease in (folder / LEASES).glob("*"):
        if is_locked(lease):
            return True
        lease.unlink(missing_ok=True)
    return False


def supervise(folder: Path, command: list[str]) -> None:
    with FileLock(folder / RUNNING) as running:
        solr = start_child(
            command,
            stdout=sys.stdout,
            stderr=sys.stderr,
            preexec_fn=_end_with_parent if sys.platform == "linux" else None,
        )
        try:
            while solr.poll() is None:
                time.sleep(0.1)
                with suppress(Timeout), FileLock(folder / CHANGING, blocking=False):
                    if not is_leased(folder):
                        _stop(solr)
                        running.release()
        finally:
            _stop(solr)


def _stop(solr: subprocess.Popen[bytes]) -> None:
    # Lucene's commits survive this, and whatever is not committed is not wanted.
    solr.kill()
    solr.wait()


def _end_with_parent() -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    supervise(Path(sys.argv[1]), sys.argv[2:])
