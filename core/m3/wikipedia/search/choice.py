"""Which back end a command searches with."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from m3.base.errors import InputError
from m3.wikipedia import indexes

if TYPE_CHECKING:
    from m3.wikipedia.search.solr.connection import Address
    from m3.wikipedia.search.solr.searching import SolrSearch


class _Remembered(indexes.Versioned):
    """Never a URL: phrases go to another host only while the user names it."""

    solr: bool = False


@dataclass(frozen=True)
class SearchChoice:
    """With neither field, `M3_SOLR_URL` decides, or else what the home remembers."""

    solr: bool | None = None
    """Whether the home's private Solr searches, or the embedded index."""
    url: str | None = field(default=None, repr=False)
    """Of an existing Solr. It may hold a password."""

    def address(self) -> "Address | None":
        """Of the existing Solr, if one is named. Raises an InputError for unusable options."""
        if self.solr and self.url:
            raise InputError(
                "Choose --solr (a private Solr) or --solr-url (an existing one), not both."
            )
        url = self.url or (os.environ.get("M3_SOLR_URL") if self.solr is None else None)
        if not url:
            return None
        from m3.wikipedia.search.solr.connection import Address

        return Address.parse(url)

    def solr_search(self, home: Path, folder: Path) -> "SolrSearch | None":
        """None for embedded search. Nothing is started yet."""
        address = self.address()
        if not (address or (_prefers_solr(home) if self.solr is None else self.solr)):
            return None
        from m3.wikipedia.search.solr.searching import SolrSearch

        return SolrSearch(home, folder, address)

    def remember(self, home: Path) -> None:
        if self.solr is not None and self.solr != _prefers_solr(home):
            indexes.write(_remembered_path(home), _Remembered(self.solr))


USUAL = SearchChoice()
EMBEDDED = SearchChoice(solr=False)


def _prefers_solr(home: Path) -> bool:
    return (indexes.read(_remembered_path(home), _Remembered) or _Remembered()).solr


def _remembered_path(home: Path) -> Path:
    return indexes.wikipedia_folder(home) / "search.json"
