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
from m3.naming.clues import counted_clues, meaning_clues
from m3.naming.digest import Digest
from m3.naming.phrases import Key
from m3.resources import Resources
from m3.text.cleaning import Text

SHORTLIST_FILE = FOLDER / "name_shortlist.npz"
RANKING_FILE = FOLDER / "name_ranking.npz"
POSTS_READ = 40
FINALISTS = 8
REMEMBERED_GROUPS = 800
SHARED_NAME_PENALTY = 4.0

Sample = dict[Text, Profile]
Ranking = list[tuple[float, Key, Label]]
"""Each label, with its log odds and its stems."""


class Shortlist(NamedTuple):
    labels: list[Label]
    keys: list[Key]
    clues: Vectors


class Rankers(NamedTuple):
    shortlisting: Network
    final: Network


class Namer:
    """Remembers its work on a group, since most groups outlast a scroll unchanged."""

    def __init__(self, resources: Resources, rankers: Rankers) -> None:
        self._resources = resources
        self.encyclopedia = resources.get(load_encyclopedia) if resources.wikipedia else None
        self.store = self.encyclopedia.store if self.encyclopedia else None
        self._rankers = rankers
        self._remembered: LRUCache[tuple[Text, ...], Ranking] = LRUCache(REMEMBERED_GROUPS)
        self._remembering = threading.Lock()

    def ranked(self, samples: list[Sample]) -> list[Ranking]:
        keys = [tuple(sample) for sample in samples]
        with self._remembering:
            known = {key: self._remembered[key] for key in keys if key in self._remembered}
        unseen = {key: s for key, s in zip(keys, samples, strict=True) if key not in known}
        digests = [Digest(self.store, sample) for sample in unseen.values()]
        for key, best in zip(unseen, self.shortlists(digests), strict=True):
            odds = self._rankers.final.log_odds(best.clues).tolist() if best.labels else []
            known[key] = list(zip(odds, best.keys, best.labels, strict=True))
        with self._remembering:
            self._remembered.update(known)
        return [known[key] for key in keys]

    def shortlists(self, digests: Sequence[Digest]) -> list[Shortlist]:
        lists = [self._shortlist(digest) for digest in digests]
        names = [Text(label.text, "") for best in lists for label in best.labels]
        vectors = iter(self._resources.analyse(sentence_vectors, names))
        for place, (digest, best) in enumerate(zip(digests, lists, strict=True)):
            if best.labels:
                meaning = meaning_clues(digest, np.array([next(vectors) for _ in best.labels]))
                lists[place] = best._replace(clues=np.hstack([best.clues, meaning]))
        return lists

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
    samples = [sample_of({reading.texts[r]: reading.profiles[r] for r in rows}) for rows in members]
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
            scored.append(replace(name, confidence=chance))
        labels.append(sorted(scored, key=lambda name: -name.confidence))
    return labels


def sample_of(posts: Sample) -> Sample:
    """Chosen by hash, so that a few more posts seldom change it."""
    if len(posts) <= POSTS_READ:
        return posts
    chosen = sorted(posts, key=lambda text: crc32(text.prose.encode()))[:POSTS_READ]
    return {text: posts[text] for text in chosen}


def load_namer(resources: Resources) -> Namer:
    return Namer(resources, Rankers(Network.load(SHORTLIST_FILE), Network.load(RANKING_FILE)))
