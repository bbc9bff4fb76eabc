"""Runs the three passes over a dump, and fills the folder of a new index."""

import shutil
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime
from itertools import takewhile
from pathlib import Path
from threading import Event

import numpy as np

from m3.base.errors import InputError
from m3.base.progress import Progress
from m3.wikipedia.importing import anchors, occurrences
from m3.wikipedia.importing.batches import parse_piece, target_keys
from m3.wikipedia.importing.concepts import ConceptWriter
from m3.wikipedia.importing.dump import Piece, pieces, read_site
from m3.wikipedia.importing.steps import INDEXING, LINKING, READING
from m3.wikipedia.importing.titles import Titles
from m3.wikipedia.importing.workers import Workers
from m3.wikipedia.indexes import Counts, Manifest
from m3.wikipedia.integrity import checksums
from m3.wikipedia.search import documents, embedded


def build_index(dumps: Sequence[Path], folder: Path, progress: Progress) -> Manifest:
    # Reading each header first refuses a wrong file now, not after hours.
    site, *_ = map(read_site, dumps)
    with closing(Workers()) as workers:
        build = _Build(folder, workers, progress)
        titles = build.read_pages(dumps)
        build.follow_links(titles)
        del titles
        build.index()
    shutil.rmtree(build.work)
    return Manifest(
        name=folder.name,
        wiki=site.name,
        article_url=site.article_url,
        files=[dump.name for dump in dumps],
        dump_date=build.last_edit or None,
        imported=datetime.now(UTC).isoformat(timespec="seconds"),
        counts=build.counts,
        checksums=checksums(folder),
    )


class _Build:
    def __init__(self, folder: Path, workers: Workers, progress: Progress) -> None:
        self.work = folder / "work"
        self.work.mkdir(parents=True)
        self.counts = Counts()
        self.last_edit = ""
        self._folder = folder
        self._workers = workers
        self._progress = progress
        self._batches: list[Path] = []
        self._hidden_categories: set[str] = set()

    def read_pages(self, dumps: Sequence[Path]) -> Titles:
        total = sum(dump.stat().st_size for dump in dumps)
        self._progress(READING, 0, total)
        summaries = []
        for summary in self._workers.map(parse_piece, self._jobs(dumps)):
            summaries.append(summary)
            self.counts.redirects += len(summary.redirects)
            self.counts.navigation_pages += len(summary.navigation_pages)
            self.counts.stalled_pages += summary.stalled_pages
            self.last_edit = max(self.last_edit, summary.edited)
            self._hidden_categories.update(summary.hidden_categories)
            self._progress(READING, summary.bytes_read, total)
        if not any(len(summary.articles) for summary in summaries):
            raise InputError(f"There are no articles in {', '.join(map(str, dumps))}.")
        self._progress(READING, total, total)
        return Titles(summaries, map(target_keys, self._batches))

    def follow_links(self, titles: Titles) -> None:
        writer = ConceptWriter(self._folder, self.work, titles, self._hidden_categories)
        for done, batch in enumerate(self._batches, 1):
            writer.add(batch)
            self._progress(LINKING, done, len(self._batches))
        writer.finish()
        self._mentions = writer.mentions
        self.counts.articles, self.counts.concepts = titles.article_count, titles.concept_count
        self.counts.links, self.counts.categories = writer.link_count, writer.category_count

    def index(self) -> None:
        """Builds the search index in a thread while the workers count phrases."""
        abandoned = Event()
        wanted = takewhile(lambda _: not abandoned.is_set(), documents(self._folder))
        with ThreadPoolExecutor(1) as thread:
            search = thread.submit(embedded.build, self._folder / "search", wanted)
            try:
                self._count_anchors()
                search.result()
            finally:
                abandoned.set()
        self._progress(INDEXING, len(self._batches), len(self._batches))

    def _count_anchors(self) -> None:
        self.counts.anchors = anchors.write_senses(self._folder, self.work, self._mentions.drain())
        occurrences.write_sieve(self._folder, self.work)
        totals = np.zeros((self.counts.anchors, 3), np.uint32)
        jobs = ((self._folder, batch) for batch in self._batches)
        for done, (rows, counts) in enumerate(
            self._workers.map(occurrences.count_occurrences, jobs)
        ):
            totals[rows] += counts
            self._progress(INDEXING, done, len(self._batches))
        anchors.write_usage(self._folder, self.work, totals)

    def _jobs(self, dumps: Sequence[Path]) -> Iterator[tuple[Piece, Path]]:
        before = 0
        for dump in dumps:
            for piece in pieces(dump):
                self._batches.append(self.work / str(len(self._batches)))
                yield replace(piece, bytes_read=before + piece.bytes_read), self._batches[-1]
            before += dump.stat().st_size
