"""Words, as every stage and the Wikipedia index spell them."""

import unicodedata

import regex

WORD = regex.compile(r"[\p{L}\p{N}][\p{L}\p{N}\p{M}]*")
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Hangul}"
"""The scripts in which a space does not end each word, for use in a character class."""
_UNSPACED = regex.compile(f"[{UNSPACED}]")
_SIGNED_WORD = regex.compile(WORD.pattern + r"(?:[+#]++(?!\w))?")
_LATIN_ACCENT = regex.compile(r"(?<=\p{Latin})\p{M}+")


def fold(text: str) -> str:
    """Lower case without accents on Latin letters: people type "pokemon" for "Pokémon"."""
    if text.isascii():
        return text.lower()
    bare = _LATIN_ACCENT.sub("", unicodedata.normalize("NFKD", text))
    return unicodedata.normalize("NFC", bare).casefold()


def has_unspaced(text: str) -> bool:
    return not text.isascii() and bool(_UNSPACED.search(text))


def words(text: str) -> list[str]:
    """The folded words of a text. "Ant-Man's" gives ant, man, s."""
    return WORD.findall(fold(text))


def signed_words(text: str) -> list[str]:
    """As `words`, but "C++" and "C#" keep their signs."""
    return _SIGNED_WORD.findall(fold(text))
