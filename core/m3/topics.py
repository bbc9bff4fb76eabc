"""Turns a method's groups into the topics that the caller gets."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from hashlib import blake2s
from itertools import chain

import numpy as np

from m3.corpus import Corpus
from m3.grouping.continuity import heirs
from m3.method import Group, Label, Rows
from m3.model import Article, PreviousTopic, Topic
from m3.naming.evidence import Witness
from m3.text.stems import stem
from m3.text.words import words
from m3.timeline import Timeline

RUNNERS_UP = 4
MANY_COPIES, LARGE = 5, 15
LEAST_FOR_TOPIC = {30: 0.15, 200: 0.45, 500: 0.68}
"""By the number of posts: among more, more are alike by chance."""
EVIDENT_DISCOUNT = 0.15
LEAST_FOR_SUBTOPIC, LEAST_FOR_RUNNER_UP = 0.4, 0.15
"""Confidence in a label. Posts that no name fits are seldom on one subject."""

Labeller = Callable[[Sequence[Rows]], list[list[Label]]]


@dataclass
class TopicWriter:
    timeline: Timeline
    corpus: Corpus
    label: Labeller
    keeps_all: bool
    """Whether a group stays even if no name fits it well."""
    prepares: bool
    """Whether to label the grown topics once the answer is out, ready for the next scroll."""

    def __post_init__(self) -> None:
        self._witness = Witness(self.corpus)

    def topics(self, groups: Sequence[Group], previous: Sequence[PreviousTopic]) -> list[Topic]:
        """Largest first. A group with no label of its own is left out."""
        groups = sorted(groups, key=lambda group: self._rank(group.rows))
        rows = [group.rows for group in groups]
        earlier_rows = [self.timeline.rows(topic.post_ids) for topic in previous]
        kept = _distinct({n: previous[earlier] for n, earlier in heirs(rows, earlier_rows).items()})
        known = [self._as_last_time(own, kept.get(number)) for number, own in enumerate(rows)]
        names = {_name_key(topic.label) for topic in kept.values()}
        ids = {topic.id for topic in previous}
        topics = []
        for number, (group, ranked) in enumerate(zip(groups, self.label(known), strict=True)):
            ranked.sort(key=lambda label: self._witness.names_one_part(label.text, group))
            least = self._least_confidence(group.rows)
            if earlier := kept.get(number):
                topic = self._topic(earlier.id, _found_again(earlier, ranked), group.rows, ranked)
            elif label := _claim(chain(ranked, self._last_resorts(group.rows)), names, least):
                topic = self._topic(_new_id(label, ids), label, group.rows, ranked)
            else:
                continue
            topics.append(replace(topic, subtopics=self._subtopics(topic, group.parts)))
        if kept and self.prepares:
            self.corpus.resources.prepare(lambda: self.label(rows))
        return topics

    def _least_confidence(self, rows: Rows) -> float:
        is_much_copied = self.timeline.post_count(rows) >= MANY_COPIES * len(rows)
        if self.keeps_all or is_much_copied or len(rows) >= LARGE:
            return 0
        least = float(np.interp(len(self.corpus), [*LEAST_FOR_TOPIC], [*LEAST_FOR_TOPIC.values()]))
        return least - EVIDENT_DISCOUNT * self._witness.is_evident(rows)

    def _as_last_time(self, rows: Rows, earlier: PreviousTopic | None) -> Rows:
        """The rows to label. A topic that has only grown keeps its label, and takes its article
        and runners-up from the posts that it had, so that a scroll need not wait for new ones."""
        if earlier and self.prepares:
            had = self.timeline.rows(earlier.post_ids)
            if len(set(had.tolist()).intersection(rows.tolist())) >= 0.75 * len(had):
                return had
        return rows

    def _last_resorts(self, rows: Rows) -> Iterator[Label]:
        """A caller who asked for a number of topics gets them, even if one word must name one."""
        if self.keeps_all:
            for reasons in self._witness.evidence(rows).reasons.values():
                yield from (
                    Label(word[0].upper() + word[1:]) for word in reasons if word[0].isalpha()
                )

    def _subtopics(self, parent: Topic, parts: Sequence[Rows]) -> list[Topic]:
        if not parts:
            return []
        parts = sorted(parts, key=self._rank)
        names = {_name_key(parent.label)}
        ids: set[str] = set()
        subtopics = [
            self._topic(f"{parent.id}.{_new_id(label, ids)}", label, rows, ranked)
            for rows, ranked in zip(parts, self.label(parts), strict=True)
            if (label := _claim(ranked, names, LEAST_FOR_SUBTOPIC))
        ]
        return subtopics if len(subtopics) > 1 else []

    def _topic(self, topic_id: str, label: Label, rows: Rows, ranked: Sequence[Label]) -> Topic:
        evidence = self._witness.evidence(rows)
        names = {_name_key(label.text)}
        runners_up = (_claim(ranked, names, LEAST_FOR_RUNNER_UP) for _ in range(RUNNERS_UP))
        return Topic(
            id=topic_id,
            label=label.text,
            post_ids=self.timeline.post_ids(rows),
            wikipedia=self._article(label.concept),
            other_labels=[other.text for other in runners_up if other],
            typical_post_id=self.timeline.posts[evidence.typical_row][0].id,
            distinct_posts=len(rows),
            reasons={
                post.id: reasons
                for row, reasons in evidence.reasons.items()
                for post in self.timeline.posts[row]
            },
        )

    def _article(self, concept: int | None) -> Article | None:
        wikipedia = self.corpus.resources.wikipedia
        if concept is None or wikipedia is None or not wikipedia.store.has_article(concept):
            return None
        store = wikipedia.store
        return Article(store.title(concept), store.url(concept), store.lead(concept))

    def _rank(self, rows: Rows) -> tuple[int, int, int]:
        return -len(rows), -self.timeline.post_count(rows), int(rows.min())


def _name_key(label: str) -> frozenset[str]:
    """Equal for labels that a reader would take for the same: "Floods" and "flood"."""
    return frozenset(map(stem, words(label)))


def _claim(ranked: Iterable[Label], taken: set[frozenset[str]], least: float) -> Label | None:
    for label in ranked:
        if label.confidence >= least and (key := _name_key(label.text)) not in taken:
            taken.add(key)
            return label
    return None


def _found_again(topic: PreviousTopic, ranked: Iterable[Label]) -> Label:
    key = _name_key(topic.label)
    concept = next((label.concept for label in ranked if _name_key(label.text) == key), None)
    return Label(topic.label, concept)


def _distinct(kept: dict[int, PreviousTopic]) -> dict[int, PreviousTopic]:
    """Without those whose id or label the caller gave twice, or whose label is blank."""
    seen: set[object] = set()
    result = {}
    for number, topic in sorted(kept.items()):
        marks = {topic.id, _name_key(topic.label)}
        if topic.label.strip() and seen.isdisjoint(marks):
            seen |= marks
            result[number] = topic
    return result


def _new_id(label: Label, taken: set[str]) -> str:
    """Made from the label: a counter would hand a vanished topic's id to an unrelated one."""
    topic_id = label.text
    while (topic_id := "t" + blake2s(topic_id.encode(), digest_size=4).hexdigest()) in taken:
        pass
    taken.add(topic_id)
    return topic_id
