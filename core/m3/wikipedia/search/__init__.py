"""Full-text search of articles. Every back end gets the same words and ranks them by BM25."""

import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

from m3.base.errors import M3Error
from m3.text.words import words
from m3.wikipedia.arrays import RaggedArray
from m3.wikipedia.indexes import DamagedIndex

LONGEST_QUERY = 64
LONGEST_WORD = 64


class Hit(NamedTuple):
    concept: int
    score: float


class SearchUnavailable(M3Error):
    """Solr does not answer, or refuses."""


class Search(Protocol):
    def search(
        self, queries: Sequence[Sequence[str]], limit: int = 20, require_all: bool = True
    ) -> list[list[Hit]]:
        """For each list of words, the best articles. Of equal scores, the lower concept wins."""

    def warm_up(self) -> None:
        """Does now what would delay the first search."""

    def close(self) -> None: ...


class Document(NamedTuple):
    concept: int
    title: str
    text: str


def query_terms(query: Sequence[str]) -> tuple[str, ...]:
    """Only letters and digits, so that no text can become query syntax."""
    terms = dict.fromkeys(word for word in words(" ".join(query)) if len(word) <= LONGEST_WORD)
    return tuple(sorted(list(terms)[:LONGEST_QUERY]))


def documents(folder: Path) -> Iterator[Document]:
    """The folded words of each article. An index keeps them so that it can fill any back end."""
    titles, texts = RaggedArray(folder / "titles"), RaggedArray(folder / "texts")
    for concept in range(len(texts)):
        title = " ".join(words(titles.text(concept)))
        try:
            text = zlib.decompress(texts[concept].data).decode()
        except zlib.error as error:
            raise DamagedIndex.at(folder, "texts has changed") from error
        yield Document(concept, title, f"{title} {text}")
