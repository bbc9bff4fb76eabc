"""Four small models: one shortlists names, one tries each on each post, and two judge them."""

import threading
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple
from zlib import crc32

import numpy as np
from cachetools import LRUCache

from m3.auto.naming.articles import load_encyclopedia
from m3.auto.naming.candidates import candidates
from m3.auto.naming.capitals import spell
from m3.auto.naming.clues import counted_clues, coverage_clues, meaning_clues
from m3.auto.naming.digest import Digest
from m3.auto.naming.fit import OWN_CLUES, fit_clues
from m3.auto.naming.phrases import Key
from m3.auto.reading.sentences import Vectors, sentence_vectors
from m3.auto.reading.signals import Profile
from m3.auto.weights import FOLDER
from m3.base.method import Label
from m3.base.network import Network
from m3.base.resources import REMEMBERED_TEXTS, Resources
from m3.text.cleaning import Text

RANKER_FILES = [FOLDER / f"name_{part}.npz" for part in ("shortlist", "fit", "ranking", "approval")]
POSTS_READ = 40
POSTS_AT_ONCE = 200
FINALISTS = 8
REMEMBERED_GROUPS = 800

Sample = dict[Text, Profile]
Ranking = list[tuple[float, Key, Label]]
"""Each label, with the log odds that a person would choose it, and its stems."""


class Shortlist(NamedTuple):
    labels: list[Label]
    keys: list[Key]
    clues: Vectors
    fits: Vectors = np.empty((0, 0), np.float32)
    """Each label's chance of being true of each post."""


class Rankers(NamedTuple):
    shortlisting: Network
    fit: Network
    """Whether a label is true of one post."""
    final: Network
    """Whether a person would choose it."""
    approval: Network
    """Whether it reads well, and is true of the posts that it would keep."""


class Namer:
    """Remembers its work on a group, since most groups outlast a scroll unchanged."""

    def __init__(self, resources: Resources, rankers: Rankers) -> None:
        self._resources = resources
        self.encyclopedia = resources.get(load_encyclopedia) if resources.wikipedia else None
        self.store = self.encyclopedia.store if self.encyclopedia else None
        self._rankers = rankers
        self._remembered: LRUCache[tuple[Text, ...], Ranking] = LRUCache(REMEMBERED_GROUPS)
        self._fits: LRUCache[int, float] = LRUCache(2 * REMEMBERED_TEXTS)
        self._remembering = threading.Lock()

    def ranked(self, samples: list[Sample]) -> list[Ranking]:
        keys = [tuple(sample) for sample in samples]
        with self._remembering:
            known = {key: self._remembered[key] for key in keys if key in self._remembered}
        unseen = {key: s for key, s in zip(keys, samples, strict=True) if key not in known}
        digests = [Digest(self.store, sample) for sample in unseen.values()]
        for key, best in zip(unseen, self.shortlists(digests), strict=True):
            known[key] = self._ranking(best) if best.labels else []
        with self._remembering:
            self._remembered.update(known)
        return [known[key] for key in keys]

    def _ranking(self, best: Shortlist) -> Ranking:
        odds, approval = self._rankers.final.log_odds, self._rankers.approval.chances
        chances = zip(best.labels, approval(best.clues).tolist(), strict=True)
        labels = [replace(label, confidence=chance) for label, chance in chances]
        return list(zip(odds(best.clues).tolist(), best.keys, labels, strict=True))

    def shortlists(self, digests: Sequence[Digest]) -> list[Shortlist]:
        lists = [self._shortlist(digest) for digest in digests]
        vectors = iter(self.vectors([label for best in lists for label in best.labels]))
        for place, (digest, best) in enumerate(zip(digests, lists, strict=True)):
            if best.labels:
                own = np.array([next(vectors) for _ in best.labels])
                by_post = fit_clues(digest.profiles, [], best.labels, own)
                fits = self._rankers.fit.chances(by_post)
                clues = [best.clues, meaning_clues(digest, own), coverage_clues(fits)]
                clues.append(by_post[..., :OWN_CLUES].mean(axis=1))
                lists[place] = best._replace(clues=np.hstack(clues), fits=fits)
        return lists

    def fits(self, label: Label, sample: Sample, posts: Sample) -> dict[Text, float]:
        """For each post, the chance that a label found for the sample is true of it."""
        setting = hash((label.text, label.concept, *sample))
        keys = {text: hash((setting, text)) for text in posts}
        with self._remembering:
            known = {text: self._fits[key] for text, key in keys.items() if key in self._fits}
        unseen = [text for text in posts if text not in known]
        for start in range(0, len(unseen), POSTS_AT_ONCE):
            texts = [text for text in unseen[start : start + POSTS_AT_ONCE] if text not in sample]
            others = [posts[text] for text in texts]
            [clues] = fit_clues([*sample.values()], others, [label], self.vectors([label]))
            chances = self._rankers.fit.chances(clues).tolist()
            known.update(zip([*sample, *texts], chances, strict=True))
        with self._remembering:
            self._fits.update((keys[text], known[text]) for text in unseen)
        return known

    def vectors(self, labels: Sequence[Label]) -> Vectors:
        names = [Text(label.text, "") for label in labels]
        return np.array(self._resources.analyse(sentence_vectors, names))

    def _shortlist(self, digest: Digest) -> Shortlist:
        found = candidates(digest, self.encyclopedia)
        clues = counted_clues(digest, found, self.encyclopedia)
        if not found:
            return Shortlist([], [], clues)
        odds = self._rankers.shortlisting.log_odds(clues)
        places = np.argsort(-odds, kind="stable")[:FINALISTS]
        best = [found[place] for place in places]
        labels = [
            Label(c.shown or c.text or spell(digest.phrases[c.key], digest.store), c.concept)
            for c in best
        ]
        return Shortlist(labels, [candidate.key for candidate in best], clues[places])


def sample_of(posts: Sample) -> Sample:
    """Chosen by hash, so that a few more posts seldom change it."""
    if len(posts) <= POSTS_READ:
        return posts
    chosen = sorted(posts, key=lambda text: crc32(text.prose.encode()))[:POSTS_READ]
    return {text: posts[text] for text in chosen}


def load_namer(resources: Resources) -> Namer:
    return Namer(resources, Rankers(*map(Network.load, RANKER_FILES)))
