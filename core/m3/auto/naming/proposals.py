"""The names that a group might have: its phrases, a catalogue's subjects, Wikipedia's titles."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np
from scipy import sparse

from m3.auto.naming.spelling import as_label, spell
from m3.auto.reading.catalogue import load_catalogue
from m3.auto.reading.feed import Feed
from m3.auto.reading.sentences import SUBJECT, Vectors, unit
from m3.base.method import Group
from m3.base.resources import Resources
from m3.text.lexicon import usage
from m3.text.words import fold, has_unspaced
from m3.wikipedia.qualifiers import bare_title
from m3.wikipedia.search import SearchUnavailable

PHRASES, JOINED, LISTED, FOUND = 10, 5, 8, 3
"""How many a group gets from its phrases, how many of those are joined in pairs, and so on."""
MOST_WORDS = 5
_USES_READ = 4
_YEAR = re.compile(r"^\d{4}(?:[–-]\d+)? ")


class Origin(IntEnum):
    PHRASE, JOINED, CATALOGUE, PLACED, WIKIPEDIA = range(5)


class Proposal(NamedTuple):
    text: str
    origin: Origin
    entry: int | None = None
    """Its place in the catalogue."""
    concept: int | None = None
    runs_on: float = 0
    """The share of its uses that are part of a longer phrase, as "Taco" is of "Taco Bell"."""
    is_earlier: bool = False


class KeyPhrase(NamedTuple):
    text: str
    posts: int
    keywords: int
    is_name: bool
    is_english: bool


@dataclass
class Groups:
    """The groups that are being named, and what each has in common."""

    feed: Feed
    groups: Sequence[Group]

    @cached_property
    def members(self) -> sparse.csr_array:
        rows = np.concatenate([group.rows for group in self.groups])
        starts = np.cumsum([0, *(len(group.rows) for group in self.groups)])
        shape = len(self.groups), len(self.feed)
        return sparse.csr_array((np.ones(len(rows), np.float32), rows, starts), shape=shape)

    @cached_property
    def sizes(self) -> Vectors:
        return np.array([len(group.rows) for group in self.groups], np.float32)

    @cached_property
    def means(self) -> Vectors:
        """By level, then by group."""
        return np.array([self.members @ own / self.sizes[:, None] for own in self.feed.meanings])

    @cached_property
    def phrase_counts(self) -> sparse.csr_array:
        counts = self.members @ (self.feed.phrases.uses > 0).astype(np.float32)
        counts.sort_indices()
        return counts

    @cached_property
    def key_phrases(self) -> list[list[KeyPhrase]]:
        """For each group, the phrases that set it apart, best first."""
        return [[*self._key_phrases(number)] for number in range(len(self.groups))]

    @cached_property
    def articles(self) -> list[list[int]]:
        """For each group, what a search of Wikipedia for its key phrases finds."""
        corpus = self.feed.corpus
        if corpus.resources.wikipedia is None or corpus.is_search_down:
            return [[] for _ in self.groups]
        queries = [_query(phrases) for phrases in self.key_phrases]
        try:
            step = "Searching Wikipedia"
            return corpus.resources.analyse(_searching, queries, corpus.progress, step)
        except SearchUnavailable as error:
            corpus.note_search_down(error)
            return [[] for _ in self.groups]

    def _key_phrases(self, number: int) -> Iterator[KeyPhrase]:
        table, counts, rows = self.feed.phrases, self.phrase_counts, self.groups[number].rows
        among = set(rows.tolist())
        own = slice(*counts.indptr[number : number + 2])
        columns, inside = counts.indices[own], counts.data[own]
        overlap = (inside - 0.8) / (len(rows) + table.posts[columns] ** 0.8)
        merit = overlap * np.sqrt(np.minimum(table.rarity[columns], 7) + table.name_share[columns])
        merit *= table.cut_share[columns] < 0.8
        for at in np.argsort(-merit, kind="stable")[:PHRASES].tolist():
            column = columns[at]
            users = islice(table.users(column, among), _USES_READ)
            wordings = [(self.feed.wordings[row], place) for row, place in users]
            uses = tuple(own.written.split("\n", place + 1)[place] for own, place in wordings)
            is_name = bool(table.name_share[column] > 0.5)
            is_english = any(own.is_english for own, _ in wordings)
            keywords = round(table.keywords[column])
            yield KeyPhrase(spell(uses, is_name), int(inside[at]), keywords, is_name, is_english)


def proposals(named: Groups) -> Iterator[list[Proposal]]:
    """For each group. No two of its proposals read the same."""
    resources = named.feed.corpus.resources
    catalogue = resources.get(load_catalogue)
    likenesses = unit(named.means[SUBJECT]) @ catalogue.vectors[SUBJECT].T
    for number, (group, likeness) in enumerate(zip(named.groups, likenesses, strict=True)):
        named.feed.corpus.progress("Naming", number, len(named.groups))
        # If its subject takes "Tennis", a story is not to fall back on "Sports" or "Basketball".
        listed = [int(likeness.argmax())]
        if not group.is_story:
            listed = sorted(np.argpartition(-likeness - catalogue.priors, LISTED)[:LISTED].tolist())
        found = [Proposal(catalogue.entries[at].name, Origin.CATALOGUE, at) for at in listed]
        found += _quoted(named.key_phrases[number], group.is_story or len(group.rows) < 4)
        if group.is_story:
            found += _placed(named.key_phrases[number], found[0].text)
        if resources.wikipedia:
            found += _titles(resources, named.articles[number])
        distinct: dict[str, Proposal] = {}
        for proposal in found:
            if len(proposal.text.split()) <= MOST_WORDS and any(map(str.isalpha, proposal.text)):
                distinct.setdefault(proposal.text.lower(), proposal)
        yield list(distinct.values())


def title_of(resources: Resources, concept: int) -> str:
    """Without its qualifier."""
    assert resources.wikipedia
    return bare_title(resources.wikipedia.store.title(concept))


def _titles(resources: Resources, concepts: Sequence[int]) -> Iterator[Proposal]:
    """A search finds any year's "NFL Draft", so only the name is taken from such a title."""
    for concept in concepts:
        title, years = _YEAR.subn("", title_of(resources, concept))
        yield Proposal(
            title[0].upper() + title[1:], Origin.WIKIPEDIA, concept=None if years else concept
        )


def _quoted(phrases: Sequence[KeyPhrase], in_any_language: bool) -> Iterator[Proposal]:
    """A subject is named in English. A phrase of one post names only a group that has no other."""
    phrases = [
        p for p in phrases if in_any_language or p.is_english or (p.is_name and p.text.isascii())
    ]
    phrases = [p for p in phrases if p.posts > 1 and not _trails_off(p.text)] or phrases
    folded = [phrase.text.lower() for phrase in phrases]
    whole = []
    for phrase, own in zip(phrases, folded, strict=True):
        longer = (p.posts for p, other in zip(phrases, folded, strict=True) if own in other != own)
        runs_on = min(max(longer, default=0) / phrase.posts, 1)
        if runs_on < 1 or not has_unspaced(own):  # Else it may be half a word.
            yield Proposal(as_label(phrase.text), Origin.PHRASE, runs_on=runs_on)
        if runs_on < 0.7:
            whole.append(phrase)
    for first in whole[:JOINED]:
        for second in whole:
            if _can_join(first, second):
                yield Proposal(as_label(f"{first.text} {second.text}"), Origin.JOINED)


def _trails_off(phrase: str) -> bool:
    """As it does after an everyday verb: "Jo Sample said"."""
    last = usage(phrase.rpartition(" ")[2])
    return last.verb > 0.7 and last.rarity < 8.5


def _placed(phrases: Sequence[KeyPhrase], subject: str) -> Iterator[Proposal]:
    """A name and a subject make "Ecuador earthquake", whatever the posts' language."""
    kind = subject.lower()
    if usage(kind).capitalised < 0.5 and usage(kind).noun > 0.4:
        kind = kind[:-1] if usage(kind[:-1]).rarity < usage(kind).rarity - 0.7 else kind
        names = (p.text for p in phrases if p.posts > 1 and p.text.istitle() and p.text.isascii())
        for name in islice((name for name in names if kind[:4] not in fold(name)), 3):
            yield Proposal(f"{name} {kind}", Origin.PLACED)


def _can_join(first: KeyPhrase, second: KeyPhrase) -> bool:
    """As a name and a noun do in "Colorado floods"."""
    if first.text.islower() or not second.text.islower() or first.keywords + second.keywords > 4:
        return False
    is_noun = second.is_english and usage(second.text.split()[-1]).noun > 0.4
    return is_noun and set(first.text.lower().split()).isdisjoint(second.text.split())


def _query(phrases: Sequence[KeyPhrase]) -> tuple[str, ...]:
    return tuple(sorted({word for phrase in phrases[:3] for word in fold(phrase.text).split()}))


def _searching(resources: Resources, queries: Sequence[tuple[str, ...]]) -> list[list[int]]:
    assert resources.wikipedia
    found = resources.wikipedia.search.search(queries, FOUND, require_all=False)
    return [[hit.concept for hit in hits] for hits in found]
