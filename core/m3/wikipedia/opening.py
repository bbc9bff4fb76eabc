"""Opens the Wikipedia index that is in use."""

from dataclasses import dataclass
from pathlib import Path

from m3.base.errors import M3Error
from m3.wikipedia.indexes import DamagedIndex, Manifest, index_folder, read_manifest
from m3.wikipedia.integrity import check_contents, check_sizes
from m3.wikipedia.search import Search
from m3.wikipedia.search.choice import USUAL, SearchChoice
from m3.wikipedia.search.embedded import EmbeddedSearch
from m3.wikipedia.store import Store


@dataclass(frozen=True, eq=False)
class Wikipedia:
    manifest: Manifest
    store: Store
    search: Search

    def close(self) -> None:
        self.search.close()


def open_wikipedia(
    home: Path, search: SearchChoice = USUAL, *, verify: bool = False
) -> Wikipedia | None:
    """None until a Wikipedia has been imported.

    Opening checks the files' sizes. With `verify` it also reads them all, to check their contents.
    """
    if (manifest := read_manifest(home)) is None:
        return None
    folder = index_folder(home, manifest)
    on_solr = search.solr_search(home, folder)
    try:
        check_sizes(folder, manifest.counts)
        if verify:
            check_contents(folder, manifest.checksums)
        store = Store(folder, manifest.article_url)
        return Wikipedia(manifest, store, on_solr or EmbeddedSearch(folder / "search"))
    except PermissionError as error:
        raise M3Error(
            f"You may not read {error.filename}. Change its permissions, or set M3_HOME to a "
            "folder of your own."
        ) from error
    except (OSError, ValueError, DamagedIndex) as error:
        if read_manifest(home) != manifest:  # An import swapped it out just now.
            return open_wikipedia(home, search, verify=verify)
        if isinstance(error, DamagedIndex):
            raise
        raise DamagedIndex.at(folder, error) from error
