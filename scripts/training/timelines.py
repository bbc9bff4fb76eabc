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
FACETS = (
    *("awards", "ban", "betting", "conference", "costs", "documentary", "funding", "history"),
    *("jobs", "lawsuit", "layoffs", "museum", "podcast", "research", "rumours", "safety"),
    *("scams", "scandal", "statistics", "subsidies", "taxes", "terminology"),
)
"""Sides of a subject that the catalogue's posts on it are seldom about."""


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
    chance = random.Random(0)
    for area, subjects in _areas().items():
        for number in range(len(subjects) if subjects[1:] else 0):
            chosen = chance.sample(subjects, min(chance.randint(2, 5), len(subjects)))
            rows = [
                TrueRow("subject", name, [], chance.sample(texts, chance.randint(1, 4)))
                for name, texts in chosen
            ]
            yield _of_samples(area, rows, number % FOLDS)


def area_sittings() -> Iterator[LabelledSitting]:
    """A few of the catalogue's posts on each of some areas, such as sports and food."""
    chance, areas = random.Random(0), _areas()
    posts = {area: [text for _, texts in own for text in texts] for area, own in areas.items()}
    for number, area in enumerate(sorted(areas) * FOLDS):
        names = dict.fromkeys([area, *chance.sample(sorted(areas), chance.randint(1, 5))])
        rows = [
            TrueRow("subject", name, [], chance.sample(posts[name], chance.randint(1, 6)))
            for name in names
        ]
        yield _of_samples(area, rows, number // len(areas))


def _of_samples(name: str, rows: list[TrueRow], fold: int) -> LabelledSitting:
    """A sample's text is its id."""
    posts = [Post(text, text) for row in rows for text in row.post_ids]
    chance = random.Random(posts[0].text)
    # One who mutes "Tennis betting" has not muted tennis.
    parts = [TrueRow("story", f"{row.name} {chance.choice(FACETS)}", [], []) for row in rows]
    return LabelledSitting(name, posts, rows + parts, fold, in_benchmark=False)


def _areas() -> dict[str, list[tuple[str, list[str]]]]:
    """For each area, its subjects with their sample posts."""
    areas = defaultdict(list)
    for name, subject in read_subjects().items():
        if "within" in subject:
            areas[subject["within"]].append((name, subject["posts"]))
    return areas
