"""The state of the index and of its search, for `m3 wiki status` and `m3 doctor`."""

from contextlib import closing
from pathlib import Path

from m3.base import conda
from m3.base.errors import M3Error
from m3.wikipedia.indexes import index_folder, read_manifest, wikipedia_folder
from m3.wikipedia.opening import open_wikipedia
from m3.wikipedia.search.choice import EMBEDDED, SearchChoice


def check_index(home: Path, *, verify: bool = False) -> str:
    """What the index is. Raises an M3Error that gives the mend."""
    wikipedia = open_wikipedia(home, EMBEDDED, verify=verify)
    if wikipedia is None:
        raise M3Error("There is no Wikipedia index yet. Run `m3 wiki download`.")
    with closing(wikipedia):
        found = f"{wikipedia.manifest.wiki}, {wikipedia.store.article_count:,} articles"
    if verify and not wikipedia.manifest.checksums:
        return f"{found}. It has no checksums, so only cut or blank files show; an import adds them"
    return found


def check_search(home: Path, choice: SearchChoice) -> str:
    """Which search is chosen, and that it answers. Raises an M3Error that gives the mend."""
    manifest = read_manifest(home)
    folder = index_folder(home, manifest) if manifest else wikipedia_folder(home) / "none"
    if (search := choice.solr_search(home, folder)) is None:
        return "embedded search, which needs no Solr"
    from m3.wikipedia.search.solr import launch

    address = choice.address()
    if not address and not launch.is_installed(home):
        raise M3Error("Solr is not installed yet. `m3 serve --solr` installs it.")
    if not address:
        conda.check(launch.install(home))
    try:
        with closing(search):
            is_loaded = search.check()
    except M3Error as error:
        mend = "Check the URL and the server, or use" if address else "Or use"
        raise M3Error(f"{error} {mend} embedded search with --no-solr.") from None
    name = f"Solr at {address.base}/{address.collection}" if address else "private Solr"
    return f"{name}, which {'holds the index' if is_loaded else 'loads the index on first use'}"
