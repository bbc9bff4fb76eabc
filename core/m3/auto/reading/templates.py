"""Takes a source's stock opening, ending, credit or byline off its posts, lest it group them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, compress, islice, takewhile

import numpy as np

from m3.auto.reading.sentences import Vectors, sentence_vectors
from m3.base.resources import REMEMBERED_TEXTS, Resources
from m3.text.cleaning import Text
from m3.text.terms import terms_of
from m3.text.words import words

FEWEST_POSTS = 3
STOCK_WORDS = 4
FEWEST_OWN_WORDS = 5
POSTS_TRIED = 16
RELATED = 0.12
"""A shared headline is as like its posts' other words as this, and a template is not."""
MANY_POSTS, SIGNATURE_RELATED = 10, 0.25
"""A whole sentence that many posts share is a signature, even if a newsy style makes it alike."""

_DASH = r"\s[-–—]\s|->\s?"
_CREDIT = re.compile(rf"(?:{_DASH})([A-Z]\w+(?: [A-Z]\w+){{0,2}}) ?(?:\||$)")
_BYLINE = re.compile(r"(?<=[”\"]) (?:(?:our|the)(?: [a-z]+){1,2} )?(?:[A-Z][\w.'-]* ){1,3}writes\b")
_BREAK = re.compile(rf"\||(?<=[:!?])\s|(?<=\w\w\.)\s|{_DASH}")


def without_templates(resources: Resources, texts: Sequence[Text], usual: Vectors) -> list[Text]:
    """`usual` is the mean sentence vector, which says nothing of likeness."""
    texts = list(texts)

    def take_off(stock: str, rests: dict[int, Text]) -> None:
        tried = [Text(stock, ""), *islice(rests.values(), POSTS_TRIED)]
        vectors = np.array(resources.analyse(sentence_vectors, tried)) - usual
        is_sentence = stock.count(" ") > 1 and stock in texts[min(rests)].quotable
        most = SIGNATURE_RELATED if is_sentence and len(rests) >= MANY_POSTS else RELATED
        if np.mean(vectors[1:] @ vectors[0]) < most:
            for row, rest in rests.items():
                texts[row] = rest

    bylined = [row for row, text in enumerate(texts) if " writes" in text.prose]
    if len(bylined) >= FEWEST_POSTS:
        for row in bylined:
            texts[row] = _cut(_BYLINE, texts[row])
    for credit, rests in _shared_credits(texts):
        take_off(credit, rests)
    for direction in (1, -1):
        for length, rows in list(_shared_runs(texts, direction)):
            stock = " ".join(texts[rows[0]].prose.split()[::direction][:length][::direction])
            if not _names_their_subject(stock, texts[rows[0]], direction):
                take_off(stock, {row: _without(texts[row], length, direction) for row in rows})
    return texts


def _shared_credits(texts: Sequence[Text]) -> Iterator[tuple[str, dict[int, Text]]]:
    """A name that follows a dash after several headlines, and each post that has it, without it."""
    uses = Counter(map(_credit, texts))
    for credit in (credit for credit, count in uses.items() if credit and count >= FEWEST_POSTS):
        written = re.compile(rf"(?:{_DASH})?\b{re.escape(credit)}\b")
        rests = {
            row: _cut(written, t)
            for row, t in enumerate(texts)
            if credit in t.prose and len(t.prose.split()) > FEWEST_OWN_WORDS + credit.count(" ")
        }
        if rests:
            yield credit, rests


@lru_cache(REMEMBERED_TEXTS)
def _credit(text: Text) -> str:
    found = _CREDIT.search(text.quotable)
    return found[1] if found else ""


def _shared_runs(texts: Sequence[Text], direction: int) -> Iterator[tuple[int, list[int]]]:
    """How many words some posts share at one end, and which posts."""
    by_end = defaultdict(list)
    for row, text in enumerate(texts):
        by_end[_end(text, direction)].append(row)
    for end, rows in by_end.items():
        if end and len(rows) >= FEWEST_POSTS:
            posts = [texts[row].prose.split()[::direction] for row in rows]
            columns = zip(*posts, strict=False)
            length = sum(1 for _ in takewhile(lambda column: len(set(column)) == 1, columns))
            is_long = [len(post) >= length + FEWEST_OWN_WORDS for post in posts]
            if sum(is_long) >= FEWEST_POSTS:
                yield length, list(compress(rows, is_long))


@lru_cache(2 * REMEMBERED_TEXTS)
def _end(text: Text, direction: int) -> str:
    """The words at one end that would have to be shared. Empty if too few others would be left."""
    found = text.prose.split()[::direction]
    # "Daily Planet:" is stock though it is short, because it stands apart.
    apart = len(_BREAK.split(text.quotable)[::direction][0].split())
    length = apart if 1 < apart < STOCK_WORDS else STOCK_WORDS
    return " ".join(found[:length]) if len(found) >= length + FEWEST_OWN_WORDS else ""


def _names_their_subject(stock: str, text: Text, direction: int) -> bool:
    """Sentences that end in "the Panama Canal" are on it, however else they differ."""
    parts = _BREAK.split(text.quotable)[::direction]
    stands_apart = len(words(stock)) in accumulate(len(words(part)) for part in parts)
    return not stands_apart and bool(terms_of(stock).names)


def _cut(pattern: re.Pattern[str], text: Text) -> Text:
    return Text(" ".join(pattern.sub(" ", text.prose).split()), pattern.sub(" |", text.quotable))


def _without(text: Text, length: int, direction: int) -> Text:
    found, quotable = text.prose.split()[::direction], text.quotable.split()[::direction]
    stock = {*found[:length], "|", ":"}
    dropped = sum(1 for _ in takewhile(stock.__contains__, quotable))
    return Text(" ".join(found[length:][::direction]), " ".join(quotable[dropped:][::direction]))
