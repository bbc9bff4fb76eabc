"""From a post as written to the prose that the stages read."""

import html
import unicodedata
from typing import NamedTuple

import regex

from m3.text.hashtags import split_tag

ANALYSED_CHARACTERS = 1000
"""A long post has said what it is about by then."""

_ADDRESS = regex.compile(
    r"https?:\S*|\bwww\.\S+|(?<![\w.@-])[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}/\S*"
    r"|(?<![\w.+@-])[\w.+-]+@[\w-]+\.[\w.-]+",
    regex.IGNORECASE,
)
_REPOST_MARK = regex.compile(r"(?<!\S)(?:RT|MT|rt)(?: @[\w.]+:?|:|(?=\s))")
_HANDLE = regex.compile(r"(?<!\w)@(\w+)(?:[.@][\w-]+)*")
_HASHTAG = regex.compile(r"(?<!&)#+(\w*\p{L}\w*)")
_CUT_WORD = regex.compile(r"(?<![\w#@])[#@]?[\w']*…(?=\s*$)")
_UNREADABLE = regex.compile(
    r"[\p{Cs}\p{Co}\p{Extended_Pictographic}\p{Emoji_Modifier}\p{Regional_Indicator}\ufe0f\ufffd]"
    r"|(?<!\w):[a-z_]\w+:(?!\w)"
)
_INVISIBLE = regex.compile(r"[\p{Cf}]")
_LINE_BREAK = regex.compile(r"(?<=\w) *[\r\n]+")
_SPACE = regex.compile(r"[\s\p{Cc}]+")
_LETTER = regex.compile(r"\p{L}")


class Text(NamedTuple):
    prose: str
    """What the post says, without addresses or emoji, with hashtags and handles as words."""
    quotable: str
    """What a label may quote: no handles, and `|` wherever a phrase must end."""
    own: str | None = None
    """For a post with context, the prose without it."""


def clean(text: str, context: str | None = None) -> Text:
    """The prose is empty for a post with no words but handles."""
    parts = (_without_markup(part[: 4 * ANALYSED_CHARACTERS]) for part in (text, context) if part)
    written = " | ".join(part for part in parts if part)[:ANALYSED_CHARACTERS]
    quotable = _HASHTAG.sub(_tag_as_phrase, _HANDLE.sub("|", written))
    if not _LETTER.search(quotable):
        return Text("", "")
    prose = _HASHTAG.sub(_tag_as_words, _HANDLE.sub(_handle_as_words, written))
    own = clean(text).prose if context else None
    return Text(" ".join(prose.replace("|", " ").split()), " ".join(quotable.split()), own)


def _without_markup(text: str) -> str:
    text = _CUT_WORD.sub("", _ADDRESS.sub(" | ", html.unescape(text)).rstrip(" |"))
    text = _UNREADABLE.sub(" | ", _INVISIBLE.sub("", text))
    text = unicodedata.normalize("NFKC", text).replace("’", "'")
    text = _LINE_BREAK.sub(" | ", _REPOST_MARK.sub(" | ", text))
    return _SPACE.sub(" ", text).strip(" |")


def _tag_as_words(match: regex.Match[str]) -> str:
    return f" {split_tag(match[1])}"


def _handle_as_words(match: regex.Match[str]) -> str:
    # "@BarackObama" names a subject; "@jo_88" and "@jo.bsky.social" only name a reader.
    return " " if match[1].islower() else _tag_as_words(match)


def _tag_as_phrase(match: regex.Match[str]) -> str:
    return f" | {split_tag(match[1])} | "
