"""Reads a feed of any size as sittings, which is what the networks learned from.

In a long feed, a sample shows the large rows. They and the rows already shown gather the posts that
are near them. Only posts that could make a new row are then judged pair by pair.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from m3.auto.grouping.centres import (
    by_number,
    centres,
    closeness,
    grown,
    halves,
    merged,
    nearest,
    numbered,
    outside,
)
from m3.auto.grouping.selection import Selection, select
from m3.auto.grouping.sitting import Sitting
from m3.auto.reading.feed import Feed
from m3.auto.reading.phrases import hash_order
from m3.auto.reading.sentences import STORY, SUBJECT, Vectors
from m3.base.method import Rows

LONGEST_WHOLE, SITTING, NEIGHBOURHOOD = 300, 200, 3000
ROUNDS = 3
"""Of looking for subjects among the posts that are left. A scroll has one."""
JOINING = (0.85, 0.47), (0.65, 0.27)
"""By level, the likeness to a row's centre that a post needs. See `grown`."""
SAME_ROW = 0.75, 0.65
"""By level, the likeness of centres at which rows of different sittings are one."""
COMPANY = 0.38
"""A post without two others this like it is seldom in a story."""
STORY_CLOSENESS = 0.5
"""An earlier topic without subtopics was a story if its posts are this close."""


class Divider:
    def __init__(self, feed: Feed, earlier: Selection) -> None:
        self._feed = feed
        self._shown_in = np.array([numbered(level, len(feed)) for level in earlier])
        """By level, the earlier row of each post."""
        self._earlier = Selection(*map(by_number, self._shown_in))

    def select(self, rows: Rows) -> Selection:
        if len(rows) <= LONGEST_WHOLE:
            return self._sitting(rows)
        # In this order, a sample stays much the same as the feed grows.
        rows = rows[hash_order(self._feed.corpus.texts[row] for row in rows.tolist())]
        sampled = self._sitting(rows[:SITTING])
        subjects = self._subjects(sampled.subjects, rows)
        return Selection(self._stories(sampled.stories, rows, subjects), subjects)

    def _subjects(self, sampled: list[Rows], rows: Rows) -> list[Rows]:
        vectors = self._feed.relative[SUBJECT]

        def gathered(found: list[Rows], among: Rows) -> list[Rows]:
            sure = [own for own in found if len(own) > 3]
            return grown(vectors, sure, among[SITTING:], *JOINING[SUBJECT])

        subjects = self._with_shown(gathered(sampled, rows))
        rounds = 1 if self._earlier.subjects else ROUNDS
        for done in range(rounds):
            self._feed.corpus.progress("Finding subjects", done, rounds)
            if len(left := outside(subjects, rows)) > SITTING / 2:
                subjects += gathered(self._sitting(left[:SITTING]).subjects, left)
        return merged(vectors, subjects, SAME_ROW[SUBJECT])

    def _with_shown(self, subjects: list[Rows]) -> list[Rows]:
        """What is left of an earlier subject goes where most of it went, or else stands."""
        home = numbered(subjects, len(self._feed))
        for number, own in enumerate(self._earlier.subjects, len(subjects)):
            votes = np.bincount(home[own] + 1, minlength=2)[1:]
            home[own[home[own] < 0]] = votes.argmax() if 2 * votes.max() >= len(own) else number
        return by_number(home)

    def _stories(self, sampled: list[Rows], rows: Rows, subjects: list[Rows]) -> list[Rows]:
        vectors = self._feed.relative[STORY]
        bare = (own for own in self._earlier.subjects if (self._shown_in[STORY, own] < 0).all())
        shown = [
            *self._earlier.stories,
            *(own for own in bare if closeness(vectors[own]) > STORY_CLOSENESS),
        ]
        is_shown = numbered(shown, len(vectors)) >= 0
        stories = shown + [own for own in sampled if not is_shown[own].any()]
        stories = grown(vectors, stories, outside(stories, rows), *JOINING[STORY])
        parts = [
            part
            for near in _packed(vectors, outside(stories, rows), subjects, NEIGHBOURHOOD)
            for part in _packed(vectors, self._promising(vectors, near), subjects, SITTING)
        ]
        for done, part in enumerate(parts):
            self._feed.corpus.progress("Grouping", done, len(parts))
            stories += self._sitting(part).stories
        # Three posts are a story of one morning, but chance in an archive.
        least = round(len(rows) ** (1 / 3) / 3)
        stories = merged(vectors, stories, SAME_ROW[STORY])
        return [
            own for own in stories if self._feed.copies[own].sum() >= least or is_shown[own].any()
        ]

    def _promising(self, vectors: Vectors, rows: Rows) -> Rows:
        """A new story needs a post that was in no earlier row, and company for it."""
        unplaced = rows[self._shown_in[SUBJECT, rows] < 0]
        is_near = vectors[unplaced] @ vectors[rows].T > COMPANY
        is_near |= (self._feed.ties[unplaced] @ self._feed.ties[rows].T).toarray() > 0
        return rows.compress(is_near[is_near.sum(axis=1) > 2].any(axis=0))

    def _sitting(self, rows: Rows) -> Selection:
        rows = np.sort(rows)
        feed = self._feed if len(rows) == len(self._feed) else self._feed.part(rows)
        found = select(Sitting(feed), Selection(*map(by_number, self._shown_in[:, rows])))
        return Selection(*([rows[own] for own in level] for level in found))


def _packed(vectors: Vectors, rows: Rows, subjects: Sequence[Rows], most: int) -> Iterator[Rows]:
    """Parts no larger than `most`. They keep alike posts together, so that few stories are cut."""
    if not len(rows):
        return
    home = numbered(subjects, len(vectors))[rows]
    if len(rows) > most and subjects and (home < 0).any():
        home[home < 0] = nearest(vectors[rows[home < 0]], centres(vectors, subjects))
    pending, part = [rows[own] for own in by_number(home + 1)], rows[:0]
    while pending:
        own = pending.pop()
        if len(own) > most:
            pending += halves(vectors, own)
        elif len(part) + len(own) > most:
            yield part
            part = own
        else:
            part = np.concatenate([part, own])
    yield part
