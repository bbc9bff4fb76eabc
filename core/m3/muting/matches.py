"""Decides which posts are on a subject: those that have its name, and those that mean it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from m3.auto.reading.phrases import Wording
from m3.auto.weights.judge import judge
from m3.base.corpus import Corpus
from m3.base.model import Match, Post, Subject
from m3.base.progress import Progress, batches, reporting
from m3.base.remembering import REMEMBERED_TEXTS
from m3.base.resources import Resources
from m3.muting.likeness import (
    Name,
    Posts,
    exemplified,
    likeness_features,
    reading_names,
)
from m3.muting.mentions import finder_of, has_namesake, is_exact_only, searchable
from m3.text.cleaning import clean
from m3.text.lexicon import usage
from m3.text.timeline import read_post
from m3.text.words import fold

LEAST_CHANCE = 0.66


class _Sought(NamedTuple):
    name: str
    examples: tuple[str, ...]


def matches(
    resources: Resources, subjects: Sequence[Subject], posts: Sequence[Post], progress: Progress
) -> Iterator[Match]:
    if not subjects:
        return
    sought = [_names(subject) for subject in subjects]
    meant = [own for own in dict.fromkeys(chain(*sought)) if not is_exact_only(own.name)]
    by_meaning = dict(_by_meaning(resources, meant, posts, progress)) if meant else {}
    searched = [searchable(post) for post in reporting(progress, "Cleaning", posts)]
    for done, (subject, names) in enumerate(zip(subjects, sought, strict=True)):
        progress("Matching", done, len(subjects))
        reasons = {
            at: word or own.name
            for own in names
            for at, word in by_meaning.get(own, ())
            if not has_namesake(own.name, searched[at])
        }
        for own in names:
            is_in = finder_of(own.name)
            reasons |= {at: own.name for at, post in enumerate(searched) if is_in(post)}
        for at, reason in sorted(reasons.items()):
            yield Match(posts[at].id, subject.id, reason)


def _names(subject: Subject) -> list[_Sought]:
    names = filter(None, map(str.strip, [*subject.hints, subject.name]))
    return [_Sought(name, tuple(subject.examples)) for name in names]


def _by_meaning(
    resources: Resources, sought: Sequence[_Sought], posts: Sequence[Post], progress: Progress
) -> Iterator[tuple[_Sought, list[tuple[int, str]]]]:
    """For each name, the places of its posts, with the word that tells most of each."""
    texts = [read_post(post)[0] for post in reporting(progress, "Cleaning", posts)]
    worded = [at for at, text in enumerate(texts) if text.prose]
    if not worded:
        return
    known = Posts(Corpus(resources, [texts[at] for at in worded], progress=progress))
    row_of = {posts[at].id: row for row, at in enumerate(worded)}
    for batch in batches(progress, "Matching", sought):
        names = resources.analyse(reading_names, [clean(own.name) for own in batch])
        for at, own in enumerate(batch):
            if examples := [row_of[post_id] for post_id in own.examples if post_id in row_of]:
                names[at] = exemplified(names[at], known, examples)
        chances = judge(resources, "muting")(likeness_features(names, known))[..., 0]
        for own, name, caught in zip(batch, names, chances > LEAST_CHANCE, strict=True):
            rows = np.flatnonzero(caught).tolist()
            yield own, [(worded[row], _telling_word(name, known.wordings[row])) for row in rows]


def _telling_word(name: Name, wording: Wording) -> str:
    """A word of the name, or else a proper name, or else the rarest noun."""
    shared = (wording.phrases["key"][:, None] == name.keys).any(axis=1).nonzero()[0]
    return (
        wording.written.split("\n")[int(shared[0])]
        if len(shared)
        else _rarest_noun(wording.written)
    )


@lru_cache(REMEMBERED_TEXTS)
def _rarest_noun(phrases: str) -> str:
    def merit(word: str) -> float:
        known = usage(fold(word))
        return known.post_rarity * (known.noun + 1.5 * known.name * (not word.islower()))

    return max(
        (phrase for phrase in phrases.split("\n") if " " not in phrase), key=merit, default=""
    )
