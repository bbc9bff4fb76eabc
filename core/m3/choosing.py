"""Settles which groups become topics, under which label, and with which of their posts."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from m3.auto.reading.sentences import Vectors
from m3.base.method import Group, Label, Rows
from m3.base.model import PreviousTopic
from m3.continuity import heirs
from m3.text.evidence import Witness
from m3.text.stems import stem
from m3.text.timeline import Timeline
from m3.text.words import words

SMALLEST_TOPIC = 3
SCREENFUL = 50
"""Among this few posts, two on one subject are worth a row."""
LEAST_FOR_TOPIC = {30: 0.2, 200: 0.54, 400: 0.82}
"""Confidence in a label, by the number of posts: among more, more are alike by chance."""
LEAST_FIT = {30: 0.3, 200: 0.4, 400: 0.7}
"""Likewise, the chance that the label is true of a post."""
DISCOUNT_BY_SIZE = {5: 1.0, 10: 0.92, 20: 0.6, 40: 0.3}
"""The more posts a group has, the more a reader would miss it."""
FIT_BY_SIZE = {15: 1.0, 50: 0.6}
"""And the likelier it is that a doubtful post near it is on its subject."""
MANY_COPIES, COPIED_DISCOUNT = 5, 0.75
HUGE, LEAST_FOR_HUGE = 600, 0.6
ONCE_SHOWN = 0.8
"""A topic or a post that the reader has seen needs less to stay, so that it does not flicker."""
OUTGROWN = 0.6
"""A topic gets a new label if the old is true of less than this share of its group."""

Labeller = Callable[[Sequence[Rows]], list[list[Label]]]
Fitter = Callable[[Label, Rows, Rows], Vectors]
Name = frozenset[str]


class Choice(NamedTuple):
    group: Group
    label: Label
    ranked: list[Label]
    earlier_id: str | None


@dataclass
class Chooser:
    """Serves one request."""

    timeline: Timeline
    witness: Witness
    label: Labeller
    fit: Fitter | None
    keeps_all: bool
    """Whether every group stays, even if no name fits it well."""
    reuses_labels: bool

    def choose(self, groups: Sequence[Group], previous: Sequence[PreviousTopic]) -> list[Choice]:
        """The posts that a group's label is not true of get one more try, as their own group."""
        self._chosen: dict[Name, Choice] = {}
        self._unclaimed = [(t, self.timeline.rows(t.post_ids)) for t in _distinct(previous)]
        self._shown = {row for _, had in self._unclaimed for row in had.tolist()}
        if not self.keeps_all:
            groups = [*chain.from_iterable(map(self._unlumped, groups)), *self._copied(groups)]
        self._settle(self._settle(groups))
        return list(self._chosen.values())

    def _unlumped(self, group: Group) -> list[Group]:
        """A huge group that no name suits is several subjects, and its parts go on alone."""
        if len(group.rows) < HUGE or not group.parts:
            return [group]
        [ranked] = self.label([group.rows])
        if ranked and ranked[0].confidence >= LEAST_FOR_HUGE:
            return [group]
        rest = np.setdiff1d(group.rows, np.concatenate(group.parts))
        return [Group(rows) for rows in (*group.parts, rest)]

    def _copied(self, groups: Sequence[Group]) -> Iterator[Group]:
        grouped = {row for group in groups for row in group.rows.tolist()}
        for row, posts in enumerate(self.timeline.posts):
            if len(posts) > 1 and row not in grouped:
                yield Group(np.array([row]))

    def _settle(self, groups: Sequence[Group]) -> list[Group]:
        """Returns the strays of each group that got a label."""
        groups = [group for group in groups if self._is_enough(group.rows)]
        groups.sort(key=lambda group: self.timeline.rank(group.rows))
        inherited = heirs([group.rows for group in groups], [had for _, had in self._unclaimed])
        earlier = {at: self._unclaimed[place] for at, place in sorted(inherited.items())}
        known = [
            self._as_last_time(group.rows, earlier[at][1]) if at in earlier else group.rows
            for at, group in enumerate(groups)
        ]
        rankings = self.label(known) if groups else []
        kept = {
            at: self._continue(groups[at], rankings[at], known[at], *earlier[at]) for at in earlier
        }
        for at, group in enumerate(groups):
            if at not in earlier:
                kept[at] = self._take(self._best_choice(group, rankings[at]))
            elif len(kept[at]) < OUTGROWN * len(group.rows):
                kept[at] = self._rename(group, earlier[at][0], kept[at])
        self._unclaimed = [
            (topic, had)
            for place, (topic, had) in enumerate(self._unclaimed)
            if place not in inherited.values() and name_key(topic.label) not in self._chosen
        ]
        return [
            Group(np.setdiff1d(groups[at].rows, rows))
            for at, rows in kept.items()
            if 0 < len(rows) < len(groups[at].rows)
        ]

    def _continue(
        self, group: Group, ranked: list[Label], known: Rows, earlier: PreviousTopic, had: Rows
    ) -> Rows:
        """The rows that go on under the earlier label. None do if it has proved a mistake."""
        name, was_in = name_key(earlier.label), np.isin(group.rows, had)
        own = next((label for label in ranked if name_key(label.text) == name), None)
        label = Label(earlier.label, own.concept if own else None)
        fits = self._fits(label, known, group.rows, np.where(was_in, ONCE_SHOWN, 1))
        # A label that we would not give, and that few old posts fit, is the caller's own.
        if own or fits[was_in].mean() >= 0.5:
            group = group.only(group.rows[fits])
        is_doubted = own and own.confidence < ONCE_SHOWN * self._least_confidence(group.rows)
        is_over = is_doubted or not self._is_enough(group.rows)
        return self._take(None if is_over else Choice(group, label, ranked, earlier.id))

    def _rename(self, group: Group, earlier: PreviousTopic, narrow: Rows) -> Rows:
        """A topic on tomatoes has merged into Gardening, if that holds many more of the posts."""
        wider = self._best_choice(group, self.label([group.rows])[0])
        if not wider or len(narrow) >= OUTGROWN * len(wider.group.rows):
            return narrow
        if len(narrow):
            del self._chosen[name_key(earlier.label)]
        return self._take(wider._replace(earlier_id=earlier.id))

    def _take(self, choice: Choice | None) -> Rows:
        if choice is None:
            return np.empty(0, np.intp)
        self._chosen[name_key(choice.label.text)] = choice
        return choice.group.rows

    def _best_choice(self, group: Group, ranked: list[Label]) -> Choice | None:
        least = self._least_confidence(group.rows)
        for label in chain(ranked, self._last_resorts(group.rows)):
            if label.confidence >= least and name_key(label.text) not in self._chosen:
                rows = group.rows[self._fits(label, group.rows, group.rows)]
                if self._is_enough(rows) and label.confidence >= self._least_confidence(rows):
                    return Choice(group.only(rows), label, ranked, None)
        return None

    def _fits(
        self, label: Label, known: Rows, rows: Rows, discount: ArrayLike = 1
    ) -> NDArray[np.bool_]:
        if self.fit is None or len(rows) == 1:
            return np.ones(len(rows), bool)
        least = _between(LEAST_FIT, len(self.timeline.texts)) * _between(FIT_BY_SIZE, len(rows))
        return self.fit(label, known, rows) >= np.multiply(least, discount)

    def _is_enough(self, rows: Rows) -> bool:
        is_pair_enough = len(self.timeline.texts) <= SCREENFUL or self._shown.issuperset(rows)
        least = 1 if self.keeps_all else 2 if is_pair_enough else SMALLEST_TOPIC
        return self.timeline.post_count(rows) >= least

    def _least_confidence(self, rows: Rows) -> float:
        is_one_text_of_few = len(rows) == 1 and len(self.timeline.texts) <= SCREENFUL
        if self.keeps_all or is_one_text_of_few or not len(rows):
            return 0
        least = _between(LEAST_FOR_TOPIC, len(self.timeline.texts))
        if self.timeline.post_count(rows) >= MANY_COPIES * len(rows):
            return least * COPIED_DISCOUNT
        return least * _between(DISCOUNT_BY_SIZE, len(rows))

    def _as_last_time(self, rows: Rows, had: Rows) -> Rows:
        """The rows to label. A topic that has only grown keeps its label, and takes its article
        and runners-up from the posts that it had, so that a scroll need not wait for new ones."""
        is_kept = len(set(had.tolist()).intersection(rows.tolist())) >= 0.75 * len(had)
        return had if self.reuses_labels and is_kept else rows

    def _last_resorts(self, rows: Rows) -> Iterator[Label]:
        """A caller who asked for a number of topics gets them, even if one word must name one."""
        if self.keeps_all:
            for reasons in self.witness.evidence(rows).reasons.values():
                yield from (
                    Label(word[0].upper() + word[1:]) for word in reasons if word[0].isalpha()
                )


def name_key(label: str) -> Name:
    """Equal for labels that a reader would take for the same: "Floods" and "flood"."""
    return frozenset(map(stem, words(label)))


def _between(points: dict[int, float], at: int) -> float:
    return float(np.interp(at, [*points], [*points.values()]))


def _distinct(previous: Iterable[PreviousTopic]) -> Iterator[PreviousTopic]:
    """Without those whose id or label the caller gave twice, or whose label is blank."""
    seen: set[object] = set()
    for topic in sorted(previous, key=lambda topic: -len(topic.post_ids)):
        marks = {topic.id, name_key(topic.label)}
        if topic.label.strip() and seen.isdisjoint(marks):
            seen |= marks
            yield topic
