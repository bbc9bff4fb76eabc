"""Creates the core or collection, and fills it with an index's articles.

Each index has fields of its own. So a new one is loaded beside the one in use without moving
its scores, and nothing else in the collection is touched.
"""

import io
import os
import platform
import zipfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from filelock import FileLock

from m3.base.progress import Progress
from m3.wikipedia.arrays import RaggedArray
from m3.wikipedia.indexes import index_folders
from m3.wikipedia.keys import key
from m3.wikipedia.search import SearchUnavailable, documents
from m3.wikipedia.search.solr.connection import Connection, NotFound

CONFIGURATION = Path(__file__).with_name("conf")
LOADING = "Loading Solr"
_CONFIG_SET = "m3_1"
_DOCUMENTS_A_CALL = 1000
_PATIENCE_SECONDS = 15


@dataclass(frozen=True)
class Collection:
    """One index's part of it."""

    connection: Connection
    folder: Path

    @property
    def marker(self) -> str:
        """Finds the document that is added last, and so shows that all are there."""
        return f"id:{self.folder.name}"

    def field(self, name: str) -> str:
        return f"{self.folder.name}_{name}_ws"

    def is_loaded(self) -> bool:
        return bool(self._marker_count())

    def load(self, progress: Progress) -> None:
        if not self.folder.is_dir():
            raise SearchUnavailable("The Wikipedia index has been replaced. Open it again.")
        with FileLock(self.folder / "solr.lock"):
            if markers := self._marker_count():
                return
            if markers is None:
                _create(self.connection)
            self.drop_deleted_indexes()
            total = len(RaggedArray(self.folder / "texts"))
            articles = self._articles()
            with self.connection.collection() as solr, ThreadPoolExecutor(2) as threads:
                calls = []
                for done in range(0, total, _DOCUMENTS_A_CALL):
                    progress(LOADING, done, total)
                    calls.append(threads.submit(solr.add, [*islice(articles, _DOCUMENTS_A_CALL)]))
                    if len(calls) > 2:
                        calls.pop(0).result()
                for call in calls:
                    call.result()
                solr.commit()
                solr.add([self._labels() | {"id": self.folder.name}], commit=True)
            progress(LOADING, total, total)

    def drop_deleted_indexes(self) -> None:
        """Those from this home, that is. Other people may use the same collection."""
        kept = " ".join(
            f"-m3_index_s:{folder.name}" for folder in index_folders(self.folder.parent)
        )
        with self.connection.collection() as solr:
            solr.delete(q=f"+m3_owner_s:{self._owner} {kept}", commit=True)

    def _marker_count(self) -> int | None:
        """None if there is no collection. One that exists needs no right to the admin API."""
        with suppress(NotFound), self.connection.collection(_PATIENCE_SECONDS) as solr:
            return int(solr.search(self.marker, rows=0).hits)
        self.connection.admin("info/system")  # Raises if the URL is not Solr's at all.
        return None

    def _articles(self) -> Iterator[dict[str, object]]:
        labels, title_field, text_field = self._labels(), self.field("title"), self.field("text")
        for concept, title, text in documents(self.folder):
            name = f"{self.folder.name}_{concept}"
            yield labels | {"id": name, "concept_i": concept, title_field: title, text_field: text}

    def _labels(self) -> dict[str, object]:
        return {"m3_owner_s": self._owner, "m3_index_s": self.folder.name}

    @property
    def _owner(self) -> str:
        return f"{key(f'{platform.node()} {self.folder.resolve().parent}'):x}"


def _create(connection: Connection) -> None:
    name = connection.address.collection
    if connection.admin("info/system").get("mode") == "solrcloud":
        if _CONFIG_SET not in connection.admin("configs", action="LIST")["configSets"]:
            connection.admin("configs", _zipped_configuration(), action="UPLOAD", name=_CONFIG_SET)
        nodes = connection.admin("collections", action="CLUSTERSTATUS")["cluster"]["live_nodes"]
        shards = os.environ.get("M3_SOLR_SHARDS") or str(len(nodes))
        settings = {"numShards": shards, "collection.configName": _CONFIG_SET}
        connection.admin("collections", action="CREATE", name=name, **settings)
        return
    try:
        # A lone Solr takes no configuration over HTTP. Its stock one has the field types we need.
        connection.admin("cores", action="CREATE", name=name, configSet="_default")
    except SearchUnavailable as error:
        raise SearchUnavailable(f"{error} On that server, run: solr create -c {name}") from None


def _zipped_configuration() -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for path in CONFIGURATION.iterdir():
            archive.write(path, path.name)
    return content.getvalue()
