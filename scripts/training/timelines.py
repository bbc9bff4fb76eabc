"""Draws sittings from public data sets of labelled posts, whose topics have one name each."""

import random
from collections import defaultdict
from collections.abc import Iterator

from scripts.training.cataloguing import read_subjects
from scripts.training.posts import Pool
from scripts.training.sittings import FOLDS, LabelledSitting, TrueRow

from m3 import Post

CHATTER = "chatter"
SUBJECT_SOURCE = "reddit"
HARDEST = "crisislex", "reddit"
SHAPES = (30, 4), (200, 12), (200, 8)
"""Posts, and topics."""


def drawn_sittings(pool: Pool, each: int) -> Iterator[LabelledSitting]:
    """So many for each source and fold. Each topic is in one fold."""
    chance = random.Random(0)
    for source in sorted(set(pool) - {CHATTER}):
        for fold in range(FOLDS):
            names = sorted(name for name in pool[source] if name)[fold::FOLDS]
            for number in range(each * (3 if source in HARDEST else 1)):
                count, topics = SHAPES[number % len(SHAPES)]
                chosen = chance.sample(names, min(topics, len(names)))
                yield _drawn(pool, source, chosen, count, chance, fold)


def _drawn(
    pool: Pool, source: str, names: list[str], count: int, chance: random.Random, fold: int
) -> LabelledSitting:
    """Topics fall off in size as in a real feed, and chatter fills it up."""
    level = "subject" if source == SUBJECT_SOURCE else "story"
    on_topics, rows = count * chance.uniform(0.3, 0.8), []
    texts: list[str] = []
    shares = [1 / place for place in range(2, len(names) + 2)]
    for name, share in zip(names, shares, strict=True):
        own = pool[source][name]
        own = chance.sample(own, min(max(round(on_topics * share / sum(shares)), 2), len(own)))
        rows.append(TrueRow(level, name, [], [str(len(texts) + at) for at in range(len(own))]))
        texts += own
    texts += chance.sample(pool[CHATTER][None], max(count - len(texts), 0))
    posts = [Post(str(at), text) for at, text in enumerate(texts)]
    return LabelledSitting(source, chance.sample(posts, len(posts)), rows, fold, in_benchmark=False)


def sister_sittings() -> Iterator[LabelledSitting]:
    """A few of the catalogue's posts on subjects of one area, such as cats and dogs."""
    chance, areas = random.Random(0), defaultdict(list)
    for name, subject in read_subjects().items():
        if "within" in subject:
            areas[subject["within"]].append((name, subject["posts"]))
    for area, subjects in areas.items():
        for number in range(len(subjects) if subjects[1:] else 0):
            chosen = chance.sample(subjects, min(chance.randint(2, 5), len(subjects)))
            rows = [
                TrueRow("subject", name, [], chance.sample(texts, chance.randint(1, 4)))
                for name, texts in chosen
            ]
            posts = [Post(text, text) for row in rows for text in row.post_ids]
            yield LabelledSitting(area, posts, rows, number % FOLDS, in_benchmark=False)
