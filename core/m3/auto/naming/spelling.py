"""Spells a phrase as a careful writer would, however its posts shout or mumble."""

from collections.abc import Sequence
from functools import lru_cache

from m3.text.lexicon import usage
from m3.text.word_lists import STOP_WORDS
from m3.text.words import fold


@lru_cache(5000)
def spell(uses: tuple[str, ...], is_name: bool) -> str:
    """`uses` are the ways in which posts write it. The first word is not yet a label's first."""
    lowered = [use.lower() for use in uses]
    # Of equals, the one with spaces: a hashtag has none.
    usual = max(lowered, key=lambda form: (form.count(" ") > 0, lowered.count(form)))
    forms = [use.split() for use in uses if use.lower() == usual]
    first, *others = zip(*forms, strict=True)
    # Past a phrase's first word, a capital that most posts write is part of a name.
    spelt = (
        _word(own, is_name or sum(map(str.istitle, own)) > max(len(own) / 2, 1)) for own in others
    )
    return " ".join([_word(first, is_name), *spelt])


def as_label(phrase: str) -> str:
    return phrase[0].upper() + phrase[1:] if phrase.split()[0].islower() else phrase


def _word(forms: Sequence[str], is_in_name: bool) -> str:
    lower = forms[0].lower()
    known, usual = usage(fold(lower)), max(forms, key=lambda f: (forms.count(f), not f.isupper()))
    if lower in STOP_WORDS or not known.is_known:
        return lower if lower in STOP_WORDS else usual
    if known.spelling.lower() == lower and known.capitalised > 0.7 and not usual.istitle():
        return known.spelling
    is_initials = (
        len(lower) <= 4 and all(map(str.isupper, forms)) and (len(forms) > 1 or lower == "us")
    )
    if is_initials or not (usual.isupper() or usual[1:].islower()):
        return usual
    is_capitalised = known.capitalised > 0.8 or (is_in_name and not usual.islower())
    return lower.capitalize() if is_capitalised else lower
