"""Groups of posts whose names are known, from labelled topics."""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np
from scripts.training.broad_subjects import broad_subjects
from scripts.training.other_names import other_names
from scripts.training.posts import Pool
from scripts.training.reading import Library
from scripts.training.timelines import CHATTER, Drawn, draw_any

from m3.auto.naming.namer import POSTS_READ
from m3.auto.naming.phrases import key_of
from m3.auto.reading.lenses import unit
from m3.auto.reading.subjects import load_catalogue
from m3.base.method import Rows
from m3.text.cleaning import Text
from m3.text.happenings import TELLING_STEMS


class Lesson(NamedTuple):
    names: Sequence[str]
    """The group's good names, best first. It has none if it is no topic."""
    texts: list[Text]
    verdicts: Mapping[str, Sequence[bool]] = {}
    """For each name that reads well, whether it is true of each of the first texts."""
    is_from_feed: bool = False


GROUPS_PER_TOPIC = {"trec2011": 10, "trec2013": 8, "semeval2016": 3, "crisislex": 50, "reddit": 40}
GROUPS_PER_BROAD_SUBJECT = 10
THINGS_PER_INTEREST, BELONGING = 6, 0.65
SIZES = (2, 3, 3, 4, 4, 5, 6, 8, 10, 14, 20, 35)
TIMELINES_CLUSTERED, TOPICS_KEPT = 400, 0.6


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
                yield Lesson(
                    [str(topic), *other_names(str(topic))],
                    [library.texts[text] for text in own + strays],
                )
    for subject, topics in list(broad_subjects(pool).items()) * GROUPS_PER_BROAD_SUBJECT:
        if len(topics) > 2:
            turns = chance.sample(list(topics.values()), len(topics)) * max(SIZES)
            texts = {chance.choice(texts) for texts in turns[: chance.choice(SIZES[3:])]}
            yield Lesson([subject], [library.texts[text] for text in sorted(texts)])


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
            yield Lesson([found[own[0]].terms.written[stem]], [library.texts[t] for t in own])


def clustered_lessons(
    library: Library, pool: Pool, group: Callable[[Drawn], Sequence[Rows]]
) -> Iterator[Lesson]:
    """Groups as the clusterer makes them: a topic and its strays, or one-offs that no name fits."""
    chance = random.Random(4)
    for _ in range(TIMELINES_CLUSTERED):
        drawn = draw_any(pool, chance)
        for rows in (rows for rows in group(drawn) if len(rows) > 1):
            sample = chance.sample(rows.tolist(), min(len(rows), POSTS_READ))
            texts = {library.texts[drawn.texts[row]]: drawn.topics[row] for row in sample}
            [(topic, count)] = Counter(texts.values()).most_common(1)
            if topic is None and 3 * count > 2 * len(texts):
                yield Lesson([], list(texts))
            elif topic and 2 * count > len(texts) and chance.random() < TOPICS_KEPT:
                is_on_it = [own == topic for own in texts.values()]
                names = [topic, *other_names(topic)]
                yield Lesson(names, list(texts), dict.fromkeys(names[:2], is_on_it))
