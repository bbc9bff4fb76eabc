"""Numbers the concepts, and follows every title and redirect to one."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from m3.wikipedia.arrays import append, distinct
from m3.wikipedia.importing.batches import Summary
from m3.wikipedia.keys import ABSENT, Keys, rows_of

_DOUBLINGS = 6
"""Chains of 64 redirects are followed. What still is a redirect then is in a loop."""


class Titles:
    """Numbers its entries: the articles, redirects and navigation pages, then the missing pages."""

    def __init__(self, summaries: Sequence[Summary], link_targets: Iterable[Keys]) -> None:
        articles = np.concatenate([summary.articles for summary in summaries])
        self.is_first = np.zeros(len(articles), bool)
        """For each article read, whether it is the first of its title."""
        self.is_first[np.unique(articles[:, 0], return_index=True)[1]] = True
        self.article_count = self.concept_count = int(self.is_first.sum())
        pages = np.concatenate(
            [
                articles[self.is_first],
                *(summary.redirects for summary in summaries),
                *(summary.navigation_pages for summary in summaries),
            ]
        )
        self._page_count = len(pages)
        self._spellings = [np.unique(keys, return_index=True) for keys in pages.T]

        targets = np.concatenate([summary.redirect_targets for summary in summaries])
        redirects = self.article_count + np.arange(len(targets))
        leads_to = self._pages(targets)
        # "Foo bar" may lead to a missing "Foo Bar", which is not the redirect itself.
        leads_to[(leads_to == redirects) & (targets[:, 0] != pages[redirects, 0])] = ABSENT
        dangling = leads_to == ABSENT
        missing = [keys[self._pages(keys) == ABSENT, 1] for keys in link_targets]
        self._missing = distinct(np.concatenate([targets[dangling, 1], *missing]))
        leads_to[dangling] = self._missing_entries(targets[dangling])

        self._ends = np.arange(self._page_count + len(self._missing), dtype=np.int32)
        self._ends[redirects] = leads_to
        for _ in range(_DOUBLINGS):
            self._ends = self._ends[self._ends]
        self._concepts = np.full(len(self._ends), ABSENT, np.int32)
        self._concepts[: self.article_count] = np.arange(self.article_count)
        self.most_concepts = self.article_count + len(self._missing)

    def resolve(self, keys: Keys) -> tuple[NDArray[np.int32], NDArray[np.intp]]:
        """Each title's concept or ABSENT, and which titles name a missing page for the first time.

        Missing pages are numbered as they are met, so their titles can be written in order.
        """
        entries = self._pages(keys)
        unknown = entries == ABSENT
        entries[unknown] = self._missing_entries(keys[unknown])
        ends = self._ends[entries]
        unmet = np.flatnonzero((ends >= self._page_count) & (self._concepts[ends] == ABSENT))
        unmet = unmet[self._missing[ends[unmet] - self._page_count] == keys[unmet, 1]]
        new = unmet[np.unique(ends[unmet], return_index=True)[1]]
        self._concepts[ends[new]] = self.concept_count + np.arange(len(new))
        self.concept_count += len(new)
        return self._concepts[ends], new

    def write(self, folder: Path) -> None:
        concepts = self._concepts[self._ends]
        (exact, exact_entries), (folded, folded_entries) = self._spellings
        append(folder / "exact_titles.keys", exact)
        append(folder / "exact_titles", concepts[exact_entries])
        folded, first = np.unique(np.concatenate([folded, self._missing]), return_index=True)
        entries = np.concatenate([folded_entries, np.arange(self._page_count, len(concepts))])
        append(folder / "folded_titles.keys", folded)
        append(folder / "folded_titles", concepts[entries[first]])

    def _pages(self, keys: Keys) -> NDArray[np.intp]:
        """The page with the exact spelling, or else the first with the folded one."""
        found = np.full(len(keys), ABSENT)
        for column, (known, entries) in enumerate(self._spellings):
            wanted = np.flatnonzero(found == ABSENT)
            rows = rows_of(known, keys[wanted, column])
            found[wanted[rows != ABSENT]] = entries[rows[rows != ABSENT]]
        return found

    def _missing_entries(self, keys: Keys) -> NDArray[np.intp]:
        return self._page_count + rows_of(self._missing, keys[:, 1])
