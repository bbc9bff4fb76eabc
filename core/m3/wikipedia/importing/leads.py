"""An article's opening, fit to show to a reader."""

import re
from collections.abc import Iterable

import regex

from m3.wikipedia.importing.templates import HOLE, UNREADABLE

LONGEST_LEAD = 1000
_LONG_ENOUGH = 300
_BOLD = re.compile(r"'''(.{1,120}?)'''")
_DEBRIS = re.compile(
    r"'{5}|'''?|__[A-Z]+__|\[\[(?:[^][|]*\|)?|\]\]|\{\{[^{}]*\}\}|<[/A-Za-z][^<>]*>"
)
_NOTE = re.compile(r"\s*\[[^][]{0,60}\]")
_BRACKETS = regex.compile(r"\s*\(((?:[^()]++|\((?1)\))*)\)")
# Phonetic letters, a respelling such as BEL-vyoo, or the name in another language.
_NOT_FOR_READING = re.compile(
    rf"[{UNREADABLE}{HOLE}:\u0250-\u02ff]|/\S+/|(?i:pronunc|pronounc|\blisten\b)|\b[A-Z][A-Z]+-[a-z]+$"
)
_PHONETIC = re.compile(r" /[^/]{0,30}[\u0250-\u02ff][^/]{0,30}/(?: \S*[A-Z]{2}\S*-\S+)?")
_CONTROL = re.compile("[\x01-\x06\u200b]")
_LOOSE_SPACE = re.compile(r"\s+(?=[,.;:](?:\s|$))|(?<=[,;])(?:\s*[,;])+")
_SENTENCE_END = re.compile(r"(?<=[^\sA-Z.]{2}[.!?])\s(?=[^a-z0-9])|(?<=。)")
_AROUND_SENTENCES = re.compile(
    rf"(?:(?<=[^\sA-Z.]{{2}}[.!?])|(?<={HOLE}\.))(?={HOLE}*\s[^a-z0-9])|(?<=。)"
)
# Before or after a sentence, a template was a notice or a footnote.
_BETWEEN_SENTENCES = regex.compile(
    rf"^[\s{HOLE}]+(?=\p{{Lu}}|$)|(?<=[.!?。,;:][\"”»]?){HOLE}+(?!\w)"
)
_STRAY_MARKUP = re.compile(r"[|!{}]|.*(?:\{\{|\}\}|\|\||\| ?\w+ ?=)|\[\[[^]]*:")


def lead(paragraphs: Iterable[str]) -> str:
    text = ""
    for paragraph in paragraphs:
        if _STRAY_MARKUP.match(paragraph[: 2 * LONGEST_LEAD]):
            continue
        cleaned = _cleaned(paragraph[: 2 * LONGEST_LEAD])
        is_hatnote = paragraph.startswith("''") and paragraph.rstrip(".").endswith("''")
        if len(cleaned) > 1 and not (is_hatnote and "'''" not in paragraph):
            text = f"{text} {cleaned}".lstrip()
        if len(text) >= _LONG_ENOUGH:
            break
    if len(text) <= LONGEST_LEAD:
        return text
    ends = [end.start() for end in _SENTENCE_END.finditer(text, 0, LONGEST_LEAD)]
    return text[: ends[-1]] if ends else text[: LONGEST_LEAD - 1].rsplit(" ", 1)[0] + "…"


def bold_terms(paragraphs: Iterable[str]) -> list[str]:
    found = (term for paragraph in paragraphs for term in _BOLD.findall(paragraph))
    terms = (
        " ".join(_CONTROL.sub("", without_debris(term)).split()).strip(" ,;:\"'")
        for term in found
        if HOLE not in term
    )
    return list(dict.fromkeys(term for term in terms if len(term) > 1))


def without_debris(text: str) -> str:
    """Without quote marks of style, and markup so broken that the parser left it."""
    return _DEBRIS.sub("", text)


def _cleaned(paragraph: str) -> str:
    text = without_debris(paragraph)
    if "[" in text:
        text = _NOTE.sub("", text)
    if "(" in text:
        text = _BRACKETS.sub(_readable_remarks, text)
    if HOLE in text:
        sentences = (_BETWEEN_SENTENCES.sub(" ", part) for part in _AROUND_SENTENCES.split(text))
        text = "".join(sentence for sentence in sentences if HOLE not in sentence)
    text = " ".join(_PHONETIC.sub("", _CONTROL.sub("", text)).split())
    if any(gap in text for gap in (" ,", " .", " ;", ",,")):
        text = _LOOSE_SPACE.sub("", text)
    return text.lstrip(",;:. ")


def _readable_remarks(brackets: regex.Match[str]) -> str:
    remarks = (remark.strip(" ,-–\xa0") for remark in brackets[1].split(";"))
    kept = [
        _BRACKETS.sub(_readable_remarks, remark)
        for remark in remarks
        if remark not in ("or", "and")
        and any(map(str.isalnum, remark))
        and not _NOT_FOR_READING.search(remark)
    ]
    return f"{brackets[0].partition('(')[0]}({'; '.join(kept)})" if kept else ""
