"""What posts in other languages need: their own word breaks and their own empty words."""

from collections.abc import Sequence
from functools import cache, lru_cache

import regex
import stop_words

from m3.text.lexicon import usage
from m3.text.word_lists import STOP_WORDS
from m3.text.words import WORD, fold

FOREIGN = 0.5
"""A post whose foreign share is above this is not in English."""

# Japanese writes nouns in katakana or Han and its grammar in hiragana, so a change of script is
# a word break. A long run of Han is Chinese, whose words are mostly two characters.
_HAN_OR_KANA = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}]")
_RUN = regex.compile(
    r"(?V1)[\p{Katakana}ー]+|\p{Han}+|[[\p{L}\p{N}\p{M}]--[\p{Han}\p{Hiragana}\p{Katakana}ー]]+"
)
_LONG_HAN = regex.compile(r"\p{Han}{3,}")


def written_words(text: str) -> list[str]:
    if text.isascii() or not _HAN_OR_KANA.search(text):
        return WORD.findall(text)
    return [word for run in _RUN.findall(text) for word in _pairs(run)]


def _pairs(run: str) -> list[str]:
    return [run[at : at + 2] for at in range(len(run) - 1)] if _LONG_HAN.match(run) else [run]


def is_han_or_kana(word: str) -> bool:
    return not word.isascii() and bool(_HAN_OR_KANA.match(word))


def is_empty_word(word: str, foreign: float) -> bool:
    """`word` is folded, and `foreign` is its post's foreign share."""
    if len(word) < 2 or word in STOP_WORDS:
        return True
    return foreign > FOREIGN and word in foreign_stop_words()


def foreign_share(written: Sequence[str], folded: Sequence[str]) -> float:
    """Names count for no language."""
    english = foreign = 0.0
    for as_written, word in zip(written, folded, strict=True):
        for_english, for_foreign = _evidence(word, as_written[0].isupper())
        english += for_english
        foreign += for_foreign
    return foreign / (english + foreign + 0.5)


@lru_cache(20_000)
def _evidence(word: str, is_capitalised: bool) -> tuple[float, float]:
    if len(word) < 2 or not word.isalpha():
        return 0, 0
    known = usage(word)
    is_english = word in STOP_WORDS or (known.is_known and known.name < 0.4 and known.rarity < 14)
    if word in foreign_stop_words():
        return (0.3, 0.2) if is_english else (0, 1)
    if is_english:
        return 1, 0
    if known.is_known:
        return 0, 0
    return 0, 0.15 if is_capitalised and word.isascii() else 0.7


@cache
def foreign_stop_words() -> frozenset[str]:
    languages = set(stop_words.AVAILABLE_LANGUAGES) - {"english"}
    lists = ("\n".join(stop_words.get_stop_words(name, cache=False)) for name in languages)
    return frozenset(word for text in lists for word in fold(text).split("\n"))
