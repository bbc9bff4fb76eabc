"""Learns when a post is on a named subject."""

import random
from collections.abc import Iterator

import numpy as np
from scripts.training.broad_subjects import broad_subjects
from scripts.training.fitting import fit
from scripts.training.posts import Pool
from scripts.training.reading import Library
from scripts.training.timelines import SAMPLES

from m3.base.network import Network
from m3.base.resources import Resources
from m3.muting.clues import Posts, clues, describe
from m3.text.cleaning import clean

LESSONS_PER_TOPIC = {"trec2011": 4, "trec2013": 2, "semeval2016": 1, "crisislex": 3, "reddit": 24}
LESSONS_PER_BROAD_SUBJECT = 4
ON_SUBJECT, FROM_ITS_SOURCE, FROM_ANYWHERE = 20, 150, 150


def fit_matcher(library: Library, pool: Pool) -> Network:
    """Every fifth subject is described without Wikipedia."""
    bare, examples = Resources(library.resources.home), []
    for number, (name, own, others) in enumerate(_lessons(pool)):
        posts = Posts(library.resources, [library.texts[text] for text in own + others])
        subject = describe(library.resources if number % 5 else bare, clean(name), [name])
        rows = clues(library.resources, subject, posts)
        examples.append((rows, (np.arange(len(rows)) < len(own)).astype(np.float32)))
    return fit(examples, (48, 16), epochs=14, batch=4, decay=0.1, dropout=0.05)


def _lessons(pool: Pool) -> Iterator[tuple[str, list[str], list[str]]]:
    """A subject's name, posts on it, and posts on other things."""
    chance = random.Random(3)
    posts = {s: [(t, topic) for topic, texts in pool[s].items() for t in texts] for s in pool}
    anywhere = [post for s in pool if s != SAMPLES for post in chance.choices(posts[s], k=2000)]
    subjects = [
        (str(topic), {topic: texts}, posts[source])
        for source, count in LESSONS_PER_TOPIC.items()
        for topic, texts in list(pool.get(source, {}).items()) * count
    ]
    broad = list(broad_subjects(pool).items()) * LESSONS_PER_BROAD_SUBJECT
    for name, topics, nearby in subjects + [(*subject, anywhere) for subject in broad]:
        own = [
            chance.choice(texts) for texts in chance.choices(list(topics.values()), k=ON_SUBJECT)
        ]
        others = chance.sample(nearby, FROM_ITS_SOURCE) + chance.sample(anywhere, FROM_ANYWHERE)
        yield name, own, [text for text, topic in others if topic not in topics]
