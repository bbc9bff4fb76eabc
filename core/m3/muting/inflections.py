"""The forms of a noun. A stemmer will not do: it joins "anime" to "animal"."""

import re

from m3.text.lexicon import usage

_IRREGULAR = {
    "child": "children",
    "foot": "feet",
    "goose": "geese",
    "louse": "lice",
    "man": "men",
    "mouse": "mice",
    "tooth": "teeth",
    "woman": "women",
}
_ENDINGS = (
    ("", "s"),
    ("y", "ies"),
    ("f", "ves"),
    ("fe", "ves"),
    *((end, f"{end}es") for end in ("s", "x", "z", "ch", "sh", "o")),
)
_CYRILLIC = re.compile(r"([а-яёіїєґ]{3,}?)[аяоеиыіьй]?")
_CASES = "а я у ю е и ы і о ь й ом ем ам ям ах ях ов ев ів ой ей ою ею ами ями ові"


def forms_of(word: str) -> set[str]:
    """`word` is folded."""
    if cyrillic := _CYRILLIC.fullmatch(word):
        return {word, *(cyrillic[1] + ending for ending in _CASES.split() if len(word) > 4)}
    forms = {word}
    for one, many in _IRREGULAR.items():
        forms |= {one, many} if word in (one, many) else set()
    for one, many in _ENDINGS:
        if word.endswith(one) and _is_plural(word, plural := word.removesuffix(one) + many):
            forms.add(plural)
        if word.endswith(many) and _is_plural(singular := word.removesuffix(many) + one, word):
            forms.add(singular)
    return forms


def _is_plural(singular: str, plural: str) -> bool:
    """Not "news" of "new", nor "Mars" of "mar"."""
    one, many = usage(singular), usage(plural)
    is_name = many.is_known and many.capitalised > one.capitalised + 0.5
    return len(singular) > 2 and one.noun + one.name > 0.25 and one.adjective < 0.3 and not is_name
