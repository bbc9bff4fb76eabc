"""The organizer behind the routes: loaded in the background, replaced when Wikipedia changes."""

import logging
import threading
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from m3.base.errors import M3Error
from m3.base.hub import download_progress
from m3.base.model import Notice, Overview
from m3.wikipedia.search.choice import USUAL, SearchChoice
from m3_server.service.index_watcher import IndexWatcher, Status

if TYPE_CHECKING:
    from m3.organizer import Organizer

_LOADING_SECONDS = 10
_ON_ITS_WAY = "Wikipedia is on its way. Until it is ready, topics have no summaries."
_MODEL_IS_READY = Status(state="ready", progress=None, message="Ready")

log = logging.getLogger("m3")


class Engine:
    def __init__(self, home: Path, search: SearchChoice = USUAL, *, download: bool = False) -> None:
        address = search.address()
        self.remote_solr = address.remote_host if address else None
        self._home = home
        self._search = search
        self._watcher = IndexWatcher(home, download=download, on_new_index=self._reload)
        self._organizer: Organizer | None = None
        self._index_fault: str | None = None
        self._model = Status(state="importing", progress=None, message="Loading")
        self._loading = threading.Lock()
        self._warming: threading.Thread | None = None
        self._closed = False

    def start(self) -> None:
        self._watcher.start()
        self._start_warming()

    def close(self) -> None:
        self._closed = True
        self._watcher.close()
        if self._warming:
            # Python aborts if it exits while a thread is loading a model. A download may be cut.
            self._warming.join(_LOADING_SECONDS)
        if self._organizer:
            self._organizer.close()

    def organizer(self) -> "Organizer":
        with self._loading:
            if self._organizer is None:
                self._organizer = self._load()
            return self._organizer

    def wikipedia_status(self) -> Status:
        self.organizer()  # Only opening an index shows whether it is whole.
        if self._index_fault:
            return Status(state="failed", progress=None, message=self._index_fault)
        return self._watcher.status

    def model_status(self) -> Status:
        done, total = download_progress()
        if total:
            message = f"Fetching {total / 1e6:.0f} MB from Hugging Face. Topics need it."
            return Status(state="downloading", progress=min(done / total, 1), message=message)
        if self._model["state"] == "failed":  # A request may since have fetched it.
            from m3.auto.reading.sentences import load_encoder

            if self.organizer().resources.has_loaded(load_encoder):
                return _MODEL_IS_READY
        return self._model

    def explained(self, overview: Overview) -> Overview:
        """The library can only advise a download. Here we may know that one is under way."""
        status = self.wikipedia_status()
        if status["state"] == "missing":
            return overview
        message = status["message"] if status["state"] == "failed" else _ON_ITS_WAY
        notices = [
            Notice(notice.code, message) if notice.code == "no_wikipedia" else notice
            for notice in overview.notices
        ]
        return replace(overview, notices=notices)

    def _load(self) -> "Organizer":
        """An index that cannot be opened costs Wikipedia's names, not the topics."""
        from m3.base.resources import Resources
        from m3.organizer import Organizer
        from m3.wikipedia.opening import open_wikipedia

        try:
            wikipedia = open_wikipedia(self._home, self._search)
        except M3Error as error:
            log.error("%s", error)
            self._index_fault = str(error)
            return Organizer(Resources(self._home))
        self._index_fault = None
        return Organizer(Resources(self._home, wikipedia))

    def _reload(self) -> None:
        fresh = self._load()
        with self._loading:
            stale, self._organizer = self._organizer, fresh
        if stale:
            stale.close()
        self._start_warming()

    def _start_warming(self) -> None:
        warming = threading.Thread(target=self._warm_up, name="warm-up", daemon=True)
        warming.start()
        self._warming = warming

    def _warm_up(self) -> None:
        organizer = self.organizer()
        try:
            organizer.warm_up()
            self._model = _MODEL_IS_READY
            if (wikipedia := organizer.resources.wikipedia) and not self._closed:
                wikipedia.search.warm_up()
        except M3Error as error:
            log.error("%s", error)
            if self._model != _MODEL_IS_READY:
                self._model = Status(state="failed", progress=None, message=str(error))
