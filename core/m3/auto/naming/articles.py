"""What naming needs to know of a Wikipedia concept."""

import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from m3.auto.naming.capitals import spell_title
from m3.auto.naming.phrases import Key, key_of
from m3.auto.reading.lenses import unit
from m3.auto.reading.sentences import Vectors
from m3.auto.reading.subjects import load_catalogue
from m3.base.resources import Resources
from m3.text.terms import terms_of
from m3.text.words import words
from m3.wikipedia.linking.clues import USUAL_ARTICLE_COUNT, is_work

OPENING_CHARACTERS = 220
LEAST_LINK_PROBABILITY = 0.03

_QUALIFIER = re.compile(r" \([^)]*\)$")


class Entry(NamedTuple):
    name: str
    """The title without its qualifier."""
    key: Key
    stems: frozenset[str]
    field: Vectors
    clues: tuple[float, ...]


def without_qualifier(title: str) -> str:
    return _QUALIFIER.sub("", title)


class Encyclopedia:
    def __init__(self, resources: Resources) -> None:
        assert resources.wikipedia
        self.store = resources.wikipedia.store
        self.entry = lru_cache(2000)(self._entry)
        self.context = lru_cache(4000)(self._context)

    def _entry(self, concept: int) -> Entry:
        title, opening = self.store.title(concept), self.store.lead(concept)[:OPENING_CHARACTERS]
        name, weights = without_qualifier(title), terms_of(opening or title).weights
        links = len(self.store.in_links(concept))
        links_as_usual = links * min(1, USUAL_ARTICLE_COUNT / self.store.article_count)
        work = is_work(title, opening)
        clues = (1, bool(opening), float(np.log1p(min(links_as_usual, 500))), work, name != title)
        field = unit(load_catalogue().place_of_words(list(weights)))
        return Entry(spell_title(name), key_of(name), frozenset(weights), field, clues)

    def _context(self, concept: int) -> list[int]:
        """The concepts that an article opens with: Vettel's has Formula One."""
        found, covered = [], 0
        opening = words(self.store.lead(concept)[:OPENING_CHARACTERS])
        for start, end, anchor in sorted(self.store.spot(opening, 4), key=lambda s: (s[0], -s[1])):
            is_fresh = start >= covered or end > covered
            if is_fresh and anchor.senses and anchor.link_probability >= LEAST_LINK_PROBABILITY:
                found.append(anchor.senses[0][0])
                covered = end
        return [other for other in dict.fromkeys(found) if other != concept]


def load_encyclopedia(resources: Resources) -> Encyclopedia:
    return Encyclopedia(resources)
