"""The organizer behind the routes: loaded in the background, replaced when Wikipedia arrives."""

import logging
import threading
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from m3.errors import M3Error

if TYPE_CHECKING:
    from m3.organizer import Organizer

log = logging.getLogger("m3")


class Engine:
    def __init__(
        self,
        home: Path,
        *,
        solr: bool | None = None,
        solr_url: str | None = None,
        download: bool = False,
    ) -> None:
        self._home = home
        self._solr = solr
        self._solr_url = solr_url
        self._organizer: Organizer | None = None
        self._loading = threading.Lock()

    def start(self) -> None:
        threading.Thread(target=self._warm_up, name="warm-up", daemon=True).start()

    def organizer(self) -> "Organizer":
        from m3.organizer import Organizer

        with self._loading:
            if self._organizer is None:
                self._organizer = Organizer.load(
                    self._home, solr=self._solr, solr_url=self._solr_url
                )
            return self._organizer

    def status(self) -> dict[str, object]:
        state = "ready" if self.organizer().resources.wikipedia else "missing"
        return {
            "wikipedia": {"state": state, "progress": None, "message": ""},
            "remote_solr": urlsplit(self._solr_url).hostname if self._solr_url else None,
        }

    def close(self) -> None:
        with self._loading:
            if self._organizer and (wikipedia := self._organizer.resources.wikipedia):
                wikipedia.close()

    def _warm_up(self) -> None:
        try:
            self.organizer().warm_up()
        except M3Error as error:
            log.error("%s", error)
