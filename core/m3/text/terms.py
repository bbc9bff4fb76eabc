"""The words of a post that could say what it is about."""

import threading
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import Stemmer

from m3.resources import Resources
from m3.text.cleaning import Text
from m3.text.stopwords import STOP_WORDS
from m3.text.words import WORD, fold

_stemmer = Stemmer.Stemmer("english", 0)
_stemming = threading.Lock()


class Terms(NamedTuple):
    written: dict[str, str]
    """Each stem, and the word as the post first wrote it."""


@lru_cache(50_000)
def stem(word: str) -> str:
    with _stemming:
        return str(_stemmer.stemWord(word))


def terms(resources: Resources, texts: Sequence[Text]) -> list[Terms]:
    return [
        Terms({stem(fold(w)): w for w in WORD.findall(t.prose) if fold(w) not in STOP_WORDS})
        for t in texts
    ]
