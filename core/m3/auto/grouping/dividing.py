"""Reads a feed of any size as sittings, which is what the networks learned from."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage

from m3.auto.grouping.adjusting import centres, halves, nearest
from m3.auto.grouping.selection import Selection, select
from m3.auto.grouping.sitting import Sitting
from m3.auto.reading.feed import Feed
from m3.auto.reading.phrases import hash_of
from m3.auto.reading.sentences import STORY, SUBJECT, Vectors, unit
from m3.base.method import Rows

LONGEST_SITTING = 300
ROUNDS = 3
"""Each looks for subjects among the posts that the rounds before it left."""
LEAST_LIKENESS = 0.7
"""To a subject's centre, as a share of what its sampled posts have."""
SAME_SUBJECT, SAME_STORY = 0.7, 0.8


class Divider:
    def __init__(self, feed: Feed, earlier: Selection) -> None:
        self._feed = feed
        self._shown_in = np.full((2, len(feed)), -1)
        """By level, the earlier row of each post."""
        for numbers, rows in zip(self._shown_in, earlier, strict=True):
            for number, own in enumerate(rows):
                numbers[own] = number

    def select(self, rows: Rows) -> Selection:
        if len(rows) <= LONGEST_SITTING:
            return self._sitting(rows)
        vectors = self._feed.relative
        subjects = self._subjects(vectors[SUBJECT], rows)
        stories = []
        parts = list(_packed(vectors[STORY], rows, subjects))
        for done, part in enumerate(parts):
            self._feed.corpus.progress("Grouping", done, len(parts))
            stories += self._sitting(part).stories
        # Three posts are a story of one morning, but chance in an archive.
        least = round(len(rows) ** (1 / 3) / 3)
        stories = _merged(vectors[STORY], stories, SAME_STORY)
        return Selection(
            [own for own in stories if self._feed.copies[own].sum() >= least], subjects
        )

    def _subjects(self, vectors: Vectors, rows: Rows) -> list[Rows]:
        """Those of a sample, which stays much the same as the feed grows, and then the rest's."""
        texts = self._feed.corpus.texts
        left = rows[np.argsort([hash_of(texts[row].prose) for row in rows.tolist()], kind="stable")]
        subjects = []
        for done in range(ROUNDS):
            self._feed.corpus.progress("Finding subjects", done, ROUNDS)
            sample, rest = np.sort(left[:LONGEST_SITTING]), left[LONGEST_SITTING:]
            found = _grown(
                vectors, [own for own in self._sitting(sample).subjects if len(own) > 3], rest
            )
            subjects += found
            if not found or not len(rest):
                break
            left = left[~np.isin(left, np.concatenate(found))]
            if len(left) < LONGEST_SITTING / 4:
                break
        return _merged(vectors, subjects, SAME_SUBJECT)

    def _sitting(self, rows: Rows) -> Selection:
        feed = self._feed if len(rows) == len(self._feed) else self._feed.part(rows)
        found = select(Sitting(feed), Selection(*map(_by_number, self._shown_in[:, rows])))
        return Selection(*([rows[own] for own in level] for level in found))


def _grown(vectors: Vectors, sampled: list[Rows], rest: Rows) -> list[Rows]:
    if not sampled or not len(rest):
        return sampled
    targets = centres(vectors, sampled)
    # Each sampled post is compared with the centre of the others, as a new one is.
    usual = np.array(
        [
            np.sum(unit(own.sum(axis=0) - own) * own) / len(own)
            for own in (vectors[at] for at in sampled)
        ]
    )
    best = nearest(vectors[rest], targets)
    is_near = np.einsum("ij,ij->i", vectors[rest], targets[best]) >= LEAST_LIKENESS * usual[best]
    return [np.union1d(own, rest[is_near & (best == at)]) for at, own in enumerate(sampled)]


def _packed(vectors: Vectors, rows: Rows, subjects: Sequence[Rows]) -> Iterator[Rows]:
    """Sittings that keep alike posts together, so that few stories are cut."""
    home = np.full(len(vectors), -1)
    home[rows] = nearest(vectors[rows], centres(vectors, subjects)) if subjects else 0
    for number, own in enumerate(subjects):
        home[own] = number
    pending, sitting = _by_number(home), rows[:0]
    while pending:
        own = pending.pop()
        if len(own) > LONGEST_SITTING:
            pending += halves(vectors, own)
        elif len(sitting) and len(sitting) + len(own) > 0.7 * LONGEST_SITTING:
            yield sitting
            sitting = own
        else:
            sitting = np.union1d(sitting, own)
    yield sitting


def _merged(vectors: Vectors, found: list[Rows], least: float) -> list[Rows]:
    """What different sittings found of one thing becomes one row."""
    if len(found) < 2:
        return found
    tree = linkage(centres(vectors, found), "average", "cosine").clip(0)
    families = _by_number(fcluster(tree, 1 - least, "distance"))
    return [np.sort(np.concatenate([found[at] for at in family])) for family in families]


def _by_number(numbers: Rows) -> list[Rows]:
    """The places of each number but -1."""
    return [np.flatnonzero(numbers == number) for number in np.unique(numbers[numbers >= 0])]
