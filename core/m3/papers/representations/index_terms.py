"""The words and noun phrases of a text, as the papers' representations count them."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from m3.papers.syntax.fragments import Fragment, keywords

if TYPE_CHECKING:
    from nltk.stem import PorterStemmer


@lru_cache(maxsize=100_000)
def porter_stem(word: str) -> str:
    return str(_porter().stem(word))


def stemmed(words: Iterable[str]) -> str:
    return " ".join(map(porter_stem, words))


def stems(text: str) -> list[str]:
    """Of its keywords."""
    return [porter_stem(word) for word in keywords(text)]


def shallow(fragments: Sequence[Fragment]) -> list[Fragment]:
    """What a shallow parser gives: plain noun phrases of several keywords, and tagged words."""
    return [
        fragment
        for fragment in fragments
        if (fragment.is_chunk and len(fragment.keywords) > 1) or fragment.is_tagged_word
    ]


@cache
def _porter() -> "PorterStemmer":
    from nltk.stem import PorterStemmer

    return PorterStemmer()
