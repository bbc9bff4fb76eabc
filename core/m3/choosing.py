"""Settles which groups become topics, and under which label and id."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from hashlib import blake2s
from itertools import chain

import numpy as np

from m3.base.method import Group, Label, Rows
from m3.base.model import PreviousTopic
from m3.continuity import Standing, both_levels, heirs
from m3.text.evidence import Witness
from m3.text.stems import stem
from m3.text.timeline import Timeline
from m3.text.words import signed_words

SMALLEST_TOPIC = 3
SCREENFUL = 50
"""Among this few posts, two on one subject are worth a row."""
LEAST_CONFIDENCE = 0.08
"""Posts that no name fits are seldom on one thing."""
OUTGROWN = 0.45
"""A row is renamed when its label is this much less likely to be accepted than another."""
SYNONYMOUS = 0.83

Labeller = Callable[[Sequence[Group]], list[list[Label]]]
NameKey = frozenset[str]


@dataclass
class Choice:
    id: str
    group: Group
    label: Label
    ranked: list[Label]
    parts: list["Choice"] = field(default_factory=list)


@dataclass
class Chooser:
    """Serves one request."""

    timeline: Timeline
    witness: Witness
    label: Labeller
    keeps_all: bool
    """Whether every group stays, even if no name fits it well."""
    _shown: set[int] = field(default_factory=set, init=False)
    """The rows that were in an earlier topic."""
    _ids: set[str] = field(default_factory=set, init=False)
    _names: set[NameKey] = field(default_factory=set, init=False)
    """Those that are taken."""

    def choose(self, groups: Sequence[Group], previous: Sequence[PreviousTopic]) -> list[Choice]:
        """Largest first. The parts of a group that gets no label stand alone."""
        earlier = [(topic, self.timeline.rows(topic.post_ids)) for topic in both_levels(previous)]
        self._shown = {row for _, had in earlier for row in had.tolist()}
        self._ids = {topic.id for topic, _ in earlier}
        tops = self._in_order(groups if self.keeps_all else [*groups, *self._copied(groups)])
        family = [(group, None) for group in tops] + [
            (part, at)
            for at, group in enumerate(tops)
            for part in self._in_order(group.parts, is_top=False)
        ]
        top_ids = {topic.id for topic in previous}
        inherited = heirs(
            [Standing(group.rows, parent is None) for group, parent in family],
            [Standing(had, topic.id in top_ids) for topic, had in earlier],
        )
        before = {at: earlier[place][0] for at, place in inherited.items()}
        asked = [
            replace(group, earlier_label=before[at].label) if at in before else group
            for at, (group, _) in enumerate(family)
        ]
        rankings = self.label(asked) if asked else []
        chosen: dict[int, Choice] = {}
        siblings: dict[int | None, list[Label]] = {}
        # A row that the reader has seen has the first claim to its label, and a join the last.
        joins = [any(not part.is_story for part in group.parts) for group in asked]
        for at in sorted(range(len(asked)), key=lambda at: (at not in before, joins[at])):
            parent = family[at][1]
            if (
                parent in chosen
                and at not in before
                and _repeats(asked[at], rankings[at], chosen[parent])
            ):
                continue
            near = siblings.setdefault(parent, []), siblings.setdefault(at, [])
            if label := self._best_label(asked[at], rankings[at], [*chain(*near)]):
                for labels in near:
                    labels.append(label)
                self._names.add(name_key(label.text))
                topic_id = before[at].id if at in before else self._new_id(label)
                chosen[at] = Choice(topic_id, asked[at], label, rankings[at])
        topics: list[Choice] = []
        for at, choice in sorted(chosen.items()):
            parent = family[at][1]
            (chosen[parent].parts if parent in chosen else topics).append(choice)
        return sorted(topics, key=lambda choice: self.timeline.rank(choice.group.rows))

    def _in_order(self, groups: Iterable[Group], *, is_top: bool = True) -> list[Group]:
        enough = (group for group in groups if self._is_enough(group.rows, is_top))
        return sorted(enough, key=lambda group: self.timeline.rank(group.rows))

    def _copied(self, groups: Sequence[Group]) -> Iterator[Group]:
        grouped = {row for group in groups for row in group.rows.tolist()}
        for row, posts in enumerate(self.timeline.posts):
            if len(posts) > 1 and row not in grouped:
                yield Group(np.array([row]), is_story=True)

    def _is_enough(self, rows: Rows, is_top: bool) -> bool:
        is_pair_enough = is_top and (
            len(self.timeline.texts) <= SCREENFUL or self._shown.issuperset(rows)
        )
        least = 1 if self.keeps_all else 2 if is_pair_enough else SMALLEST_TOPIC
        return self.timeline.post_count(rows) >= least

    def _best_label(self, group: Group, ranked: list[Label], near: list[Label]) -> Label | None:
        """`near` are the labels that will be shown beside it."""
        if group.earlier_label is not None:
            name = name_key(group.earlier_label)
            kept = next((label for label in ranked if name_key(label.text) == name), None)
            # A label that the labeller does not judge is the caller's own.
            kept = replace(kept, text=group.earlier_label) if kept else Label(group.earlier_label)
            rival = next((own for own in ranked if name_key(own.text) not in self._names), kept)
            is_outgrown = kept.confidence < rival.confidence - OUTGROWN
            if not is_outgrown and name not in self._names:
                return kept
        is_sure = self.keeps_all or group.earlier_label is not None
        for label in chain(ranked, self._last_resorts(group.rows)):
            is_fit = is_sure or (
                label.confidence >= LEAST_CONFIDENCE and not is_synonym(label, near)
            )
            if is_fit and name_key(label.text) not in self._names:
                return label
        return None

    def _last_resorts(self, rows: Rows) -> Iterator[Label]:
        """A caller who asked for a number of topics gets them, even if one word must name one."""
        if self.keeps_all:
            for reasons in self.witness.evidence(rows).reasons.values():
                yield from (
                    Label(word[0].upper() + word[1:]) for word in reasons if word[0].isalpha()
                )

    def _new_id(self, label: Label) -> str:
        """Made from the label: a counter would hand a vanished topic's id to an unrelated one."""
        topic_id = label.text
        while (
            topic_id := "t" + blake2s(topic_id.encode(), digest_size=4).hexdigest()
        ) in self._ids:
            pass
        self._ids.add(topic_id)
        return topic_id


def name_key(label: str) -> NameKey:
    """Equal for labels that a reader would take for the same: "Floods" and "flood"."""
    return frozenset(map(stem, signed_words(label)))


def _repeats(part: Group, ranked: list[Label], whole: Choice) -> bool:
    """Whether a story is most of its subject, and would best be called the same."""
    if not ranked or 2 * len(part.rows) <= len(whole.group.rows):
        return False
    is_in_name = name_key(ranked[0].text) <= name_key(whole.label.text)
    return is_in_name or is_synonym(ranked[0], [whole.label])


def is_synonym(label: Label, others: Sequence[Label]) -> bool:
    meanings = [other.meaning for other in others if other.meaning is not None]
    if label.meaning is None or not meanings:
        return False
    return bool((np.array(meanings) @ label.meaning).max() > SYNONYMOUS)
