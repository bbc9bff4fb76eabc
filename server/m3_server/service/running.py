"""Which backend is running for a home."""

from contextlib import suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from m3_server.service.pairing import last_paired_url


def pairing_lock(home: Path) -> BaseFileLock:
    """Held by the one backend that the extension in `home` is paired with."""
    # Whoever only looks holds it too, for an instant.
    return FileLock(home / "serve.lock", timeout=0.2)


def paired_backend(home: Path) -> str | None:
    """The address of that backend, if it is running."""
    if url := last_paired_url(home):
        with suppress(Timeout), pairing_lock(home):
            return None
    return url
