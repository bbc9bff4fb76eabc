"""Spells a phrase as a careful writer would, however its posts shout or mumble."""

from collections import Counter
from collections.abc import Sequence

from m3.auto.naming.phrases import JOINERS, Phrase
from m3.text.lexicon import usage
from m3.text.stopwords import STOP_WORDS
from m3.text.words import fold, words
from m3.wikipedia.store import Store


def spell(uses: Sequence[Phrase], store: Store | None, *, opens: bool = True) -> str:
    """`uses` are the phrase's occurrences, which may differ in inflection and joining words."""
    first, *rest = _words(uses, store)
    return " ".join([first[0].upper() + first[1:] if opens and first.islower() else first, *rest])


def spell_title(title: str) -> str:
    """Wikipedia must start "iPad" with a capital, and has titles that shout."""
    first, space, rest = title.partition(" ")
    known = usage(fold(first))
    if known.spelling[1:] == first[1:] and known.spelling[:1].islower():
        return known.spelling + space + rest
    is_shouted = title.isupper() and len(first) > 4 and known.is_known and not known.spelling
    return title.title() if is_shouted else title


def _words(uses: Sequence[Phrase], store: Store | None) -> list[str]:
    forms = [tuple(word.lower() for word in use.written) for use in uses]
    commonest = Counter(forms).most_common(1)[0][0]
    alike = [use for use, form in zip(uses, forms, strict=True) if form == commonest]
    alike = [use for use in alike if not use.is_tag] or alike  # Hashtags are careless of capitals.
    in_names = _words_in_names(commonest, store) if store else set()
    return [_word(alike, place, word in in_names) for place, word in enumerate(commonest)]


def _word(uses: Sequence[Phrase], place: int, is_in_name: bool) -> str:
    forms = [use.written[place] for use in uses]
    lower, known = forms[0].lower(), usage(fold(forms[0]).removesuffix("'s"))
    if lower in STOP_WORDS or (lower in JOINERS and place):
        return lower
    if known.spelling and known.capitalised > 0.7 and known.spelling.lower() == lower:
        return known.spelling
    calm = [form for form, use in zip(forms, uses, strict=True) if _is_calm(use)]
    if len(lower) <= 4 and len(calm) > 1 and all(map(str.isupper, calm)):
        return calm[0]
    is_everyday = known.capitalised < 0.5 and lower != "us"
    votes = Counter(
        form
        for form, use in zip(forms, uses, strict=True)
        if use.has_plain_capitals
        and (place or not use.opens_sentence)
        and not (is_everyday and form.isupper())
    )
    if votes and not (usual := votes.most_common(1)[0][0]).islower():
        return usual
    if not is_everyday and all(not form[1:].islower() for form in forms) and len(lower) <= 5:
        return forms[0]
    is_name = is_in_name or known.capitalised > (0.85 if votes else 0.6)
    if "-" in lower and not votes:
        return "-".join(_plain_spelling(part) for part in lower.split("-"))
    return lower[0].upper() + lower[1:] if is_name and (known.is_known or not votes) else lower


def _is_calm(use: Phrase) -> bool:
    """Its post does not shout, so capitals in it are initials."""
    return use.has_plain_capitals or any(map(str.islower, use.written))


def _plain_spelling(word: str) -> str:
    known = usage(word)
    return known.spelling or word.capitalize() if known.capitalised > 0.7 else word


def _words_in_names(phrase: Sequence[str], store: Store) -> set[str]:
    """Everyday words that Wikipedia capitalises in this company: "white" in "White House"."""
    folded = words(" ".join(phrase))
    return {
        word
        for start, end, anchor in store.spot(folded)
        if end - start > 1 and anchor.occurrences > 1 and anchor.lowercase_share < 0.25
        for word in folded[start:end]
    }
