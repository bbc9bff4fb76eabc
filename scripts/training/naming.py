"""Learns which of a group's candidate names a person would choose."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from scripts.training.fitting import averaged, fit
from scripts.training.lessons import Lesson
from scripts.training.reading import Library

from m3.features.sentences import Vectors
from m3.features.signals import reading_posts
from m3.learned.network import Network
from m3.naming.candidates import candidates
from m3.naming.clues import counted_clues
from m3.naming.digest import Digest
from m3.naming.learned import Namer, Rankers, sample_of
from m3.naming.phrases import Key, key_of
from m3.resources import Resources
from m3.text.cleaning import Text

OPINIONS = 6


def fit_rankers(library: Library, lessons: list[Lesson]) -> Rankers:
    """Every fifth group is named without Wikipedia, as a new user's are."""
    settings = (
        (library.resources, [lesson for at, lesson in enumerate(lessons) if at % 5]),
        (Resources(library.resources.home), lessons[::5]),
    )
    classes = [
        (
            resources,
            [names for names, _ in own],
            [digest_of(resources, texts) for _, texts in own],
        )
        for resources, own in settings
    ]
    untrained, examples = Network([]), []
    for resources, all_names, digests in classes:
        namer = Namer(resources, Rankers(untrained, untrained))
        for names, digest in zip(all_names, digests, strict=True):
            if names and (found := candidates(digest, namer.encyclopedia)):
                aptness = _aptness([candidate.key for candidate in found], names, digest)
                examples.append((counted_clues(digest, found, namer.encyclopedia), aptness))
    fit_first = partial(fit, examples, (48,), epochs=14, batch=16, decay=0.1, dropout=0.1)
    shortlisting = averaged([fit_first(seed=seed) for seed in range(2)])

    examples = []
    for resources, all_names, digests in classes:
        namer = Namer(resources, Rankers(shortlisting, untrained))
        shortlists = namer.shortlists(digests)
        for names, digest, best in zip(all_names, digests, shortlists, strict=True):
            if best.labels:
                examples.append((best.clues, _aptness(best.keys, names, digest)))
    fit_final = partial(fit, examples, (48,), epochs=25, batch=24, decay=0.1, dropout=0.15)
    return Rankers(shortlisting, averaged([fit_final(seed=seed) for seed in range(OPINIONS)]))


def digest_of(resources: Resources, texts: Sequence[Text]) -> Digest:
    posts = dict(zip(texts, resources.analyse(reading_posts, texts), strict=True))
    return Digest(resources.wikipedia.store if resources.wikipedia else None, sample_of(posts))


def _aptness(keys: Sequence[Key], names: Sequence[str], digest: Digest) -> Vectors:
    """1 for the best name on offer, less for one that shares half a good name's words."""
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
    return (aptness / max(aptness.max(), 0.5)).astype(np.float32)
