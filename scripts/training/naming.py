"""Learns which of a group's candidate names a person would choose."""

import random
from collections.abc import Iterator, Sequence

import numpy as np

from m3.corpus import Corpus
from m3.features.sentences import Vectors
from m3.learned.network import Network
from m3.naming.clues import counted_clues
from m3.naming.digest import Digest
from m3.naming.learned import Namer, Rankers
from m3.naming.phrases import Key, key_of
from m3.resources import Resources
from training.fitting import fit
from training.reading import Reading
from training.timelines import CHATTER, Pool

GROUPS_PER_TOPIC = {"trec2011": 10, "trec2013": 8, "semeval2016": 3, "crisislex": 20, "reddit": 30}
SIZES = (3, 3, 4, 4, 5, 6, 8, 10, 14, 20, 35)


def fit_rankers(reading: Reading, pool: Pool) -> Rankers:
    """Every fifth group is named without Wikipedia, as a new user's are."""
    groups = list(_groups(pool))
    settings = (
        (reading.resources, [group for at, group in enumerate(groups) if at % 5]),
        (Resources(reading.resources.home), groups[::5]),
    )
    lessons = [
        (resources, [Digest(resources, [reading.texts[t] for t in ts]) for _, ts in own], own)
        for resources, own in settings
    ]
    untrained = Network([])
    examples = []
    for resources, digests, own in lessons:
        namer = Namer(resources, Rankers(untrained, untrained))
        all_found = namer.candidates(Corpus(resources, []), digests)
        for (topic, _), digest, found in zip(own, digests, all_found, strict=True):
            if found:
                clues = counted_clues(digest, found, namer.encyclopedia)
                examples.append((clues, _aptness([candidate.key for candidate in found], topic)))
    shortlisting = fit(examples, (32,), epochs=30, decay=0.05, batch=256)

    examples = []
    for resources, digests, own in lessons:
        namer = Namer(resources, Rankers(shortlisting, untrained))
        shortlists = namer.shortlists(Corpus(resources, []), digests)
        for (topic, _), best in zip(own, shortlists, strict=True):
            if best.labels:
                examples.append((best.clues, _aptness(best.keys, topic)))
    return Rankers(shortlisting, fit(examples, (32,), epochs=60, decay=0.15, batch=128))


def _groups(pool: Pool) -> Iterator[tuple[str, list[str]]]:
    """Posts of one topic, at times with a stray, as grouping gives them."""
    chance = random.Random(2)
    for source, count in GROUPS_PER_TOPIC.items():
        for topic, texts in pool.get(source, {}).items():
            for _ in range(count if len(texts) > 3 else 0):
                own = chance.sample(texts, min(chance.choice(SIZES), len(texts)))
                strays = chance.sample(pool[CHATTER][None], int(len(own) * chance.random() / 6))
                yield str(topic), own + strays


def _aptness(keys: Sequence[Key], topic: str) -> Vectors:
    """1 for the topic's own name, less for one that shares half its words, 0 for the rest.

    A word too many costs more than a word too few, because it spoils how the name reads.
    """
    truth = set(key_of(topic))
    shared, lengths = np.array([(len(truth & set(key)), len(key)) for key in keys]).T
    overlap = 2 * shared / (len(truth) + lengths)
    aptness = np.where(overlap >= 0.5, 0.35 + 0.65 * overlap**2, 0.2 * overlap)
    aptness *= 0.75 ** (lengths - shared)
    return (aptness / max(aptness.max(), 0.5)).astype(np.float32) ** 2
