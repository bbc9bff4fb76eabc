"""Whether a post has a name itself: as words, initials, a handle, a domain or a sign."""

import html
import unicodedata
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import regex

from m3.base.model import Post
from m3.base.remembering import per_post
from m3.muting.inflections import forms_of
from m3.text.addresses import addresses_of, host_of
from m3.text.cleaning import clean
from m3.text.languages import foreign_stop_words
from m3.text.lexicon import usage
from m3.text.word_lists import STOP_WORDS
from m3.text.words import UNSPACED, fold, has_unspaced

_WORD = regex.compile(rf"(?V1)[[\p{{L}}\p{{N}}\p{{M}}]--[{UNSPACED}]]+(?:\+\+|#)?|[{UNSPACED}]+")
_HANDLE_SIGN = regex.compile(r"^(?:@|/?u/)")  # Reddit writes "u/name".
_HANDLE = regex.compile(r"(?<![\w/])(?:@|/?u/)(\w+(?:[.@-]\w+)*)", regex.ASCII)
_HOME_SERVER = regex.compile(r"@.*|\.bsky\.social$")
_DOMAIN = regex.compile(r"(?:https?://)?[\w-]+(?:\.[\w-]+)*\.\p{L}{2,}/?")
_INITIALS = regex.compile(r"(?<!\w)(?:\p{Lu}\.){2,}")
_SHORT_KATAKANA = regex.compile(r"[\p{Katakana}ー]{1,3}")
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "ё": "е"}
)


class Searchable(NamedTuple):
    """The whole of a post, however long."""

    written: str
    words: str
    """Folded, each between spaces."""
    capitals: frozenset[str]
    """The words in capitals, unless the whole post shouts."""
    handles: frozenset[str]
    """Its author's, and those that it mentions, with and without their servers."""
    hosts: frozenset[str]


Finder = Callable[[Searchable], bool]


@per_post
def searchable(post: Post) -> Searchable:
    written = f"{post.text}\n{post.context or ''}"
    found = _words(clean(post.text, post.context, most=2 * len(written)).prose)
    capitals = [word.removesuffix("s") for word in found if word.removesuffix("s").isupper()]
    shouts = len(capitals) > max(3, 0.7 * len(found))
    author = _HANDLE_SIGN.sub("", post.author or "")
    handles = {name.casefold() for name in (*_HANDLE.findall(written), author)}
    return Searchable(
        _plain_signs(html.unescape(written)),
        f" {_folded(' '.join(found))} ",
        frozenset(() if shouts else capitals),
        frozenset(handles | {_HOME_SERVER.sub("", name) for name in handles}) - {""},
        frozenset(map(host_of, addresses_of(post))),
    )


def is_exact_only(name: str) -> bool:
    """A handle, a domain or an emoji stands for itself, and has no meaning to look for."""
    is_domain = name.islower() and _DOMAIN.fullmatch(name)
    return bool(_HANDLE_SIGN.match(name) or is_domain or not clean(name).prose)


def has_namesake(name: str, post: Searchable) -> bool:
    """Whether it has a word that only looks like the name's. Such a word misleads the encoder."""
    return bool((pattern := _namesakes(name)) and pattern.search(post.written))


@lru_cache(2000)
def _namesakes(name: str) -> regex.Pattern[str] | None:
    """As "swift" is of Taylor Swift, "ice" of ICE, and "several" of Severance."""
    found = [word.lower() for word in _words(name)]
    is_initials = name.isupper() and _is_everyday(fold(name))
    is_personal = name.istitle() and all(usage(fold(word)).capitalised > 0.4 for word in found)
    if found and (is_initials or (is_personal and found[1:])):
        return regex.compile(r"(?<![\w/@#.])\L<words>\b", words=found)
    if len(found) == 1 and len(found[0]) > 7:
        return regex.compile(rf"\b(?!{regex.escape(found[0][:-2])}){regex.escape(found[0][:5])}")
    return None


@lru_cache(2000)
def finder_of(name: str) -> Finder:
    if sign := _HANDLE_SIGN.match(name):
        handle = name[sign.end() :].casefold()
        return lambda post: handle in post.handles
    in_words = _word_finder(name)
    if not _DOMAIN.fullmatch(name):
        return in_words
    domain = f".{host_of(name)}"  # "Node.js" may be either.
    return lambda post: any(f".{host}".endswith(domain) for host in post.hosts) or in_words(post)


def _word_finder(name: str) -> Finder:
    written = _words(clean(name).prose)
    if not written:
        sign = _plain_signs(name)
        pattern = regex.compile(
            rf"(?<!\d){regex.escape(sign)}(?!\d)" if sign.isdigit() else regex.escape(sign)
        )
        return lambda post: bool(pattern.search(post.written))
    found = [_folded(word) for word in written]
    if has_unspaced(name):
        # Korean puts particles after a word, and "タイ" is not in "タイム".
        edge = r"[\p{Katakana}ー]" if _SHORT_KATAKANA.fullmatch(name) else r"\p{Hangul}"
        after = "" if edge == r"\p{Hangul}" else f"(?!{edge})"
        pattern = regex.compile(rf"(?<!{edge}){' ?'.join(map(regex.escape, found))}{after}")
        return lambda post: bool(pattern.search(post.words))
    if len(found) == 1 and written[0].isupper() and _is_everyday(found[0]):
        return lambda post: written[0] in post.capitals
    joined = "".join(found)
    spellings = [f" {' '.join([*found[:-1], form])} " for form in forms_of(found[-1])]
    spellings += [f" {joined} "] * (len(found) > 1)
    return lambda post: any(map(post.words.__contains__, spellings)) or joined in post.handles


def _is_everyday(word: str) -> bool:
    """Then in capitals it is initials, as "ICE" and "WHO" are."""
    known = usage(word)
    is_plain = known.is_known and known.capitalised < 0.7
    return len(word) <= 4 and (is_plain or word in STOP_WORDS or word in foreign_stop_words())


def _words(prose: str) -> list[str]:
    return _WORD.findall(_INITIALS.sub(lambda found: found[0].replace(".", ""), prose))


def _folded(text: str) -> str:
    return fold(text).translate(_PLAIN)


def _plain_signs(text: str) -> str:
    return unicodedata.normalize("NFKC", text).replace("\ufe0f", "")
