"""Turns the chosen groups into the topics that the caller gets."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from hashlib import blake2s

from m3.base.method import Label, Rows
from m3.base.model import Article, PreviousTopic, Topic
from m3.choosing import Choice, Labeller, Name, name_key
from m3.text.evidence import Witness
from m3.text.timeline import Timeline
from m3.wikipedia.store import Store

RUNNERS_UP = 4
LEAST_FOR_SUBTOPIC, LEAST_FOR_RUNNER_UP = 0.6, 0.4
"""Confidence in a label. Posts that no name fits are seldom on one subject."""


@dataclass
class TopicWriter:
    timeline: Timeline
    witness: Witness
    label: Labeller
    store: Store | None

    def topics(self, choices: Sequence[Choice], previous: Sequence[PreviousTopic]) -> list[Topic]:
        """Largest first."""
        ids, topics = {topic.id for topic in previous}, []
        for group, label, ranked, earlier_id in sorted(
            choices, key=lambda choice: self.timeline.rank(choice.group.rows)
        ):
            topic_id = _new_id(label, ids) if earlier_id is None else earlier_id
            topic = self._topic(topic_id, label, group.rows, ranked)
            topics.append(replace(topic, subtopics=self._subtopics(topic, group.parts)))
        return topics

    def _subtopics(self, parent: Topic, parts: Sequence[Rows]) -> list[Topic]:
        if not parts:
            return []
        parts = sorted(parts, key=self.timeline.rank)
        names = {name_key(parent.label)}
        ids: set[str] = set()
        subtopics = [
            self._topic(f"{parent.id}.{_new_id(label, ids)}", label, rows, ranked)
            for rows, ranked in zip(parts, self.label(parts), strict=True)
            if (label := _claim(ranked, names, LEAST_FOR_SUBTOPIC))
        ]
        return subtopics if len(subtopics) > 1 else []

    def _topic(self, topic_id: str, label: Label, rows: Rows, ranked: Sequence[Label]) -> Topic:
        evidence = self.witness.evidence(rows)
        names = {name_key(label.text)}
        runners_up = (_claim(ranked, names, LEAST_FOR_RUNNER_UP) for _ in range(RUNNERS_UP))
        return Topic(
            id=topic_id,
            label=label.text,
            post_ids=self.timeline.post_ids(rows),
            wikipedia=self._article(label.concept),
            other_labels=[other.text for other in runners_up if other],
            typical_post_id=self.timeline.posts[evidence.typical_row][0].id,
            distinct_posts=len(rows),
            headline=self.timeline.texts[evidence.typical_row].prose[:140],
            reasons={
                post.id: reasons
                for row, reasons in evidence.reasons.items()
                for post in self.timeline.posts[row]
            },
        )

    def _article(self, concept: int | None) -> Article | None:
        if concept is None or self.store is None or not self.store.has_article(concept):
            return None
        return Article(self.store.title(concept), self.store.url(concept), self.store.lead(concept))


def _claim(ranked: Iterable[Label], taken: set[Name], least: float) -> Label | None:
    for label in ranked:
        if label.confidence >= least and (key := name_key(label.text)) not in taken:
            taken.add(key)
            return label
    return None


def _new_id(label: Label, taken: set[str]) -> str:
    """Made from the label: a counter would hand a vanished topic's id to an unrelated one."""
    topic_id = label.text
    while (topic_id := "t" + blake2s(topic_id.encode(), digest_size=4).hexdigest()) in taken:
        pass
    taken.add(topic_id)
    return topic_id
