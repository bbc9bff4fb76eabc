"""Splits hashtags and handles into the words they are made of."""

from functools import lru_cache

import regex

from m3.text.lexicon import UNKNOWN, usage

LONGEST_WORD = 20
LONGEST_TAG = 40
COST_OF_A_BREAK = 2.0
COST_OF_A_SCRAP = 5.0
"""Nearly any two or three letters are some rare word, so they must be common ones to count."""
COST_PER_UNKNOWN_LETTER = 1.9

_BOUNDARY = regex.compile(r"_+|(?<=\p{Ll})(?=\p{Lu})|(?<=\p{L}{3})(?=\d)|(?<=\d)(?=\p{L}{3})")
_AFTER_INITIALS = regex.compile(r"(\p{Lu}+)(\p{Lu})(\p{Ll}{2,})")


@lru_cache(10_000)
def split_tag(tag: str) -> str:
    """By its capitals where it has them, else by the likeliest words."""
    if usage(tag.lower()).spelling:
        return tag
    parts = _AFTER_INITIALS.sub(_end_initials, _BOUNDARY.sub(" ", tag)).split()
    if len(parts) > 1 and not tag.islower():
        return " ".join(parts)
    return " ".join(word for part in parts for word in _likeliest_words(part))


def _end_initials(match: regex.Match[str]) -> str:
    """The last capital starts a word in "NYTimes", but not in "COflood"."""
    initials, capital, rest = match.groups()
    if len(rest) > 2 and usage(rest).rarity < usage(capital.lower() + rest).rarity - 2:
        return f"{initials}{capital} {rest}"
    return f"{initials} {capital}{rest}"


def _likeliest_words(run: str) -> list[str]:
    letters = run.lower()
    is_a_word = usage(letters).article_rarity < UNKNOWN.article_rarity
    if is_a_word or not (5 < len(run) <= LONGEST_TAG and run.isascii()):
        return [run]
    best: list[tuple[float, list[str]]] = [(0.0, [])]
    for end in range(1, len(run) + 1):
        starts = range(max(0, end - LONGEST_WORD), end)
        cost, start = min((best[start][0] + _cost(letters[start:end]), start) for start in starts)
        best.append((cost, [*best[start][1], run[start:end]]))
    cost, found = best[-1]
    return found if cost < 16 + COST_PER_UNKNOWN_LETTER * len(run) else [run]


def _cost(word: str) -> float:
    known = usage.__wrapped__(word)  # Uncached: most pieces are not words.
    if known.article_rarity >= UNKNOWN.article_rarity:
        return float("inf")
    is_scrap = len(word) <= 3 and known.rarity > 6.5 + len(word)
    is_letter = len(word) == 1
    return known.rarity + COST_OF_A_BREAK + COST_OF_A_SCRAP * (is_scrap + is_letter)
