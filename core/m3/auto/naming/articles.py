"""Finds the Wikipedia article that gives a row's background."""

import re
from collections.abc import Iterator
from itertools import takewhile

import numpy as np

from m3.auto.naming.proposals import title_of
from m3.auto.reading.catalogue import load_catalogue
from m3.auto.reading.sentences import Vectors, encode_names
from m3.base.method import Label
from m3.base.resources import Resources
from m3.text.lexicon import usage
from m3.text.words import fold, words

OPENING_CHARACTERS = 120
LEAST_CONFIDENCE = 0.48
"""In the label. A doubtful one is seldom true of enough posts for its article to be."""
LEAST_IF_LISTED, LEAST_LIKENESS, LEAST_IF_AMBIGUOUS = 0.25, 0.5, 0.6
"""Of an article's opening to the posts. Below it, the title is a namesake."""

_ON_ONE_WORK = re.compile(
    r"(?!An? )[^.]*? (?:is|was) (?:an?|the) [^.]{0,45}?"
    r"\b(?:album|song|episode|band|duo|movie|film|novel|(?:video|computer) game)"
    r"(?:[.,]| (?:by|of|from|made|written|directed|developed) )"
)


def article_of(resources: Resources, label: Label, centre: Vectors) -> int | None:
    if resources.wikipedia is None or label.confidence < LEAST_CONFIDENCE:
        return None
    store, catalogue = resources.wikipedia.store, resources.get(load_catalogue)
    place = catalogue.numbers.get(label.text)
    wanted = None if place is None else catalogue.entries[place].article
    concepts = [store.find(wanted)] if wanted else dict.fromkeys(_namesakes(resources, label))
    found = [c for c in concepts if c is not None and store.has_article(c)]
    if place is not None and _is_common_noun(label.text):
        # An album called "Music" is as like posts on music as the right article would be.
        found = [c for c in found if not _ON_ONE_WORK.match(store.lead(c))]
    if not found:
        return None
    openings = encode_names(resources, [store.lead(c)[:OPENING_CHARACTERS] for c in found])
    likeness = np.einsum("lcd,ld->c", openings, centre) / 2
    title = store.title(best := found[likeness.argmax()])
    # One word may mean many things. A qualifier or a redirect shows that a name does.
    is_one_of_several = " " not in title or title.endswith(")") or wanted is not None
    least = LEAST_IF_AMBIGUOUS if is_one_of_several else LEAST_LIKENESS
    return best if likeness.max() >= (LEAST_IF_LISTED if title == wanted else least) else None


def _is_common_noun(name: str) -> bool:
    return name[1:].islower() and usage(fold(name.split()[0])).capitalised < 0.6


def _namesakes(resources: Resources, label: Label) -> Iterator[int | None]:
    """What the label could stand for, or a full name in it: "Iran" is too wide for "Iran talks"."""
    assert resources.wikipedia
    name = " ".join(takewhile(lambda word: not word.islower(), label.text.split()))
    yield from (label.concept, resources.wikipedia.store.find(label.text))
    if " " in name:
        yield resources.wikipedia.store.find(name)
    yield from (c for c in label.found if words(title_of(resources, c)) == words(label.text))
