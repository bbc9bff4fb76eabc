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
_MEANINGFUL = r"[\p{L}\p{N}_\"'#@¿¡\p{Ps}\p{Pi}\p{Sc}]|[-+−±~≈<>≤≥]\p{Sc}?\d|(?<!\.)\.\w"
_OPENING = regex.compile(rf"^(?:\W*@[\w.@-]+[:,]?\s)*(?:(?!{_MEANINGFUL}).)*")
_ENDING = regex.compile(r"(?:\s+[#@][\w.]+){2,}\s*$|[\s:：|→—–-]+$")
_BREAK = regex.compile(r"[\s，、；]")
_REFERS_BACK = regex.compile(r"(?i)(?:it|its|he|she|they|this|that|these|and|but|also|so)\b")


def headline(post: Post, label: str) -> str:
    """From its first sentence that bears on the label, as many sentences as fit."""
    context = post.context or ""
    return _quoted(post.text[:ANALYSED_CHARACTERS], context[:ANALYSED_CHARACTERS], label)


def named_share(quote: str, label: str) -> float:
    """Of the label's words, the share that the quote has."""
    stems, folded = {stem(word)[:6] for word in words(label)}, fold(quote)
    return sum(key in folded for key in stems) / max(len(stems), 1)


def refers_back(quote: str) -> bool:
    return bool(_REFERS_BACK.match(quote))


def clarity(quote: str, label: str) -> float:
    """Up to 1, how well it tells a reader who sees nothing else what the label is about."""
    faults = refers_back(quote) / 2 + quote.endswith("…") / 4 + (not _tells(quote))
    return named_share(quote, label) - faults


def _tells(quote: str) -> bool:
    return len(quote.encode(errors="replace")) >= TELLING


@lru_cache(4000)
def _quoted(text: str, context: str, label: str) -> str:
    options = []
    for part in text, context:
        for passage in ADDRESS.split(REPOST_MARK.sub(" ", html.unescape(part))):
            sentences = _SENTENCE_START.split(passage)
            options += [_fitted(sentences[start:]) for start in range(min(len(sentences), 6))]
    return max(options, key=lambda own: (bool(own), _tells(own), clarity(own, label) > 0))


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
