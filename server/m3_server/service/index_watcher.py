"""Fetches a backend's first Wikipedia index, and notices each new one."""

import gc
import json
import logging
import subprocess
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Literal, TypedDict

from filelock import FileLock

from m3.base.children import python_command, start_child
from m3.base.errors import M3Error
from m3.wikipedia import indexes
from m3.wikipedia.importing.steps import INDEXING, LINKING, READING
from m3_server.service.progress_lines import describe, occasional_lines

_SECONDS_BETWEEN_LOOKS = 0.5
_SECONDS_FOR_IMPORT_TO_END = 5
_REMEDY = "Until `m3 wiki download` succeeds, topics have no summaries."
# The share of the whole import at which each step starts and ends.
_IMPORT_STEPS = {READING: (0, 0.8), LINKING: (0.8, 0.85), INDEXING: (0.85, 1)}

log = logging.getLogger("m3")


class Status(TypedDict):
    state: Literal["missing", "downloading", "importing", "ready", "failed"]
    progress: float | None
    message: str


class IndexWatcher:
    """Calls `on_new_index`, from a thread, whenever any process swaps an index in."""

    def __init__(self, home: Path, *, download: bool, on_new_index: Callable[[], None]) -> None:
        self._home = home
        self._download = download
        self._on_new_index = on_new_index
        self._closed = threading.Event()
        self._fetch: subprocess.Popen[bytes] | None = None
        self._seen = self._stamp()
        self.status = self._on_disk()

    def start(self) -> None:
        if self._download and self._seen is None:
            self.status = Status(state="downloading", progress=None, message="Finding the dump")
            command = python_command(f"{__package__}.first_fetch", str(self._home))
            self._fetch = start_child(command, stdout=subprocess.PIPE)
            threading.Thread(target=self._follow, args=(self._fetch,), daemon=True).start()
        threading.Thread(target=self._watch, name="wikipedia", daemon=True).start()

    def close(self) -> None:
        self._closed.set()
        if self._fetch:
            self._fetch.kill()
            self._fetch.wait()

    def _follow(self, fetch: subprocess.Popen[bytes]) -> None:
        write_line = occasional_lines(lambda line: log.info("Wikipedia: %s", line))
        plan, failure = "", "The download or the import ended unexpectedly."
        with fetch:
            for line in fetch.stdout or ():
                if self._stamp():
                    continue
                match json.loads(line):
                    case "plan", plan:
                        log.info("%s To skip it, start with --no-download.", plan)
                        self.status = Status(state="downloading", progress=0, message=plan)
                    case "progress", step, done, total:
                        write_line(step, done, total)
                        self.status = _under_way(plan, step, done, total)
                    case "failure", failure:
                        pass
        if self._stamp() is None and not self._closed.is_set():
            message = f"No Wikipedia yet. {failure} {_REMEDY}"
            log.warning("%s", message)
            self.status = Status(state="failed", progress=None, message=message)

    def _watch(self) -> None:
        while not self._closed.wait(_SECONDS_BETWEEN_LOOKS):
            if (stamp := self._stamp()) == self._seen:
                continue
            self._seen = stamp
            try:
                self._on_new_index()
                self.status = self._on_disk()
            except M3Error as error:
                self.status = Status(state="failed", progress=None, message=str(error))
            log.info("%s", self.status["message"])
            self._remove_old_index()

    def _remove_old_index(self) -> None:
        """On Windows the import could not, since this process had the files mapped."""
        gc.collect()
        lock = FileLock(indexes.import_lock_path(self._home), timeout=_SECONDS_FOR_IMPORT_TO_END)
        with suppress(M3Error, OSError), lock:
            if current := indexes.read_manifest(self._home):
                indexes.remove_unused(self._home, current)

    def _on_disk(self) -> Status:
        try:
            manifest = indexes.read_manifest(self._home)
        except M3Error as error:
            return Status(state="failed", progress=None, message=str(error))
        if manifest is None:
            return Status(state="missing", progress=None, message=f"No Wikipedia yet. {_REMEDY}")
        message = f"Wikipedia is ready: {manifest.wiki}, {manifest.counts.articles:,} articles."
        return Status(state="ready", progress=None, message=message)

    def _stamp(self) -> bytes | None:
        try:
            return indexes.manifest_path(self._home).read_bytes()
        except OSError:
            return None


def _under_way(plan: str, step: str, done: int, total: int) -> Status:
    share = min(done / total, 1) if total else None
    if step not in _IMPORT_STEPS:
        message = plan if share is not None else describe(step, done, total)
        return Status(state="downloading", progress=share, message=message)
    start, end = _IMPORT_STEPS[step]
    return Status(state="importing", progress=start + (end - start) * (share or 0), message=step)
