"""Sends a request's queries to Solr in a few calls."""

import logging
import math
import threading
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import chain
from pathlib import Path

from m3.base.errors import M3Error
from m3.base.progress import Progress
from m3.wikipedia.search import Hit, SearchUnavailable, query_terms
from m3.wikipedia.search.solr.collection import Collection
from m3.wikipedia.search.solr.connection import Address, Connection
from m3.wikipedia.search.solr.private import PrivateSolr

_FIELDS = "concept_i,score"
_QUERIES_A_CALL = 200
_CALLS_AT_ONCE = 4
_ANSWER_SECONDS = 30

log = logging.getLogger("m3")


class SolrSearch:
    """Starts and loads Solr when it is first needed, and again after a failure."""

    def __init__(self, home: Path, folder: Path, address: Address | None = None) -> None:
        """With no address, the Solr is the home's private one."""
        self._folder = folder
        self._server = address or PrivateSolr(home)
        self._collection: Collection | None = None
        self._preparing = threading.Lock()
        self._loading_since = math.inf

    def check(self) -> bool:
        """Whether Solr holds this index. Raises if it cannot be reached."""
        with closing(self._connect()) as connection:
            return Collection(connection, self._folder).is_loaded()

    def prepare(self, progress: Progress | None = None) -> Collection:
        # Loading a large wiki takes an hour, and other threads' requests should not wait for it.
        while not self._preparing.acquire(timeout=0.2):
            if time.monotonic() - self._loading_since > _ANSWER_SECONDS:
                raise SearchUnavailable("Solr is still loading Wikipedia.")
        try:
            if (collection := self._collection) is None:
                collection = Collection(self._connect(), self._folder)
                if not collection.is_loaded():
                    self._loading_since = time.monotonic()
                    collection.load(progress or _announce)
                self._collection = collection
            return collection
        finally:
            self._loading_since = math.inf
            self._preparing.release()

    def warm_up(self) -> None:
        self.prepare()

    def search(
        self, queries: Sequence[Sequence[str]], limit: int = 20, require_all: bool = True
    ) -> list[list[Hit]]:
        wanted = [query_terms(query) for query in queries]
        distinct = [terms for terms in dict.fromkeys(wanted) if terms and limit > 0]
        if not distinct:
            return [[] for _ in queries]
        calls = [
            distinct[start : start + _QUERIES_A_CALL]
            for start in range(0, len(distinct), _QUERIES_A_CALL)
        ]
        try:
            collection = self.prepare()
            with ThreadPoolExecutor(_CALLS_AT_ONCE) as threads:
                answers = threads.map(
                    lambda some: _ask(collection, some, limit, require_all), calls
                )
                hits = dict(zip(distinct, chain.from_iterable(answers), strict=True))
        except M3Error as error:
            self._collection = None
            raise SearchUnavailable(str(error)) from None
        return [hits.get(terms, []) for terms in wanted]

    def close(self) -> None:
        if self._collection:
            self._collection.connection.close()
        if isinstance(self._server, PrivateSolr):
            self._server.close()

    def _connect(self) -> Connection:
        server = self._server
        return Connection(server if isinstance(server, Address) else server.start())


def _ask(
    collection: Collection, queries: Sequence[Sequence[str]], limit: int, require_all: bool
) -> list[list[Hit]]:
    """Each query is a subquery, attached to the one document that marks the index as whole."""
    text, title = "+" * require_all + collection.field("text"), collection.field("title")
    names = [f"q{number}" for number in range(len(queries))]
    # SolrCloud returns only those fields of a subquery's hits that the main query lists too.
    fields = [_FIELDS, *(f"{name}:[subquery]" for name in names)]
    params: dict[str, object] = {"fl": ",".join(fields), "logParamsList": ""}
    for name, terms in zip(names, queries, strict=True):
        params |= {
            f"{name}.q": " ".join(f"{field}:{term}" for field in (text, title) for term in terms),
            f"{name}.q.op": "OR",
            f"{name}.fl": _FIELDS,
            f"{name}.sort": "score desc,concept_i asc",
            f"{name}.rows": limit,
            f"{name}.logParamsList": "",  # Asks any Solr to log no query, and saves it the work.
            f"{name}.expandMacros": "false",
        }
    with collection.connection.collection(_ANSWER_SECONDS) as solr:
        answers = solr.search(collection.marker, **params).docs
    if not answers:
        base = collection.connection.address.base
        raise SearchUnavailable(f"Solr at {base} no longer holds this Wikipedia index.")
    return [
        [Hit(found["concept_i"], found["score"]) for found in answers[0][name]["docs"]]
        for name in names
    ]


def _announce(step: str, done: int, total: int) -> None:
    if not done:
        log.info("Loading %s Wikipedia articles into Solr, once.", f"{total:,}")
