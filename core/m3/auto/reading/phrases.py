"""The words and phrases of a post, in any script. They gather stories, and name them."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import regex
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

from m3.auto.reading.tokens import Vocabulary, load_vocabulary
from m3.base.resources import Resources
from m3.base.text import Text
from m3.text.languages import FOREIGN, foreign_share, is_empty_word
from m3.text.lexicon import usage
from m3.text.stems import stem
from m3.text.terms import term_weight
from m3.text.word_lists import JOINERS, SLURS
from m3.text.words import UNSPACED, fold, has_unspaced

MOST_KEYWORDS, MOST_PARTS = 3, 5
READ_CHARACTERS = 400
LONGEST_WORD = 24
STEM_LETTERS = 6
"""Of a word in an alphabet that we have no stemmer for."""

_LETTERS = rf"[[\p{{L}}\p{{N}}\p{{M}}]--[{UNSPACED}]]+"
_TOKEN = regex.compile(
    rf"(?V1)(?:\p{{Lu}}\.){{2,}}|{_LETTERS}(?:(?:['&-]|[.,](?=\d)){_LETTERS})*(?:\++|#)?"
    rf"|[\p{{Katakana}}ー]+|[[{UNSPACED}]--[\p{{Katakana}}ー]]+|\S"
)
_NEEDS_PIECES = regex.compile(rf"(?V1)[[{UNSPACED}]--[\p{{Katakana}}ー]]")
_CHINESE_GRAMMAR = "的了是在和也都就我你他她们們这這那吗嗎呢吧啊很还還又有没沒不把被与與"
_GRAMMAR = regex.compile(rf"\p{{Hiragana}}+|[{_CHINESE_GRAMMAR}]+|[은는을를의에]")
_ENDING = regex.compile(r"(?<=\p{Han})\p{Hiragana}+$|(?<=\p{Han}{2})[的了]$|'\p{Ll}+$|'S$")
_ELISION = regex.compile(r"^(?:[cdjlmnst]|qu)'(?=\p{L}{2})", regex.IGNORECASE)
_NOT_KEY = regex.compile(r"['&.,-]")
_SLURS = frozenset(map(stem, SLURS))
_Traits = tuple[float, int, bool, bool, bool]


PHRASE = np.dtype(
    [
        ("key", "u8"),  # A hash of its stems, joined without spaces so that a tag meets its words.
        ("rarity", "f4"),
        ("keywords", "u1"),
        ("is_name", "?"),  # It has capitals where a sentence would not.
        ("stands_alone", "?"),  # As a hashtag, a title or a quotation does.
        ("is_cut", "?"),  # It is part of a name, as "Hong" and "Minister Jo Sample" are.
    ]
)


class Wording(NamedTuple):
    """Packed, because a post has scores of phrases and an archive has 100,000 posts."""

    phrases: NDArray[np.void]
    written: str
    """A line for each phrase."""
    is_english: bool


class _Token(NamedTuple):
    written: str
    key: str
    """Empty unless it is a keyword."""
    rarity: float = 0
    joins: bool = False
    ends: bool = False
    is_unspaced: bool = False


def reading_phrases(resources: Resources, texts: Sequence[Text]) -> list[Wording]:
    vocabulary = resources.get(load_vocabulary)
    return [wording_of(text.quotable, vocabulary) for text in texts]


def wording_of(quotable: str, vocabulary: Vocabulary) -> Wording:
    written = [*_split(quotable, vocabulary)]
    is_english = foreign_share(written, [fold(word) for word in written]) <= FOREIGN
    tokens = [_read(word, is_english, vocabulary) for word in ("|", *written, "|")]
    initials = [word[0].isupper() for word in written if len(word) > 3]
    found: dict[str, tuple[str, _Traits]] = {}
    for key, spelling, traits in _phrases(tokens, sum(initials) <= 0.6 * len(initials)):
        if traits[2] or key not in found:
            found[key] = spelling, traits
    phrases = np.array([(hash_of(key), *traits) for key, (_, traits) in found.items()], PHRASE)
    return Wording(phrases, "\n".join(spelling for spelling, _ in found.values()), is_english)


def stems_of(name: str, vocabulary: Vocabulary) -> list[str]:
    """Of a name's keywords."""
    return [key for word in _split(name, vocabulary) if (key := _read(word, True, vocabulary).key)]


def hash_of(stems: str) -> int:
    return xxh3_64_intdigest(stems.encode())


def hash_order(texts: Iterable[Text]) -> NDArray[np.intp]:
    """Their places, shuffled in a way that depends on nothing but their words."""
    return np.argsort([hash_of(text.prose) for text in texts], kind="stable")


def _split(text: str, vocabulary: Vocabulary) -> Iterator[str]:
    for found in _TOKEN.finditer(text):
        if found.start() >= READ_CHARACTERS:
            break
        if found[0].isascii() or not _NEEDS_PIECES.match(found[0]):
            yield found[0]
        else:
            yield from vocabulary.pieces(found[0])
            following = text[found.end() : found.end() + 2]
            if following.startswith(" ") and has_unspaced(following):
                yield "|"


def _phrases(tokens: Sequence[_Token], capitals_tell: bool) -> Iterator[tuple[str, str, _Traits]]:
    for start, first in enumerate(tokens):
        if not first.key:
            continue
        opens = not tokens[start - 1].written[-1].isalnum()
        key, written, keywords, rarest, rarities = "", "", 0, 0.0, 0.0
        for end in range(start, start + MOST_PARTS):
            last = tokens[end]
            if not (last.key or last.joins):
                break
            is_joined = end == start or last.is_unspaced or tokens[end - 1].is_unspaced
            written += last.written if is_joined else f" {last.written}"
            if not last.key:
                continue
            key, keywords = key + last.key, keywords + 1
            rarest, rarities = max(rarest, last.rarity), rarities + last.rarity
            if len(key) > 1 and not key.isdigit():
                is_name = capitals_tell and not last.written.islower() and not last.is_unspaced
                is_name &= not first.written.islower() and (keywords > 1 or not opens)
                following = tokens[end + 1]
                is_alone = opens and not following.written[0].isalnum()
                is_cut = last.written.istitle() and following.written.istitle() and not last.ends
                is_cut &= len(following.written) > 1
                is_cut |= (
                    keywords > 2 and not opens and is_name and tokens[start - 1].written.istitle()
                )
                is_cut &= capitals_tell
                yield (
                    key,
                    written,
                    ((2 * rarest + rarities) / 3, keywords, is_name, is_alone, is_cut),
                )
            if last.ends or keywords >= MOST_KEYWORDS + last.is_unspaced:
                break


@lru_cache(30_000)
def _read(written: str, is_english: bool, vocabulary: Vocabulary) -> _Token:
    is_unspaced = has_unspaced(written)
    if written.lower() in JOINERS:
        return _Token(written, "", joins=True, is_unspaced=is_unspaced)
    if not written[0].isalnum() or len(written) > LONGEST_WORD or _GRAMMAR.fullmatch(written):
        return _Token(written, "")
    bare = _ENDING.sub("", _ELISION.sub("", written))
    word = fold(bare)
    is_initials = bare in ("US", "X") or bare[-1] in "+#." or bare.isdigit()
    if is_unspaced or is_initials:
        key = _NOT_KEY.sub("", word)
    elif is_empty_word(word, not is_english):
        key = ""
    else:
        word = _NOT_KEY.sub("", word)
        key = stem(word) if word.isascii() else word[:STEM_LETTERS]
    if not key or key in _SLURS:
        return _Token(bare, "")
    rarity = _rarity(bare, is_english, vocabulary)
    return _Token(bare, key, rarity, ends=not written.endswith(bare), is_unspaced=is_unspaced)


def _rarity(word: str, is_english: bool, vocabulary: Vocabulary) -> float:
    """From next to 0 for an everyday word to 7.5 for an unknown one."""
    if word.isdigit() or (is_english and usage(fold(word)).is_known):
        return term_weight(fold(word))
    if has_unspaced(word):  # Alone, it pays for a space that it never has.
        return min(max(vocabulary.rarity(word) - 12, 0.5) / 1.2, 7.5)
    return min(max(vocabulary.rarity(word) - 9, 0.5) / 2, 7.5)
