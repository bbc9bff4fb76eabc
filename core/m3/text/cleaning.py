"""From a post as written to the prose that the stages read."""

import html
import unicodedata

import regex

from m3.base.text import Text
from m3.text.addresses import ADDRESS
from m3.text.hashtags import split_tag

ANALYSED_CHARACTERS = 1000
"""A long post has said what it is about by then."""

REPOST_MARK = regex.compile(r"(?:\G\s*|(?<!\S)(?=\w\w @\w))(?:RT|MT|rt)(?: @[\w.]+:?|:|(?=\s))")
"""At the start, after another mark or before a handle. Elsewhere it may be Montana."""
_HANDLE = regex.compile(r"(?<!\w)@(\w+)(?:[.@][\w-]+)*")
_HASHTAG = regex.compile(r"(?<!&)#+(\w*\p{L}\w*)")
_CUT_WORD = regex.compile(r"(?<![\w#@])[#@]?[\p{Latin}\p{Cyrillic}\p{Greek}\d']+\.\.\.(?= \||$)")
"""It may be half a word, so no label quotes it."""
_UNREADABLE = regex.compile(
    r"[\p{Cs}\p{Co}\p{Extended_Pictographic}\p{Emoji_Modifier}\p{Regional_Indicator}\ufe0f\ufffd]"
    r"|(?<!\w):[a-z_]\w+:(?!\w)"
)
_INVISIBLE = regex.compile(r"[\p{Cf}]")
_LINE_BREAK = regex.compile(r"(?<=\w) *[\r\n]+")
_SPACE = regex.compile(r"[\s\p{Cc}]+")
_LETTER = regex.compile(r"\p{L}")


def clean(text: str, context: str | None = None, most: int = ANALYSED_CHARACTERS) -> Text:
    """The prose is empty for a post with no words but handles."""
    parts = (_without_markup(part[: 4 * most]) for part in (text, context) if part)
    written = " | ".join(part for part in parts if part)[:most]
    quotable = _HASHTAG.sub(_tag_as_phrase, _HANDLE.sub("|", _CUT_WORD.sub("", written)))
    if not _LETTER.search(_HANDLE.sub("", written)):
        return Text("", "")
    prose = _HASHTAG.sub(_tag_as_words, _HANDLE.sub(_handle_as_words, written))
    return Text(" ".join(prose.replace("|", " ").split()), " ".join(quotable.split()))


def _without_markup(text: str) -> str:
    text = ADDRESS.sub(" | ", html.unescape(text))
    text = _UNREADABLE.sub(" | ", _INVISIBLE.sub("", text))
    text = unicodedata.normalize("NFKC", text).replace("’", "'")
    text = _LINE_BREAK.sub(" | ", REPOST_MARK.sub(" | ", text))
    return _SPACE.sub(" ", text).strip(" |")


def _tag_as_words(match: regex.Match[str]) -> str:
    return f" {split_tag(match[1])}"


def _handle_as_words(match: regex.Match[str]) -> str:
    # "@BarackObama" names a subject; "@jo_88" and "@jo.bsky.social" only name a reader.
    return " " if match[1].islower() else _tag_as_words(match)


def _tag_as_phrase(match: regex.Match[str]) -> str:
    return f" | {split_tag(match[1])} | "
