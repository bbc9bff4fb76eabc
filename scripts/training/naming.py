"""Learns which of a group's candidate names a person would choose."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import repeat

import numpy as np
from numpy.typing import NDArray
from scipy.stats import hypergeom
from scripts.training.fitting import averaged, fit
from scripts.training.lessons import Lesson
from scripts.training.reading import Library

from m3.auto.naming.candidates import candidates
from m3.auto.naming.clues import LIKELY, counted_clues
from m3.auto.naming.digest import Digest
from m3.auto.naming.fit import fit_clues
from m3.auto.naming.namer import Namer, Rankers, Shortlist, sample_of
from m3.auto.naming.phrases import Key, key_of
from m3.auto.reading.sentences import Vectors
from m3.auto.reading.signals import reading_posts
from m3.base.method import Label
from m3.base.network import Network
from m3.base.resources import Resources
from m3.choosing import SMALLEST_TOPIC
from m3.text.cleaning import Text

OPINIONS = 6
SECOND_BEST = 0.5
"""The worth of a name that reads well and is true, beside the one that a person would choose."""
GLANCE = 4
LABELLED_TOPIC_WEIGHT = 6
"""Such a group has verdicts on one or two names, and a feed's group on five."""

Example = tuple[Vectors, Vectors]
Class = tuple[Resources, list[tuple[Lesson, Digest]]]
UNTRAINED = Rankers(*[Network([])] * 4)


def fit_rankers(library: Library, lessons: list[Lesson]) -> Rankers:
    """Every fifth group is named without Wikipedia, as a new user's are."""
    settings = (
        (library.resources, [lesson for at, lesson in enumerate(lessons) if at % 5]),
        (Resources(library.resources.home), lessons[::5]),
    )
    classes = [
        (resources, [(lesson, digest_of(resources, lesson.texts)) for lesson in own])
        for resources, own in settings
    ]
    rankers = UNTRAINED._replace(
        shortlisting=_fitted([*_candidate_examples(classes)], (48,), 14, 16, 0.1, opinions=2),
        fit=_fitted([*_post_examples(classes)], (48, 24), 12, 8, 0.1, opinions=2),
    )
    finalists = [*_finalists(classes, rankers)]
    choices = [(best.clues, _aptness(best.keys, *own)) for best, *own in finalists]
    approvals = [_approvals(*finalist) for finalist in finalists]
    return rankers._replace(
        final=_fitted(choices, (48,), 25, 24, 0.15, opinions=OPINIONS),
        approval=_fitted([e for e in approvals if len(e[1])], (32,), 20, 16, 0.2, opinions=4),
    )


def _fitted(
    examples: Sequence[Example],
    hidden: tuple[int, ...],
    epochs: int,
    batch: int,
    dropout: float,
    *,
    opinions: int,
) -> Network:
    fit_one = partial(fit, examples, hidden, epochs, batch=batch, decay=0.1, dropout=dropout)
    return averaged([fit_one(seed=seed) for seed in range(opinions)])


def _candidate_examples(classes: Sequence[Class]) -> Iterator[Example]:
    for resources, lessons in classes:
        encyclopedia = Namer(resources, UNTRAINED).encyclopedia
        for lesson, digest in lessons:
            if lesson.names and (found := candidates(digest, encyclopedia)):
                aptness = _aptness([candidate.key for candidate in found], lesson, digest)
                yield counted_clues(digest, found, encyclopedia), aptness


def _post_examples(classes: Sequence[Class]) -> Iterator[Example]:
    for resources, lessons in classes:
        namer = Namer(resources, UNTRAINED)
        for lesson, digest in lessons:
            if lesson.verdicts and digest.size == len(lesson.texts):
                labels = [Label(n, namer.store and namer.store.find(n)) for n in lesson.verdicts]
                answers = np.array([*lesson.verdicts.values()], np.float32)
                clues = fit_clues(digest.profiles, [], labels, namer.vectors(labels))
                example = np.vstack(clues[:, : answers.shape[1]]), answers.ravel()
                yield from repeat(example, 1 if lesson.is_from_feed else LABELLED_TOPIC_WEIGHT)


def _finalists(
    classes: Sequence[Class], rankers: Rankers
) -> Iterator[tuple[Shortlist, Lesson, Digest]]:
    for resources, lessons in classes:
        shortlists = Namer(resources, rankers).shortlists([digest for _, digest in lessons])
        for (lesson, digest), best in zip(lessons, shortlists, strict=True):
            if best.labels:
                yield best, lesson, digest


def _approvals(best: Shortlist, lesson: Lesson, digest: Digest) -> Example:
    """A labelled topic's own name is good, but nothing is known of its other candidates."""
    if lesson.is_from_feed:
        verdicts = {key_of(name): np.array(own) for name, own in lesson.verdicts.items()}
        is_kept = best.fits > LIKELY
        is_known = is_kept.sum(axis=1) >= min(SMALLEST_TOPIC, digest.size)
        answers = [
            _mostly_true(verdicts[key][kept[: len(verdicts[key])]]) if key in verdicts else 0
            for key, kept in zip(best.keys, is_kept, strict=True)
        ]
        return best.clues[is_known], np.array(answers, np.float32)[is_known]
    is_good = _aptness(best.keys, lesson, digest) > 0.7
    is_known = is_good & bool(lesson.verdicts) if lesson.names else ~is_good
    return best.clues[is_known], is_good[is_known].astype(np.float32)


def _mostly_true(verdicts: NDArray[np.bool_]) -> float:
    """The chance that a reader who glances at a few of the posts finds it true of most."""
    seen = min(GLANCE, len(verdicts))
    return float(hypergeom.sf(seen // 2, len(verdicts), verdicts.sum(), seen)) if seen else 0


def digest_of(resources: Resources, texts: Sequence[Text]) -> Digest:
    posts = dict(zip(texts, resources.analyse(reading_posts, texts), strict=True))
    return Digest(resources.wikipedia.store if resources.wikipedia else None, sample_of(posts))


def _aptness(keys: Sequence[Key], lesson: Lesson, digest: Digest) -> Vectors:
    """1 for the best name on offer."""
    is_judged = lesson.is_from_feed
    aptness = _as_judged(keys, lesson) if is_judged else _by_words(keys, lesson.names, digest)
    return (aptness / max(aptness.max(), 0.5)).astype(np.float32)


def _as_judged(keys: Sequence[Key], lesson: Lesson) -> Vectors:
    worth = {}
    for name, verdicts in lesson.verdicts.items():
        share = np.mean(verdicts)
        worth[key_of(name)] = share if name in lesson.names else SECOND_BEST * share**2.5
    return np.array([worth.get(key, 0) for key in keys], np.float32)


def _by_words(keys: Sequence[Key], names: Sequence[str], digest: Digest) -> Vectors:
    """Less for a name that shares only half a good name's words."""
    aptness = np.zeros(len(keys))
    for place, name in enumerate(names):
        truth = set(key_of(name))
        shared, lengths = np.array([(len(truth & set(key)), len(key)) for key in keys]).T
        overlap = 2 * shared / (len(truth) + lengths)
        own = np.where(overlap >= 0.5, 0.35 + 0.65 * overlap**2, 0.2 * overlap)
        # A word too many spoils how a name reads, and "Flood" alone does not say which.
        own *= (0.85 if len(truth) > 1 else 0.55) ** (lengths - shared)
        own[(lengths == 1) & (overlap < 1) & [digest.names.isdisjoint(key) for key in keys]] *= 0.4
        if len(names) > 1:  # The good names are all listed, so a near miss is not one.
            own[overlap < 1] *= 0.4
        aptness = np.maximum(aptness, own * (0.75 if place else 1))
    return aptness.astype(np.float32)
