"""Snowball stems, so that "floods" meets "flooding"."""

import threading
from functools import lru_cache

import Stemmer

_stemmer = Stemmer.Stemmer("english", 0)
_stemming = threading.Lock()


@lru_cache(20_000)
def stem(word: str) -> str:
    """`word` is folded."""
    with _stemming:
        return str(_stemmer.stemWord(word))
