"""The names that a group might get: its phrases, its concepts, and what those have in common."""

import heapq
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from m3.knowledge.linking import CONFIDENT
from m3.knowledge.search import Hit
from m3.naming.articles import Encyclopedia, Entry
from m3.naming.digest import Digest
from m3.naming.phrases import MOST_WORDS, Key, key_of
from m3.naming.subjects import highest, load_titles
from m3.naming.wordings import LEAST_WEIGHT, best_phrases, compounds
from m3.text.languages import FOREIGN
from m3.text.terms import term_weight
from m3.text.words import words

LINKED, NEAREST, BROADER = 6, 4, 5
LEAST_NAME_SHARE = 0.08
LEAST_FIT = 0.35
"""Between the fields of a group and of an article that no post clearly mentions."""


@dataclass
class Candidate:
    key: Key
    text: str | None = None
    """None for a phrase, which is spelt only if it reaches the shortlist."""
    concept: int | None = None
    confidence: float = 0.0
    fit: float = 0.0
    retrieved: float = 0.0
    """Its search score for the group's keywords, against the best."""
    near: float = 0.0
    """1 for the well-known title that is nearest in meaning, and less for others."""
    above_linked: float = 0.0
    """How often the articles that the posts mention open with it."""
    above_found: float = 0.0
    shown: str | None = None
    """The full name that replaces a phrase which is short for it."""


def candidates(
    digest: Digest, encyclopedia: Encyclopedia | None, hits: Sequence[Hit]
) -> list[Candidate]:
    phrases = best_phrases(digest)
    found = {key: Candidate(key) for key in phrases}
    titled = list(_titles(digest, encyclopedia, hits)) if encyclopedia else []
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
    return list(found.values())


def _titles(digest: Digest, encyclopedia: Encyclopedia, hits: Sequence[Hit]) -> Iterator[Candidate]:
    mentioned = heapq.nlargest(2 * LINKED, digest.link_shares, key=digest.link_shares.__getitem__)
    retrieved = {hit.concept: hit.score / hits[0].score for hit in hits}
    store, titles = encyclopedia.store, load_titles()
    scores = titles.scores(digest.meaning)
    nearest = highest(scores, NEAREST)
    near = [found for row in nearest if (found := store.find(titles.names[row])) is not None]
    searched = list(dict.fromkeys([*near, *retrieved]))
    above_linked, above_found = (
        Counter(other for concept in below for other in encyclopedia.context(concept))
        for below in (mentioned, searched)
    )

    def nearness(concept: int) -> float:
        row = titles.rows.get(store.title(concept))
        return 0 if row is None else math.exp(10 * (scores[row] - scores[nearest[0]]))

    above = above_linked + above_found
    broader = heapq.nlargest(
        BROADER, above, key=lambda other: above[other] * (0.1 + nearness(other))
    )
    for concept in dict.fromkeys([*mentioned[:LINKED], *broader, *searched]):
        entry, mentions = encyclopedia.entry(concept), digest.mentions.get(concept, ())
        confidence = max((mention.confidence for mention in mentions), default=0)
        fit = float(entry.field @ digest.field)
        if digest.foreign > FOREIGN:  # English Wikipedia knows only its names.
            is_meant = confidence >= CONFIDENT and len(digest.phrases.get(entry.key, ())) > 1
        else:
            # A proper name that no post has must at least stand over what they do have.
            is_plausible = (
                mentions or entry.is_common_noun or above[concept] > 1 or concept in near[:1]
            )
            is_meant = confidence >= CONFIDENT or (bool(is_plausible) and fit >= LEAST_FIT)
        # The 2011 floods are not these floods, however alike their words.
        is_other_year = any(s[:2].isdigit() and s not in digest.weights for s in entry.key)
        if is_meant and not is_other_year and _reads_well(entry.name, entry.key):
            yield Candidate(
                entry.key,
                _in_the_posts_number(digest, entry),
                concept,
                confidence,
                fit,
                retrieved.get(concept, 0),
                nearness(concept),
                above_linked[concept] / (len(mentioned) + 2),
                above_found[concept] / (len(searched) + 2),
            )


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
