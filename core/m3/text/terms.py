"""The words of a post that could say what it is about."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from m3.base.resources import Resources
from m3.base.text import Text
from m3.text.languages import foreign_share, is_empty_word, written_words
from m3.text.lexicon import usage
from m3.text.stems import stem
from m3.text.word_lists import GREETINGS
from m3.text.words import fold

EVERYDAY_RARITY = 3.0
"""A word in one post of twenty weighs next to nothing."""
LEAST_WEIGHT = 0.2


class Terms(NamedTuple):
    written: dict[str, str]
    """Each stem, and the word as the post first wrote it."""
    foreign: float
    """From 0 for English to 1 for another language."""


def terms(resources: Resources, texts: Sequence[Text]) -> list[Terms]:
    return [terms_of(text.prose) for text in texts]


def terms_of(prose: str) -> Terms:
    written = written_words(prose)
    folded = [fold(word) for word in written]
    found = Terms({}, foreign_share(written, folded))
    for as_written, word in zip(written, folded, strict=True):
        if not is_empty_word(word, found.foreign):
            found.written.setdefault(stem(word), as_written)
    return found


@lru_cache(20_000)
def term_weight(word: str) -> float:
    """How rare a folded word is in posts at large."""
    if word in GREETINGS:
        return LEAST_WEIGHT
    known = usage(word)
    rarity = min(known.post_rarity, 0.6 * known.post_rarity + 0.4 * known.article_rarity + 1)
    weight = max(rarity - EVERYDAY_RARITY, LEAST_WEIGHT)
    return weight / 2 if word.isdigit() else weight
