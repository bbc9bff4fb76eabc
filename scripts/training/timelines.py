"""Draws timelines from labelled posts, and scores a grouping of one."""

import random
from typing import NamedTuple

import numpy as np
from scripts.training.broad_subjects import broad_subjects
from scripts.training.posts import Pool

from m3.base.method import Rows

CHATTER, FOREIGN, SAMPLES = "chatter", "foreign", "samples"
FAMILIES = {
    "news": ("trec2011", "trec2013"),
    "trends": ("semeval2016",),
    "events": ("crisislex",),
    "interests": ("reddit",),
}
SHAPES = {
    "screenful": (30, 4, 0.25),
    "sitting": (200, 12, 0.25),
    "scattered": (200, 8, 0.7),
    "day": (600, 24, 0.25),
}
"""Posts, topics and the share of one-offs."""

SAMPLE_SHARE = 0.35
_HOW_OFTEN = {"trec2011": 1, "trec2013": 1, "semeval2016": 2, "crisislex": 1, "reddit": 5}


class Drawn(NamedTuple):
    texts: list[str]
    topics: list[str | None]

    @property
    def truth(self) -> Rows:
        """A number for each topic, and for each one-off."""
        numbers: dict[object, int] = {}
        places = enumerate(self.topics)
        return np.array([numbers.setdefault(topic or at, len(numbers)) for at, topic in places])


def half(pool: Pool, which: int) -> Pool:
    """Every other topic of each source, and every other post that has none."""
    return {
        source: {None: topics[None][which::2]}
        if None in topics
        else dict(sorted(topics.items())[which::2])
        for source, topics in pool.items()
    }


def draw(
    pool: Pool,
    sources: list[str],
    shape: tuple[int, int, float],
    chance: random.Random,
    *,
    strays: float = 1 / 3,
    foreign: float = 0.0,
    samples: float = 0.0,
    steepness: float = 1.0,
) -> Drawn:
    """One-offs are single posts of other topics (`strays`), foreign posts, the catalogue's
    samples, and chatter. The samples teach that a well-written post may be a one-off too."""
    count, topic_count, one_off_share = shape
    topics = [(s, topic, texts) for s in sources for topic, texts in pool[s].items()]
    topics.sort(key=lambda entry: chance.random() * len(pool[entry[0]]))
    shares = np.arange(2.0, min(topic_count, len(topics) - 1) + 2) ** -steepness
    posts: list[tuple[str, str | None]] = []
    for share in shares / shares.sum():
        size = max(round(share * count * (1 - one_off_share)), 2)
        place = next((at for at, entry in enumerate(topics) if len(entry[2]) >= size), 0)
        _, topic, texts = topics.pop(place)
        posts += [(text, topic) for text in chance.sample(texts, min(size, len(texts)))]
    wanted = int(count * one_off_share)
    one_offs = [chance.choice(texts) for *_, texts in topics[: int(wanted * strays)]]
    one_offs += chance.sample(pool[FOREIGN][None], min(int((wanted - len(one_offs)) * foreign), 40))
    one_offs += chance.sample(pool[SAMPLES][None], min(int((wanted - len(one_offs)) * samples), 25))
    one_offs += chance.sample(pool[CHATTER][None], wanted - len(one_offs))
    posts += [(text, None) for text in one_offs]
    chance.shuffle(posts)
    return Drawn([text for text, _ in posts], [topic for _, topic in posts])


def draw_any(pool: Pool, chance: random.Random) -> Drawn:
    """Far more varied than the benchmark, as feeds are."""
    count = chance.choice([8, 15, 30, 30, 30, 40, 60, 100, 200, 200, 200, 200, 300, 600])
    count = 1500 if chance.random() < 0.015 else count
    topic_count = max(1, round(count**0.5 * chance.uniform(0.4, 1.2)))
    shape = count, topic_count, chance.choice([0.05, 0.25, 0.25, 0.25, 0.5, 0.7, 0.85])
    if chance.random() < 0.2:
        return _draw_narrow(pool, shape, chance)
    present = [source for source in _HOW_OFTEN if source in pool]
    is_mixed = chance.random() < 0.2
    return draw(
        pool,
        present if is_mixed else chance.choices(present, [_HOW_OFTEN[s] for s in present]),
        shape,
        chance,
        strays=chance.uniform(0.2, 1.0 if is_mixed else 0.6),
        foreign=chance.uniform(0.2, 0.9) if chance.random() < 0.2 else 0,
        samples=chance.uniform(0.3, 1) if chance.random() < SAMPLE_SHARE else 0,
        steepness=chance.uniform(0.6, 1.3),
    )


def _draw_narrow(pool: Pool, shape: tuple[int, int, float], chance: random.Random) -> Drawn:
    """A feed that is all politics, or all sport, still has its several stories."""
    loose = pool.get("reddit", {})  # Each of these holds many stories, some of them in the others.
    subjects = [
        {topic: texts for topic, texts in topics.items() if topic not in loose}
        for topics in broad_subjects(pool).values()
    ]
    [topics] = chance.choices(
        subjects, [len(topics) ** 1.5 * (len(topics) > 2) for topics in subjects]
    )
    count, topic_count, one_off_share = shape
    shape = min(count, 25 * len(topics)), topic_count, one_off_share / 2
    return draw(pool | {"narrow": topics}, ["narrow"], shape, chance, strays=1)
