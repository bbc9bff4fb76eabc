"""Splits hashtags and handles into the words they are made of."""

from functools import lru_cache

import regex

from m3.text.lexicon import usage

LONGEST_WORD = 20
LONGEST_TAG = 40
COST_OF_A_BREAK = 2.0
COST_OF_A_SCRAP = 5.0
"""Nearly any two or three letters are some rare word, so they must be common ones to count."""
COST_PER_UNKNOWN_LETTER = 1.6

_BOUNDARY = regex.compile(
    r"_+|(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})"
    r"|(?<=\p{L}{3})(?=\d)|(?<=\d)(?=\p{L}{3})"
)


@lru_cache(10_000)
def split_tag(tag: str) -> str:
    """By its capitals where it has them, else by the likeliest words."""
    if usage(tag.lower()).spelling:
        return tag
    parts = _BOUNDARY.sub(" ", tag).split()
    if len(parts) > 1 and not tag.islower():
        return " ".join(parts)
    return " ".join(word for part in parts for word in _likeliest_words(part))


def _likeliest_words(run: str) -> list[str]:
    letters = run.lower()
    if not (5 < len(run) <= LONGEST_TAG and run.isascii()) or usage(letters).is_known:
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
    if not known.is_known:
        return float("inf")
    is_scrap = len(word) <= 3 and known.rarity > 6.5 + len(word)
    is_letter = len(word) == 1 and word not in "ai"
    return known.rarity + COST_OF_A_BREAK + COST_OF_A_SCRAP * (is_scrap + is_letter)
