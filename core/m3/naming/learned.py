"""The default labeller: one model shortlists names, and a second ranks them by their meaning."""

import math
import threading
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple
from zlib import crc32

import numpy as np
from cachetools import LRUCache

from m3.corpus import Corpus
from m3.features.sentences import Vectors, sentence_vectors
from m3.features.signals import Profile, Reading
from m3.learned import FOLDER
from m3.learned.network import Network
from m3.method import Label, Rows
from m3.naming.articles import load_encyclopedia
from m3.naming.candidates import candidates
from m3.naming.capitals import spell
from m3.naming.clues import counted_clues, coverage_clues, meaning_clues
from m3.naming.digest import Digest
from m3.naming.fit import fit_clues
from m3.naming.phrases import Key
from m3.resources import Resources
from m3.text.cleaning import Text

SHORTLIST_FILE = FOLDER / "name_shortlist.npz"
RANKING_FILE = FOLDER / "name_ranking.npz"
FIT_FILE = FOLDER / "name_fit.npz"
APPROVAL_FILE = FOLDER / "name_approval.npz"
POSTS_READ = 40
POSTS_AT_ONCE = 200
FINALISTS = 8
REMEMBERED_GROUPS = 800
SHARED_NAME_PENALTY = 4.0
WEIGHT_OF_CHOICE = 0.4
"""That a label is true counts for more than that it is the first a person would think of."""

Sample = dict[Text, Profile]
Ranking = list[tuple[float, Key, Label]]
"""Each label, with its log odds and its stems."""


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
        self._fits: LRUCache[object, dict[Text, float]] = LRUCache(REMEMBERED_GROUPS)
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
                fits = self._rankers.fit.chances(fit_clues(digest.profiles, [], best.labels, own))
                clues = [best.clues, meaning_clues(digest, own), coverage_clues(fits)]
                lists[place] = best._replace(clues=np.hstack(clues), fits=fits)
        return lists

    def fits(self, label: Label, sample: Sample, posts: Sample) -> Vectors:
        """For each post, the chance that a label found for the sample is true of it."""
        key = label.text, label.concept, tuple(sample), tuple(posts)
        with self._remembering:
            chances = self._fits.get(key)
        if chances is None:
            chances, others = {}, [text for text in posts if text not in sample]
            for start in range(0, len(others) + 1, POSTS_AT_ONCE):
                texts = others[start : start + POSTS_AT_ONCE]
                clues = fit_clues(
                    [*sample.values()], [posts[t] for t in texts], [label], self.vectors([label])
                )
                found = self._rankers.fit.chances(clues[0]).tolist()
                chances.update(zip([*sample, *texts], found, strict=True))
            with self._remembering:
                self._fits[key] = chances
        return np.array([chances[text] for text in posts], np.float32)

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


def label(
    corpus: Corpus, reading: Reading, groups: Sequence[Rows], namer: Namer | None = None
) -> list[list[Label]]:
    namer = namer or corpus.resources.get(load_namer)
    members = [rows.tolist() for rows in groups]
    samples = [sample_of(_posts(reading, rows)) for rows in groups]
    stems = [
        [stem for row in rows for stem in reading.profiles[row].terms.weights] for rows in members
    ]
    everywhere, total = Counter(chain.from_iterable(stems)), sum(map(len, members))
    labels = []
    for rows, own, ranked in zip(members, stems, namer.ranked(samples), strict=True):
        inside, scale = Counter(own), len(rows) / (total - len(rows) + 1)
        scored = []
        for odds, key, name in ranked:
            # A name must tell its group from the others: "Apple" will not do for Apple TV.
            shared = min(scale * (everywhere[s] - inside[s]) / (inside[s] + 1) for s in key)
            chance = 1 / (1 + math.exp(SHARED_NAME_PENALTY * min(shared, 1) - odds))
            scored.append(replace(name, confidence=name.confidence * chance**WEIGHT_OF_CHOICE))
        labels.append(sorted(scored, key=lambda name: -name.confidence))
    return labels


def fit(
    corpus: Corpus,
    reading: Reading,
    name: Label,
    known: Rows,
    rows: Rows,
    namer: Namer | None = None,
) -> Vectors:
    namer, posts = namer or corpus.resources.get(load_namer), _posts(reading, rows)
    chances = dict(
        zip(posts, namer.fits(name, sample_of(_posts(reading, known)), posts), strict=True)
    )
    return np.array([chances[reading.texts[row]] for row in rows.tolist()])


def _posts(reading: Reading, rows: Rows) -> Sample:
    return {reading.texts[row]: reading.profiles[row] for row in rows.tolist()}


def sample_of(posts: Sample) -> Sample:
    """Chosen by hash, so that a few more posts seldom change it."""
    if len(posts) <= POSTS_READ:
        return posts
    chosen = sorted(posts, key=lambda text: crc32(text.prose.encode()))[:POSTS_READ]
    return {text: posts[text] for text in chosen}


def load_namer(resources: Resources) -> Namer:
    return Namer(
        resources,
        Rankers(*map(Network.load, (SHORTLIST_FILE, FIT_FILE, RANKING_FILE, APPROVAL_FILE))),
    )
