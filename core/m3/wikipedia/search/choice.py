"""Which back end a command searches with."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from m3.base.errors import InputError
from m3.wikipedia.catalog import prefers_solr

if TYPE_CHECKING:
    from m3.wikipedia.search.solr.connection import Address
    from m3.wikipedia.search.solr.searching import SolrSearch


def chosen_address(solr: bool | None, solr_url: str | None) -> "Address | None":
    """A URL is never remembered: phrases go to another host only while the user names it."""
    if solr and solr_url:
        raise InputError(
            "Choose --solr (a private Solr) or --solr-url (an existing one), not both."
        )
    if solr is None:
        solr_url = solr_url or os.environ.get("M3_SOLR_URL")
    if not solr_url:
        return None
    from m3.wikipedia.search.solr.connection import Address

    return Address.parse(solr_url)


def chosen_solr(
    home: Path, folder: Path, solr: bool | None, solr_url: str | None
) -> "SolrSearch | None":
    """None for embedded search. Nothing is started yet."""
    address = chosen_address(solr, solr_url)
    if not (address or (prefers_solr(home) if solr is None else solr)):
        return None
    from m3.wikipedia.search.solr.searching import SolrSearch

    return SolrSearch(home, folder, address)
