"""A phrase's key, and a first guess at how often it would be a link."""

from functools import cache, lru_cache
from math import log10
from typing import NamedTuple

import numpy as np

from m3.text.word_lists import STOP_WORDS
from m3.text.words import fold, words
from m3.wikipedia.keys import phrase_key

# The prior link probability of a name, by the Zipf frequency of its rarest word in everyday
# language: "Typhoon Haiyan" can hardly be said by chance, and "Good Morning" mostly is.
_ZIPF, _PRIOR = (3.0, 4.0, 5.0, 5.6), (0.8, 0.55, 0.08, 0.01)
_SINGLE_WORD = 0.5


class Phrase(NamedTuple):
    key: int
    length: int
    prior: float


@lru_cache(maxsize=100_000)
def phrase(text: str, language: str) -> Phrase:
    folded = words(text)
    priors = _word_priors(language)
    prior = max(
        (_PRIOR[-1] if word.isdigit() else priors.get(word, _PRIOR[0]) for word in folded),
        default=0,
    )
    if len(folded) == 1:
        prior *= _SINGLE_WORD
    return Phrase(phrase_key(folded), len(folded), prior)


@cache
def _word_priors(language: str) -> dict[str, float]:
    import wordfreq

    known = language if language in wordfreq.available_languages("small") else "en"
    frequencies = wordfreq.get_frequency_dict(known, "small")
    rarest_first = sorted(frequencies, key=frequencies.__getitem__)
    priors = np.interp([log10(frequencies[word]) + 9 for word in rarest_first], _ZIPF, _PRIOR)
    by_word = dict(zip(map(fold, rarest_first), priors.tolist(), strict=True))
    return by_word | dict.fromkeys(STOP_WORDS, _PRIOR[-1])
