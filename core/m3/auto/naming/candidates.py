"""The names that a group might get: its phrases, its concepts, an event, or a subject."""

import heapq
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from m3.auto.naming.articles import Encyclopedia, Entry
from m3.auto.naming.digest import Digest
from m3.auto.naming.events import Event, events
from m3.auto.naming.phrases import MOST_WORDS, Key, key_of
from m3.auto.naming.subjects import is_split_subject
from m3.auto.naming.wordings import (
    LEAST_WEIGHT,
    best_phrases,
    compounds,
    is_accident,
    is_source,
    quoted_titles,
)
from m3.text.happenings import KINDS
from m3.text.languages import FOREIGN
from m3.text.stopwords import SLURS
from m3.text.terms import term_weight
from m3.text.words import words
from m3.wikipedia.linking import CONFIDENT

LINKED = 6
MOSTLY = 0.6
LEAST_NAME_SHARE = 0.08
LEAST_FIT = 0.42
"""Between the fields of a group and of an article that no post clearly mentions."""

NO_EVENT = Event()
_ONE_WORD_KINDS = frozenset(key_of(kind)[0] for kind in KINDS if " " not in kind)
_SLURS = frozenset(key_of(SLURS))


@dataclass
class Candidate:
    key: Key
    text: str | None = None
    """None for a phrase, which is spelt only if it reaches the shortlist."""
    concept: int | None = None
    confidence: float = 0.0
    fit: float = 0.0
    shown: str | None = None
    """The full name that replaces a phrase which is short for it."""
    event: Event = NO_EVENT
    happened_there: float = 0.0
    """For a place, the share of the posts that tell of an event, which it leaves unsaid."""
    quoted: float = 0.0
    """The share of the posts that give it as a title."""


def candidates(digest: Digest, encyclopedia: Encyclopedia | None) -> list[Candidate]:
    phrases = best_phrases(digest)
    found = {key: Candidate(key) for key in phrases}
    titled = list(_titles(digest, encyclopedia)) if encyclopedia else []
    for candidate in titled:
        if candidate.key not in found or found[candidate.key].text is None:
            found[candidate.key] = candidate
    for candidate in found.values():
        if candidate.text is None:
            _link_other_name(digest, candidate, titled)
    least_share = max(0.8 / digest.size, LEAST_NAME_SHARE)
    mentioned = [
        c.text
        for c in titled
        if c.text and c.concept is not None and digest.link_shares.get(c.concept, 0) > least_share
    ]
    for text in compounds(digest, phrases, mentioned):
        found.setdefault(key_of(text), Candidate(key_of(text), text))
    for text, share in quoted_titles(digest).items():
        key = key_of(text)
        found[key] = replace(found.get(key, Candidate(key)), text=text, shown=None, quoted=share)
    for event in events(digest):
        key = key_of(event.name)
        found[key] = replace(found.get(key, Candidate(key)), text=event.name, event=event)
        if bare := found.get(event.place):
            bare.happened_there = max(bare.happened_there, event.kind_share)
    halves = set(_halves_of_happenings(digest, found))
    found = {
        key: candidate
        for key, candidate in found.items()
        if not (key in halves or is_accident(digest, key) or is_source(digest, key))
    }
    for key, vote in digest.votes.items():
        candidate = found.setdefault(key, Candidate(key))
        candidate.text, candidate.shown = vote.name, None
        if encyclopedia and (concept := encyclopedia.store.find(vote.article or "")) is not None:
            candidate.fit = float(encyclopedia.entry(concept).field @ digest.field)
            candidate.concept = concept if candidate.fit >= LEAST_FIT / 2 else None
    return [candidate for key, candidate in found.items() if _SLURS.isdisjoint(key)]


def _halves_of_happenings(digest: Digest, found: Mapping[Key, Candidate]) -> Iterator[Key]:
    """Where most posts tell of one, "Nepal" says too little beside "Nepal election"."""
    for key, candidate in found.items():
        is_told = key[-1] in _ONE_WORD_KINDS and digest.stem_uses[key[-1]] > MOSTLY * digest.size
        if is_told:
            yield key[:-1]
        if candidate.event.kind_share > MOSTLY:
            yield candidate.event.place


def _titles(digest: Digest, encyclopedia: Encyclopedia) -> Iterator[Candidate]:
    for concept in heapq.nlargest(LINKED, digest.link_shares, key=digest.link_shares.__getitem__):
        entry = encyclopedia.entry(concept)
        confidence = fmean(mention.confidence for mention in digest.mentions[concept])
        fit = float(entry.field @ digest.field)
        if digest.foreign > FOREIGN:  # English Wikipedia knows only its names.
            is_meant = confidence >= CONFIDENT and len(digest.phrases.get(entry.key, ())) > 1
        else:
            # Among programmers Ajax is no football club, however sure the linker is.
            is_one_word = all(" " not in mention.phrase for mention in digest.mentions[concept])
            is_doubtful = is_one_word and digest.has_clear_subject
            is_meant = fit >= LEAST_FIT or (confidence >= CONFIDENT and not is_doubtful)
        # The 2011 floods are not these floods, however alike their words.
        is_other_year = any(s[:2].isdigit() and s not in digest.weights for s in entry.key)
        is_split_name = is_split_subject(entry.name.split(" "))
        if is_meant and not (is_other_year or is_split_name) and _reads_well(entry.name, entry.key):
            name = _in_the_posts_number(digest, entry)
            yield Candidate(entry.key, name, concept, confidence, fit)


def _in_the_posts_number(digest: Digest, entry: Entry) -> str:
    """Wikipedia says "Recipe" where posts, and readers, say "Recipes"."""
    endings = [use.written[-1].lower() for use in digest.phrases.get(entry.key, ())]
    plural = f"{entry.name.split()[-1].lower()}s"
    return f"{entry.name}s" if 2 * endings.count(plural) > len(endings) else entry.name


def _reads_well(title: str, key: Key) -> bool:
    says_enough = len(key) > 1 or sum(map(term_weight, words(title))) >= LEAST_WEIGHT
    says_enough &= len("".join(key)) > 2
    is_wordy = len(title.split()) > MOST_WORDS or len(set(key)) < len(key)
    return bool(key) and says_enough and not is_wordy and any(map(str.isalpha, title))


def _link_other_name(digest: Digest, phrase: Candidate, titled: Sequence[Candidate]) -> None:
    """The phrase "NBA" gets the league's article, and "F1" gives way to "Formula One"."""
    spelt = words(" ".join(digest.phrases[phrase.key][0].written))
    anchor = digest.store.anchor(" ".join(spelt)) if digest.store else None
    senses = dict(anchor.senses) if anchor else {}
    for title in titled:
        assert title.concept is not None
        mentions = digest.mentions.get(title.concept, ())
        is_linked = any(m.confidence >= CONFIDENT and words(m.phrase) == spelt for m in mentions)
        if is_linked or (senses.get(title.concept, 0) > 0.5 and title.fit >= LEAST_FIT):
            phrase.concept, phrase.confidence, phrase.fit = (
                title.concept,
                title.confidence,
                title.fit,
            )
            is_name = (
                digest.names.issuperset(phrase.key)
                or digest.written.get(phrase.key[0], "").isupper()
            )
            if is_name and len(phrase.key) == 1 and len(title.key) <= 2:
                phrase.shown = title.text
            return
