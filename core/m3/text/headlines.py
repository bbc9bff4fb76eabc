"""Quotes the part of a post that says what happened."""

import html
from functools import lru_cache

import regex

from m3.base.model import Post
from m3.text.addresses import ADDRESS
from m3.text.cleaning import ANALYSED_CHARACTERS, REPOST_MARK
from m3.text.stems import stem
from m3.text.words import fold, words

LONGEST = 140
TELLING = 50
"""Characters, in UTF-8, below which a sentence seldom says enough."""

_SENTENCE_START = regex.compile(
    r"(?<=(?:\p{Ll}{3}|[\d)\"”])[.!?]+ )(?=[\p{Lu}\d\"“])|(?<=[。！？\n])(?![。！？\n])"
)
_MEANINGFUL = r"[\w\"'#@¿¡\p{Ps}\p{Pi}\p{Sc}]|[-+−±~≈<>≤≥]\p{Sc}?\d|(?<!\.)\.\w"
_OPENING = regex.compile(rf"^(?:\W*@[\w.@-]+[:,]?\s)*(?:(?!{_MEANINGFUL}).)*")
_ENDING = regex.compile(r"(?:\s+[#@][\w.]+){2,}\s*$|[\s:：|→—–-]+$")
_BREAK = regex.compile(r"[\s，、；]")


def headline(post: Post, label: str) -> str:
    """From its first sentence that bears on the label, as many sentences as fit."""
    context = post.context or ""
    return _quoted(post.text[:ANALYSED_CHARACTERS], context[:ANALYSED_CHARACTERS], label)


@lru_cache(1000)
def _quoted(text: str, context: str, label: str) -> str:
    stems = {stem(word)[:6] for word in words(label)}
    options = []
    for part in text, context:
        for passage in ADDRESS.split(REPOST_MARK.sub(" ", html.unescape(part))):
            sentences = _SENTENCE_START.split(passage)
            options += [_fitted(sentences[start:]) for start in range(min(len(sentences), 6))]

    def merit(option: str) -> tuple[bool, bool, bool]:
        folded = fold(option)
        is_telling = len(option.encode(errors="replace")) >= TELLING
        return bool(option), is_telling, any(key in folded for key in stems)

    return max(options, key=merit)


def _fitted(sentences: list[str]) -> str:
    quoted = ""
    for end in range(1, len(sentences) + 1):
        longer = _ENDING.sub("", _OPENING.sub("", " ".join("".join(sentences[:end]).split())))
        if len(longer) > LONGEST:
            return quoted if len(quoted) >= 1.5 * TELLING else _cut(longer)
        quoted = longer
    return quoted


def _cut(text: str) -> str:
    breaks = [found.start() for found in _BREAK.finditer(text, LONGEST // 2, LONGEST)]
    return text[: max(breaks, default=LONGEST - 1)].rstrip(",;: ") + "…"
