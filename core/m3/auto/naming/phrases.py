"""The phrases of a post that would read well as a name."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import regex

from m3.text.languages import is_empty_word, is_unspaced
from m3.text.lexicon import usage
from m3.text.stems import stem
from m3.text.stopwords import GREETINGS, STOP_WORDS
from m3.text.words import fold, words

MOST_WORDS = 5
MOST_KEYWORDS = 4
LONGEST_WORD = 24
LONGEST_UNSPACED = 10

Key = tuple[str, ...]
"""A phrase's stems, without its joining words."""

_JOINERS = "of the and in for on & de del la da do di du des der en em el"
JOINERS = frozenset(_JOINERS.split())
_BEFORE_PLACES = frozenset(["in", "at", "near", "en", "em", "à", "sa", "в"])
_OUR = "our", "Our"
_LETTERS = r"[[\p{L}\p{N}\p{M}]--[\p{Han}\p{Hiragana}\p{Katakana}ー]]"
_TOKEN = regex.compile(
    rf"(?V1)(?:\p{{L}}\.){{2,}}|{_LETTERS}+(?:(?:['&-]|(?<=\d)[.,/](?=\d)){_LETTERS}+)*(?:\++|#)?"
    r"|[\p{Han}\p{Katakana}ー]+|\S"
)


class Phrase(NamedTuple):
    written: tuple[str, ...]
    before: Key
    after: Key
    """The name or noun that it runs on into, as "Taco" does into "Bell". Empty if none."""
    has_plain_capitals: bool
    """Its post capitalises names, and not every word."""
    opens_sentence: bool
    is_tag: bool
    follows_in: bool
    """As the name of a place does."""
    follows_our: bool
    """As the name of the post's own source does."""


class Word(NamedTuple):
    stems: Key
    """Empty for a word that cannot be in a name, or can only join others."""
    joins: bool = False
    can_start: bool = False
    can_end: bool = False
    must_end: bool = False
    """In mid-phrase, "hits" or "rules" is a verb."""
    binds: bool = False


@lru_cache(700)
def phrases(quotable: str, is_foreign: bool) -> dict[Key, Phrase]:
    """Not a stage: a post has scores of phrases, too many to remember for every post."""
    return dict(_phrases(quotable, is_foreign))


def key_of(name: str) -> Key:
    return tuple(stem(word) for word in words(name) if word not in STOP_WORDS)


def _phrases(quotable: str, is_foreign: bool) -> Iterator[tuple[Key, Phrase]]:
    tokens = ["|", *_TOKEN.findall(quotable), "|"]
    read = [_read(token, is_foreign) for token in tokens]
    initials = [token[0].isupper() for token in tokens if len(token) > 3]
    has_plain_capitals = 0 < sum(initials) <= 0.6 * len(initials)
    if has_plain_capitals:  # Then a capital in mid-sentence marks a name, as in "Grateful Dead".
        for place, (earlier, token) in enumerate(pairwise(tokens), 1):
            if token[0].isupper() and earlier[-1].isalnum():
                read[place] = _as_name(token, read[place], tokens[place + 1])
    for start, first in enumerate(read):
        if not first.can_start:
            continue
        key: Key = ()
        opens_sentence = not tokens[start - 1][-1].isalnum()
        earlier = tokens[start - 1 - (tokens[start - 1] == "|" and start > 1)]
        follows_in = earlier.lower() in _BEFORE_PLACES
        for end in range(start, min(start + MOST_WORDS, len(read))):
            last = read[end]
            key += last.stems
            is_apart = end > start and is_unspaced(tokens[end])
            if read[end - 1].joins and fold(tokens[end]) in GREETINGS:
                break  # "... on Sunday" dates a subject and is no part of its name.
            if not (last.stems or last.joins) or is_apart or not _is_plain(key):
                break
            if last.can_end and (end > start or not tokens[end][0].isdigit()):
                written = (*tokens[start:end], tokens[end].removesuffix("'s").removesuffix("'S"))
                before, after = (
                    w.stems if w.binds else () for w in (read[start - 1], read[end + 1])
                )
                if written[-1] != tokens[end]:
                    after = ()
                is_tag = tokens[start - 1] == tokens[end + 1] == "|"
                setting = has_plain_capitals, opens_sentence, is_tag, follows_in, earlier in _OUR
                yield key, Phrase(written, before, after, *setting)
            if last.must_end:
                break


def _as_name(token: str, word: Word, following: str) -> Word:
    if word.stems:
        return word._replace(can_end=True, must_end=False, binds=True)
    folded = fold(token)
    opens_name = following[0].isupper() and token.istitle() and token.isalpha()
    if opens_name and not is_empty_word(folded, 0):
        return Word(key_of(folded), can_start=True, binds=True)  # "Met Gala", "El Paso"
    return word


def _is_plain(key: Key) -> bool:
    return len(set(key)) == len(key) <= MOST_KEYWORDS


@lru_cache(20_000)
def _read(token: str, is_foreign: bool) -> Word:
    word = fold(token).removesuffix("'s")
    if word in JOINERS:
        return Word((), joins=True)
    if is_unspaced(token):
        fits = 1 < len(token) <= LONGEST_UNSPACED
        return Word((word,), can_start=True, can_end=True) if fits else Word(())
    if word[0].isdigit():
        is_year_or_model = word.isalnum() and len(word) <= 4
        fits = is_year_or_model and not word.endswith(("th", "st", "nd", "rd", "pm", "am"))
        can_start = len(word) == 4 or not word.isdigit()
        return Word((word,), can_start=can_start, can_end=True) if fits else Word(())
    is_initials = token.isupper() and ("." in token or token[-1] in "+#" or token == "US")
    key = (word.replace(".", ""),) if is_initials else key_of(word)
    is_empty = not is_initials and is_empty_word(word, is_foreign)
    if not key or is_empty or "'" in word[2:] or len(word) > LONGEST_WORD:
        return Word(())
    use = usage(words(word)[-1])
    if is_foreign or is_initials or "-" in word:
        return Word(key, can_start=True, can_end=True, binds=not is_foreign)
    nounish = use.name + use.noun
    is_gerund = word.endswith("ing") and use.verb < 0.9
    can_end = nounish > 0.3 or is_gerund or (use.adjective > 0.5 and use.post_rarity > 8.5)
    may_be_verb = word.endswith("s") and not word.endswith("ss") and use.verb > 0.12
    can_end &= not (may_be_verb and use.verb > 0.55)
    can_modify = use.adjective > 0.3 or (word.endswith(("ing", "ed")) and use.post_rarity > 7)
    if not (can_end or can_modify):
        return Word(())
    return Word(
        key,
        can_start=True,
        can_end=can_end,
        must_end=may_be_verb,
        binds=nounish > 0.6 and not may_be_verb,
    )
