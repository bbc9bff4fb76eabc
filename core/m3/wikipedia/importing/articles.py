"""What one page says: its lead, its words and its links."""

import operator
import zlib
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from m3.text.words import WORD, words
from m3.wikipedia.importing import leads
from m3.wikipedia.importing.shortcuts import LINK, unlinked
from m3.wikipedia.importing.wikitext import HEADING, LIST_ITEM, Rendering
from m3.wikipedia.keys import canonical_title

_NOT_PROSE = (HEADING, LIST_ITEM, "|", "!", "{")


class WikiLink(NamedTuple):
    target: str
    label: str
    in_prose: bool


class ProseOutline(NamedTuple):
    """What counting phrases needs beside an article's words."""

    length: int
    capitals: bytes
    """A bit for each word."""
    has_links: bool


@dataclass
class ParsedArticle:
    title: str
    lead: str
    bold_terms: list[str]
    categories: list[str]
    text: bytes
    """Folded words, compressed: those of the prose, then those of headings and lists."""
    prose: ProseOutline


def read_article(title: str, rendering: Rendering) -> tuple[ParsedArticle, list[WikiLink]]:
    lines = [line for line in map(str.strip, rendering.text.split("\n")) if line]
    prose = "\n".join(line for line in lines if not line.startswith(_NOT_PROSE))
    rest = "\n".join(line for line in lines if line.startswith(_NOT_PROSE))
    links = _links(prose, in_prose=True)
    has_links = bool(links)
    links += _links("\n".join([rest, *rendering.asides]), in_prose=False)

    prose = unlinked(prose)
    paragraphs = prose.split("\n")
    before_headings = takewhile(lambda line: not line.startswith(HEADING), lines)
    opening = paragraphs[: sum(not line.startswith(_NOT_PROSE) for line in before_headings)]

    written = WORD.findall(leads.without_debris(prose))
    text = " ".join(written).lower()
    lowered = text.split()
    capitals = np.packbits(np.fromiter(map(operator.ne, written, lowered), bool)).tobytes()
    if not text.isascii():  # Word by word, so that the bits for capitals still fit.
        text = " ".join([word if word.isascii() else "".join(words(word)) for word in lowered])
    text = " ".join([text, *words(leads.without_debris(unlinked(rest)))])
    article = ParsedArticle(
        title,
        leads.lead(opening) or leads.lead(paragraphs[:3]),
        leads.bold_terms(opening),
        list(dict.fromkeys(filter(None, map(canonical_title, rendering.categories)))),
        zlib.compress(text.encode(), 1),
        ProseOutline(len(written), capitals, has_links),
    )
    return article, links


def _links(text: str, in_prose: bool) -> list[WikiLink]:
    found = dict.fromkeys(LINK.findall(text))
    return [WikiLink(target, label + trail, in_prose) for target, label, trail in found]
