"""Groups of posts whose names are known, from labelled topics and from real feeds."""

import json
import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import compress
from pathlib import Path

import numpy as np
from scripts.training.broad_subjects import broad_subjects
from scripts.training.other_names import other_names
from scripts.training.posts import Pool
from scripts.training.reading import Library
from scripts.training.timelines import CHATTER, Drawn, draw_any

from m3.features.signals import unit
from m3.features.subjects import load_catalogue
from m3.formats import read_posts
from m3.method import Rows
from m3.naming.phrases import key_of
from m3.text.cleaning import Text, clean
from m3.text.happenings import TELLING_STEMS

Lesson = tuple[Sequence[str], list[Text]]
"""A group's good names, best first (none if it is no topic), and its posts."""

GROUPS_PER_TOPIC = {"trec2011": 10, "trec2013": 8, "semeval2016": 3, "crisislex": 50, "reddit": 40}
GROUPS_PER_BROAD_SUBJECT = 10
THINGS_PER_INTEREST, BELONGING = 6, 0.65
SIZES = (2, 3, 3, 4, 4, 5, 6, 8, 10, 14, 20, 35)
TIMELINES_SEARCHED_FOR_MISTAKES = 250
FEED_NAMES = Path(__file__).with_name("feed_names.jsonl")
DRAWS_PER_FEED_GROUP = 4


def topic_lessons(library: Library, pool: Pool) -> Iterator[Lesson]:
    """Posts of one topic or one broad subject, at times with a stray, as grouping gives them."""
    chance = random.Random(2)
    for source, count in GROUPS_PER_TOPIC.items():
        for topic, texts in list(pool.get(source, {}).items()) * count:
            if source == "reddit" and chance.random() < 0.35:  # Posts that never say its name.
                name = set(key_of(str(topic)))
                texts = [t for t in texts if name.isdisjoint(library.profiles[t].terms.weights)]
            if source == "crisislex" and chance.random() < 0.5:  # Witnesses seldom say its kind.
                stems = (library.profiles[text].terms.weights for text in texts)
                is_kept = [TELLING_STEMS.isdisjoint(s) or chance.random() < 0.25 for s in stems]
                texts = list(compress(texts, is_kept))
            own = chance.sample(texts, min(chance.choice(SIZES), len(texts)))
            strays = chance.sample(pool[CHATTER][None], int(len(own) * chance.random() / 6))
            if len(texts) > 3:
                yield (
                    [str(topic), *other_names(str(topic))],
                    [library.texts[text] for text in own + strays],
                )
    for subject, topics in list(broad_subjects(pool).items()) * GROUPS_PER_BROAD_SUBJECT:
        if len(topics) > 2:
            turns = chance.sample(list(topics.values()), len(topics)) * max(SIZES)
            texts = {chance.choice(texts) for texts in turns[: chance.choice(SIZES[3:])]}
            yield [subject], [library.texts[text] for text in sorted(texts)]


def narrow_lessons(library: Library, pool: Pool) -> Iterator[Lesson]:
    """Posts of one interest that mostly name one thing are on that thing: Teapots, within Tea."""
    chance, catalogue = random.Random(8), load_catalogue()
    for topic, texts in pool.get("reddit", {}).items():
        found = {text: library.profiles[text] for text in texts}
        field = unit(np.sum([profile.field for profile in found.values()], axis=0))
        uses = Counter(stem for profile in found.values() for stem in profile.terms.weights)
        things = [
            stem
            for stem, count in uses.most_common()
            if count >= 6
            and stem not in key_of(" ".join([str(topic), *other_names(str(topic))]))
            and catalogue.place_of_words([stem]) @ field > BELONGING
        ]
        for stem in things[:THINGS_PER_INTEREST] * 2:
            naming = [text for text in texts if stem in found[text].terms.weights]
            own = chance.sample(naming, min(chance.choice(SIZES[3:]), len(naming)))
            own += chance.sample(texts, int(len(own) * chance.uniform(0, 0.6)))
            yield [found[own[0]].terms.written[stem]], [library.texts[text] for text in own]


def mistake_lessons(
    library: Library, pool: Pool, group: Callable[[Drawn], Sequence[Rows]]
) -> Iterator[Lesson]:
    """Groups of one-offs that the clusterer took for topics. No name fits them."""
    chance = random.Random(4)
    for _ in range(TIMELINES_SEARCHED_FOR_MISTAKES):
        drawn = draw_any(pool, chance)
        for rows in group(drawn):
            if len(rows) > 1 and 3 * Counter(drawn.topics[row] for row in rows)[None] > 2 * len(
                rows
            ):
                yield [], [library.texts[drawn.texts[row]] for row in rows]


def feed_lessons(data: Path) -> Iterator[Lesson]:
    """Groups that the clusterer found in real feeds, whose posts are longer and looser.

    They are model-labelled, and none is from the stretches that steadiness.py samples.
    """
    chance, posts_of = random.Random(6), cache(lambda file: read_posts(data / file).posts)
    for group in map(json.loads, FEED_NAMES.read_text("utf-8").splitlines()):
        texts = [clean(posts_of(group["file"])[place].text) for place in group["posts"]]
        for _ in range(DRAWS_PER_FEED_GROUP):
            size = chance.randint(max(3, len(texts) // 2), len(texts))
            yield group["names"], chance.sample(texts, size)
