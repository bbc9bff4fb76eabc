"""What Wikipedia knows of each concept, and of each phrase that names one."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from urllib.parse import quote

import numpy as np
from numpy.typing import NDArray

from m3.wikipedia.arrays import RaggedArray, mapped
from m3.wikipedia.keys import (
    ABSENT,
    MASK,
    MULTIPLIER,
    canonical_title,
    key,
    phrase_key,
    rows_of,
    title_keys,
)

SENSE = np.dtype([("concept", "<i4"), ("commonness", "<f4")])
USAGE = np.dtype(
    [
        ("link_probability", "<f4"),
        ("link_count", "<u4"),
        ("occurrences", "<u4"),
        ("lowercase_share", "<f4"),
    ]
)


@dataclass(frozen=True, slots=True)
class Anchor:
    """A phrase that is a link's text, a title or a redirect."""

    link_probability: float
    """Of the articles whose prose has the phrase, the share that link it. Smoothed."""
    link_count: int
    """Articles that use it as a link's text, in prose or elsewhere."""
    occurrences: int
    """Articles whose prose has it, whether or not they have links."""
    lowercase_share: float
    """Of those, the share that write it without a capital. 0 when there are none."""
    senses: tuple[tuple[int, float], ...]
    """Concept and commonness, commonest first."""


class Store:
    """Concepts are numbered: first the articles, then link targets that have no page."""

    def __init__(self, folder: Path, article_url: str) -> None:
        self._article_url = article_url
        self._titles = RaggedArray(folder / "titles")
        self._leads = RaggedArray(folder / "leads")
        self._bold_terms = RaggedArray(folder / "bold_terms")
        self._categories = RaggedArray(folder / "categories", np.int32)
        self._category_names = RaggedArray(folder / "category_names")
        self._in_links = RaggedArray(folder / "in_links", np.int32)
        self._out_links = RaggedArray(folder / "out_links", np.int32)
        self._spellings = [
            (mapped(folder / f"{name}.keys", np.uint64), mapped(folder / name, np.int32))
            for name in ("exact_titles", "folded_titles")
        ]
        self._anchor_keys = mapped(folder / "anchors.keys", np.uint64)
        usage, senses = mapped(folder / "anchors", USAGE), RaggedArray(folder / "senses", SENSE)

        @lru_cache(maxsize=20_000)
        def anchor_at(row: int) -> Anchor:
            probability, links, occurrences, lowercase = usage.item(row)
            return Anchor(probability, links, occurrences, lowercase, tuple(senses[row].tolist()))

        self._anchor_at = anchor_at
        self.article_count = len(self._leads)
        self.concept_count = len(self._titles)

    def find(self, title: str) -> int | None:
        """Follows redirects and forgives case. Disambiguation and list pages are no concepts."""
        wanted = title_keys([canonical_title(title)])
        for column, (keys, concepts) in enumerate(self._spellings):
            if (row := rows_of(keys, wanted[:, column])[0]) != ABSENT:
                return None if concepts[row] == ABSENT else int(concepts[row])
        return None

    def title(self, concept: int) -> str:
        return self._titles.text(concept)

    def url(self, concept: int) -> str:
        return self._article_url + quote(self.title(concept).replace(" ", "_"), safe="/:(),")

    def has_article(self, concept: int) -> bool:
        return bool(concept < self.article_count)

    def lead(self, concept: int) -> str:
        """The article's opening sentences, as plain text."""
        return self._leads.text(concept) if self.has_article(concept) else ""

    def bold_terms(self, concept: int) -> list[str]:
        return self._bold_terms.text(concept).splitlines() if self.has_article(concept) else []

    def categories(self, concept: int) -> list[int]:
        return list(self._categories[concept].tolist()) if self.has_article(concept) else []

    def category_name(self, category: int) -> str:
        return self._category_names.text(category)

    def in_links(self, concept: int) -> NDArray[np.int32]:
        """The articles that link to the concept, sorted."""
        return self._in_links[concept]

    def out_links(self, concept: int) -> NDArray[np.int32]:
        """The concepts that the article links to, sorted."""
        return self._out_links[concept] if self.has_article(concept) else np.empty(0, np.int32)

    def anchor(self, phrase: str) -> Anchor | None:
        """`phrase` is folded words, joined by spaces."""
        [row] = rows_of(self._anchor_keys, np.array([phrase_key(phrase.split())], np.uint64))
        return None if row == ABSENT else self._anchor_at(int(row))

    def spot(self, words: Sequence[str], longest: int = 6) -> list[tuple[int, int, Anchor]]:
        """Every `words[start:end]` that is an anchor, by start and then by end."""
        word_keys = [key(word) for word in words]
        spans, phrases = [], []
        for start in range(len(words)):
            phrase = 0
            for end, word_key in enumerate(word_keys[start : start + longest], start + 1):
                phrase = (phrase * MULTIPLIER + word_key) & MASK
                spans.append((start, end))
                phrases.append(phrase)
        rows = rows_of(self._anchor_keys, np.array(phrases, np.uint64)).tolist()
        return [
            (*span, self._anchor_at(row))
            for span, row in zip(spans, rows, strict=True)
            if row != ABSENT
        ]
