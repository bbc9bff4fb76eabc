"""The second pass: writes each concept's title, lead, categories and links."""

import pickle
from itertools import chain, compress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from m3.wikipedia.arrays import RaggedArrayWriter, append, distinct
from m3.wikipedia.importing import upkeep
from m3.wikipedia.importing.articles import ParsedArticle
from m3.wikipedia.importing.batches import MENTION, take_batch, target_keys
from m3.wikipedia.importing.buckets import Buckets
from m3.wikipedia.importing.titles import Titles
from m3.wikipedia.keys import ABSENT

_IN_LINK = np.dtype([("key", "i4"), ("source", "i4")])


class ConceptWriter:
    def __init__(self, folder: Path, work: Path, titles: Titles, hidden: set[str]) -> None:
        self.mentions = Buckets(work / "mentions", MENTION)
        self.link_count = 0
        self.category_count = 0
        self._folder = folder
        self._titles = titles
        self._in_links = Buckets(work / "in_links", _IN_LINK, titles.most_concepts)
        self._rows = {
            name: RaggedArrayWriter(folder / name)
            for name in (
                "titles", "leads", "bold_terms", "texts", "categories", "category_names",
                "out_links", "in_links",
            )
        }  # fmt: skip
        self._missing_titles = work / "missing_titles"
        self._missing_titles.touch()
        self._categories = dict.fromkeys(hidden, ABSENT)
        self._read = self._written = 0

    def add(self, path: Path) -> None:
        batch = take_batch(path)
        concepts, new = self._titles.resolve(target_keys(path))
        append(self._missing_titles, "".join(f"{batch.targets[i]}\n" for i in new).encode())

        is_first = self._titles.is_first[self._read : self._read + len(batch.articles)]
        articles = list(compress(batch.articles, is_first))
        mentions = batch.mentions
        mentions["target"] = concepts[mentions["target"]]
        # The last entry serves names, whose source is ABSENT.
        sources = np.append(self._written + np.cumsum(is_first) - 1, ABSENT)
        kept = np.append(is_first, True)[mentions["source"]] & (mentions["target"] != ABSENT)
        mentions["source"] = sources[mentions["source"]]
        mentions = mentions[kept]

        self.mentions.add(mentions[mentions["key"] != 0])
        self._add_links(mentions, len(articles))
        self._add_articles(articles)
        prose = [(article.title, article.prose) for article in articles]
        path.with_suffix(".prose").write_bytes(pickle.dumps((self._written, prose)))
        self._read += len(batch.articles)
        self._written += len(articles)

    def finish(self) -> None:
        with self._missing_titles.open("rb") as file:
            while lines := file.readlines(1_000_000):
                self._rows["titles"].extend_bytes([line[:-1] for line in lines])
        self._titles.write(self._folder)
        done = 0
        for links in self._in_links.drain():
            lengths = np.bincount(links["key"] - done)
            by_target = np.argsort(links["key"], kind="stable")
            self._rows["in_links"].extend(links["source"][by_target], lengths)
            done += len(lengths)
        self._rows["in_links"].extend(b"", np.zeros(self._titles.concept_count - done, int))

    def _add_links(self, mentions: NDArray[Any], article_count: int) -> None:
        source, target = mentions["source"].astype(np.int64), mentions["target"]
        pairs = distinct((source << 32 | target)[(source != ABSENT) & (source != target)])
        links = np.empty(len(pairs), _IN_LINK)
        links["source"], links["key"] = pairs >> 32, pairs & 0xFFFFFFFF
        lengths = np.bincount(links["source"] - self._written, minlength=article_count)
        self._rows["out_links"].extend(links["key"], lengths)
        self._in_links.add(links)
        self.link_count += len(links)

    def _add_articles(self, articles: list[ParsedArticle]) -> None:
        self._rows["titles"].extend_texts([article.title for article in articles])
        self._rows["leads"].extend_texts([article.lead for article in articles])
        self._rows["bold_terms"].extend_texts(["\n".join(a.bold_terms) for a in articles])
        self._rows["texts"].extend_bytes([article.text for article in articles])

        new: list[str] = []
        for name in chain.from_iterable(article.categories for article in articles):
            if name in self._categories:
                continue
            self._categories[name] = ABSENT
            if not upkeep.is_maintenance_category(name):
                self._categories[name] = self.category_count + len(new)
                new.append(name)
        self._rows["category_names"].extend_texts(new)
        self.category_count += len(new)
        rows = [
            [found for name in article.categories if (found := self._categories[name]) != ABSENT]
            for article in articles
        ]
        values = np.fromiter(chain.from_iterable(rows), np.int32)
        self._rows["categories"].extend(values, [len(row) for row in rows])
