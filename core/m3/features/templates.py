"""Takes a source's stock opening, ending or credit off its posts, so that it cannot group them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, takewhile

import numpy as np

from m3.features.sentences import Vectors, sentence_vectors
from m3.resources import Resources
from m3.text.cleaning import Text

FEWEST_POSTS = 3
STOCK_WORDS = 4
FEWEST_OWN_WORDS = 5
POSTS_TRIED = 8
RELATED = 0.12
"""A shared headline is as like its posts' other words as this, and a template is not."""

_DASH = r"\s[-–—]\s|->\s?"
_CREDIT = re.compile(rf"(?:{_DASH})([A-Z]\w+(?: [A-Z]\w+){{0,2}}) ?(?:\||$)")


def without_templates(resources: Resources, texts: Sequence[Text], usual: Vectors) -> list[Text]:
    """`usual` is the mean sentence vector, which says nothing of likeness."""
    texts = list(texts)

    def take_off(stock: str, rests: dict[int, Text]) -> None:
        tried = [Text(stock, ""), *islice(rests.values(), POSTS_TRIED)]
        vectors = np.array(resources.analyse(sentence_vectors, tried)) - usual
        if np.mean(vectors[1:] @ vectors[0]) < RELATED:
            for row, rest in rests.items():
                texts[row] = rest

    for credit, rests in _shared_credits(texts):
        take_off(credit, rests)
    for direction in (1, -1):
        for length, rows in list(_shared_runs(texts, direction)):
            stock = " ".join(texts[rows[0]].prose.split()[::direction][:length][::direction])
            take_off(stock, {row: _without(texts[row], length, direction) for row in rows})
    return texts


def _shared_credits(texts: Sequence[Text]) -> Iterator[tuple[str, dict[int, Text]]]:
    """A name that follows a dash after several headlines, and each post that has it, without it."""
    uses = Counter(found[1] for text in texts if (found := _CREDIT.search(text.quotable)))
    for credit in (credit for credit, count in uses.items() if count >= FEWEST_POSTS):
        written = re.compile(rf"(?:{_DASH})?\b{re.escape(credit)}\b")
        rests = {
            row: Text(" ".join(written.sub(" ", t.prose).split()), written.sub(" |", t.quotable))
            for row, t in enumerate(texts)
            if credit in t.prose and len(t.prose.split()) > FEWEST_OWN_WORDS + credit.count(" ")
        }
        if rests:
            yield credit, rests


def _shared_runs(texts: Sequence[Text], direction: int) -> Iterator[tuple[int, list[int]]]:
    """How many words some posts share at one end, and which posts."""
    by_run = defaultdict(list)
    for row, text in enumerate(texts):
        found = text.prose.split()[::direction]
        # "Daily Planet:" is stock though it is short.
        is_credited = direction == 1 and any(word[-1] == ":" for word in found[1:STOCK_WORDS])
        length = [w[-1] for w in found].index(":", 1) + 1 if is_credited else STOCK_WORDS
        if len(found) >= length + FEWEST_OWN_WORDS:
            by_run[tuple(found[:length])].append(row)
    for rows in by_run.values():
        if len(rows) >= FEWEST_POSTS:
            posts = [texts[row].prose.split()[::direction] for row in rows]
            columns = zip(*posts, strict=False)
            length = sum(1 for _ in takewhile(lambda column: len(set(column)) == 1, columns))
            if min(map(len, posts)) >= length + FEWEST_OWN_WORDS:
                yield length, rows


def _without(text: Text, length: int, direction: int) -> Text:
    found, quotable = text.prose.split()[::direction], text.quotable.split()[::direction]
    stock = {*found[:length], "|", ":"}
    dropped = sum(1 for _ in takewhile(stock.__contains__, quotable))
    return Text(" ".join(found[length:][::direction]), " ".join(quotable[dropped:][::direction]))
