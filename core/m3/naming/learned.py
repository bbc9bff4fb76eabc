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
from m3.features.signals import Reading
from m3.knowledge.search import Hit, SearchUnavailable
from m3.learned import FOLDER
from m3.learned.network import Network
from m3.method import Label, Rows
from m3.naming.articles import load_encyclopedia
from m3.naming.candidates import Candidate, candidates
from m3.naming.capitals import spell
from m3.naming.clues import counted_clues, meaning_clues
from m3.naming.digest import Digest
from m3.naming.phrases import Key
from m3.resources import Resources
from m3.text.cleaning import Text

SHORTLIST_FILE = FOLDER / "name_shortlist.npz"
RANKING_FILE = FOLDER / "name_ranking.npz"
POSTS_READ = 40
FINALISTS = 7
ARTICLES_RETRIEVED = 5
REMEMBERED_GROUPS = 800
SHARED_NAME_PENALTY = 4.0
TITLE_BONUS, MINORITY_PENALTY = 1.0, 1.0

Sample = tuple[Text, ...]


class Shortlist(NamedTuple):
    labels: list[Label]
    keys: list[Key]
    clues: Vectors
    leanings: Vectors
    """Log odds to add to the second model's."""


class Rankers(NamedTuple):
    shortlisting: Network
    final: Network


class Namer:
    """Remembers its work on a group, since most groups outlast a scroll unchanged."""

    def __init__(self, resources: Resources, rankers: Rankers) -> None:
        self._resources = resources
        self.encyclopedia = resources.get(load_encyclopedia) if resources.wikipedia else None
        self._rankers = rankers
        self._remembered: LRUCache[Sample, list[tuple[float, Key, Label]]]
        self._remembered = LRUCache(REMEMBERED_GROUPS)
        self._remembering = threading.Lock()

    def ranked(self, corpus: Corpus, samples: list[Sample]) -> list[list[tuple[float, Key, Label]]]:
        with self._remembering:
            known = {s: self._remembered[s] for s in samples if s in self._remembered}
        unseen = [sample for sample in samples if sample not in known]
        digests = [Digest(self._resources, sample) for sample in unseen]
        for sample, best in zip(unseen, self.shortlists(corpus, digests), strict=True):
            odds = (
                (self._rankers.final.log_odds(best.clues) + best.leanings).tolist()
                if best.labels
                else []
            )
            known[sample] = list(zip(odds, best.keys, best.labels, strict=True))
        if not corpus.is_search_down:
            with self._remembering:
                self._remembered.update(known)
        return [known[sample] for sample in samples]

    def shortlists(self, corpus: Corpus, digests: Sequence[Digest]) -> list[Shortlist]:
        found = zip(digests, self.candidates(corpus, digests), strict=True)
        lists = [self._shortlist(digest, all_of_them) for digest, all_of_them in found]
        names = [Text(label.text, "") for best in lists for label in best.labels]
        vectors = iter(self._resources.analyse(sentence_vectors, names))
        for place, (digest, best) in enumerate(zip(digests, lists, strict=True)):
            if best.labels:
                meaning = meaning_clues(digest, np.array([next(vectors) for _ in best.labels]))
                lists[place] = best._replace(clues=np.hstack([best.clues, meaning]))
        return lists

    def candidates(self, corpus: Corpus, digests: Sequence[Digest]) -> list[list[Candidate]]:
        searched = zip(digests, _search(corpus, digests), strict=True)
        return [candidates(digest, self.encyclopedia, hits) for digest, hits in searched]

    def _shortlist(self, digest: Digest, found: list[Candidate]) -> Shortlist:
        clues = counted_clues(digest, found, self.encyclopedia)
        if not found:
            return Shortlist([], [], clues, clues)
        odds = self._rankers.shortlisting.log_odds(clues)
        places = np.argsort(-odds, kind="stable")[:FINALISTS]
        best = [found[place] for place in places]
        labels = [
            Label(c.shown or c.text or spell(digest.phrases[c.key], digest.store), c.concept)
            for c in best
        ]
        leanings = np.array([_leaning(digest, candidate) for candidate in best], np.float32)
        return Shortlist(labels, [candidate.key for candidate in best], clues[places], leanings)


def label(
    corpus: Corpus, reading: Reading, groups: Sequence[Rows], namer: Namer | None = None
) -> list[list[Label]]:
    namer = namer or corpus.resources.get(load_namer)
    members = [rows.tolist() for rows in groups]
    samples = [sample_of([reading.texts[row] for row in rows]) for rows in members]
    stems = [
        [stem for row in rows for stem in reading.profiles[row].terms.weights] for rows in members
    ]
    everywhere, total = Counter(chain.from_iterable(stems)), sum(map(len, members))
    labels = []
    for rows, own, ranked in zip(members, stems, namer.ranked(corpus, samples), strict=True):
        inside, scale = Counter(own), len(rows) / (total - len(rows) + 1)
        scored = []
        for odds, key, name in ranked:
            # A name must tell its group from the others: "Apple" will not do for Apple TV.
            shared = min(scale * (everywhere[s] - inside[s]) / (inside[s] + 1) for s in key)
            chance = 1 / (1 + math.exp(SHARED_NAME_PENALTY * min(shared, 1) - odds))
            scored.append(replace(name, confidence=chance))
        labels.append(sorted(scored, key=lambda name: -name.confidence))
    return labels


def _leaning(digest: Digest, candidate: Candidate) -> float:
    """Toward a title that stands over the posts, and away from words that few of them say.

    The encoder favours any phrase lifted from the posts, more than training can make up for.
    """
    share = min(digest.stem_uses[stem] for stem in candidate.key) / digest.size
    stands_over = min(3 * (candidate.above_linked + candidate.above_found), 1) * candidate.near
    is_worded = candidate.concept is None or candidate.confidence > 0
    return TITLE_BONUS * stands_over - MINORITY_PENALTY * max(0.5 - share, 0) * is_worded * (
        1 - stands_over
    )


def sample_of(texts: list[Text]) -> Sample:
    """Chosen by hash, so that a few more posts seldom change it."""
    if len(texts) > POSTS_READ:
        texts = sorted(texts, key=lambda text: crc32(text.prose.encode()))[:POSTS_READ]
    return tuple(texts)


def _search(corpus: Corpus, digests: Sequence[Digest]) -> list[list[Hit]]:
    wikipedia = corpus.resources.wikipedia
    if wikipedia and digests and not corpus.is_search_down:
        queries = [[digest.written[stem] for stem in digest.keywords] for digest in digests]
        try:
            return wikipedia.search.search(queries, ARTICLES_RETRIEVED, require_all=False)
        except SearchUnavailable as error:
            corpus.note_search_down(error)
    return [[] for _ in digests]


def load_namer(resources: Resources) -> Namer:
    return Namer(resources, Rankers(Network.load(SHORTLIST_FILE), Network.load(RANKING_FILE)))
