"""Search inside this process, with Tantivy."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import tantivy
from tantivy import Occur, Query

from m3.wikipedia.indexes import DamagedIndex
from m3.wikipedia.search import Document, Hit, query_terms

_WRITER_BYTES = 256_000_000
# Tantivy multiplies BM25 by k1 + 1, and Lucene does not.
_SCALE = 2.2


def build(folder: Path, documents: Iterable[Document]) -> None:
    schema = tantivy.SchemaBuilder()
    schema.add_unsigned_field("concept", fast=True)
    for field in ("title", "text"):
        schema.add_text_field(field, tokenizer_name="whitespace", index_option="freq")
    folder.mkdir()
    writer = tantivy.Index(schema.build(), str(folder)).writer(_WRITER_BYTES, num_threads=2)
    try:
        for concept, title, text in documents:
            document = tantivy.Document()
            document.add_unsigned("concept", concept)
            document.add_text("title", title)
            document.add_text("text", text)
            writer.add_document(document)
        writer.commit()
        writer.wait_merging_threads()
    except ValueError as error:  # How Tantivy reports a failed write.
        raise OSError(str(error)) from error


@contextmanager
def _lockable(folder: Path) -> Iterator[Path]:
    """Tantivy writes a lock file even to read, so a read-only index is opened through links."""
    files = [path for path in folder.iterdir() if path.suffix != ".lock"]
    for path in files:
        path.open("rb").close()  # Tantivy would report a lack of permission as it does damage.
    if all(os.access(path, os.W_OK) for path in (folder, *folder.glob("*.lock"))):
        yield folder
        return
    with TemporaryDirectory() as links:
        for path in files:
            Path(links, path.name).symlink_to(path.absolute())
        yield Path(links)


class EmbeddedSearch:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        with _lockable(folder) as lockable, self._reporting_damage():
            index = tantivy.Index.open(str(lockable))
            index.config_reader("manual")
            self._schema = index.schema
            self._searcher = index.searcher()

    def search(
        self, queries: Sequence[Sequence[str]], limit: int = 20, require_all: bool = True
    ) -> list[list[Hit]]:
        wanted = [query_terms(query) for query in queries]
        with self._reporting_damage():
            hits = {terms: self._best(terms, limit, require_all) for terms in set(wanted)}
        return [hits[terms] for terms in wanted]

    def warm_up(self) -> None:
        """The index is ready as soon as it is open."""

    def close(self) -> None:
        """The memory maps go with the object."""

    @contextmanager
    def _reporting_damage(self) -> Iterator[None]:
        try:
            yield
        except BaseException as error:
            # Some damage makes Tantivy panic, with an exception whose class cannot be imported.
            if isinstance(error, ValueError) or type(error).__name__ == "PanicException":
                # Its message may quote the query.
                raise DamagedIndex.at(self._folder.parent, "search cannot be read") from None
            raise

    def _best(self, terms: Sequence[str], limit: int, require_all: bool) -> list[Hit]:
        if not terms or limit < 1:
            return []
        in_text = Occur.Must if require_all else Occur.Should
        query = Query.boolean_query(
            [
                (occur, Query.term_query(self._schema, field, term, "freq"))
                for field, occur in (("text", in_text), ("title", Occur.Should))
                for term in terms
            ]
        )
        # Tantivy breaks ties by place in its files, so look past the last hit that is tied.
        depth = limit + 4
        while True:
            found = self._searcher.search(query, depth, count=False).hits
            if len(found) < depth or found[-1][0] < found[limit - 1][0]:
                break
            depth *= 8
        concepts = self._searcher.fast_field_values("concept", [address for _, address in found])
        ranked = sorted(zip([-score for score, _ in found], concepts, strict=True))
        return [Hit(int(concept or 0), -score / _SCALE) for score, concept in ranked[:limit]]
