"""Learns when a post is on a named subject."""

import random

import numpy as np

from m3.features.signals import Signals, load_lenses
from m3.learned.network import Network
from m3.matching.clues import clues, describe
from m3.resources import Resources
from m3.text.cleaning import clean
from training.fitting import fit
from training.reading import Reading
from training.timelines import CHATTER, FOREIGN, Pool

LESSONS_PER_TOPIC = {"trec2011": 4, "trec2013": 2, "semeval2016": 1, "crisislex": 3, "reddit": 12}
ON_SUBJECT, FROM_ITS_SOURCE, FROM_ANYWHERE = 20, 150, 150


def fit_matcher(reading: Reading, pool: Pool) -> Network:
    """Every fifth lesson is without Wikipedia."""
    chance, bare = random.Random(3), Resources(reading.resources.home)
    posts = {s: [(t, topic) for topic, ts in pool[s].items() for t in ts] for s in pool}
    anywhere = [post for source in pool for post in chance.choices(posts[source], k=2000)]
    examples = []
    for source in sorted(pool.keys() - {CHATTER, FOREIGN}):
        for topic, texts in list(pool[source].items()) * LESSONS_PER_TOPIC[source]:
            others = chance.sample(posts[source], FROM_ITS_SOURCE) + chance.sample(
                anywhere, FROM_ANYWHERE
            )
            own = chance.sample(texts, min(ON_SUBJECT, len(texts)))
            found = [reading.profiles[t] for t in own + [t for t, on in others if on != topic]]
            resources = bare if len(examples) % 5 == 0 else reading.resources
            if resources is bare:
                found = [profile._replace(concepts={}) for profile in found]
            subject = describe(resources, clean(str(topic)), [str(topic)])
            rows = clues(resources, subject, found, Signals.of(found, load_lenses()))
            examples.append((rows, (np.arange(len(found)) < len(own)).astype(np.float32)))
    return fit(examples, (32,), epochs=12, batch=4, decay=0.1, dropout=0.1)
