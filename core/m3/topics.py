"""Turns the chosen groups into the topics that the caller gets."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from m3.base.method import Group, Label, Portrait
from m3.base.model import Article, Topic
from m3.choosing import Choice, name_key
from m3.text.evidence import Witness
from m3.text.headlines import headline
from m3.text.timeline import Timeline
from m3.wikipedia.store import Store

RUNNERS_UP = 4
LEAST_FOR_RUNNER_UP = 0.2


@dataclass
class TopicWriter:
    timeline: Timeline
    witness: Witness
    portray: Callable[[Sequence[tuple[Group, Label]]], list[Portrait]] | None
    store: Store | None

    def topics(self, choices: Sequence[Choice]) -> list[Topic]:
        every = [choice for top in choices for choice in (top, *top.parts)]
        portraits = {}
        if self.portray and every:
            found = self.portray([(choice.group, choice.label) for choice in every])
            portraits = {choice.id: own for choice, own in zip(every, found, strict=True)}
        return [self._topic(choice, portraits) for choice in choices]

    def _topic(self, choice: Choice, portraits: dict[str, Portrait]) -> Topic:
        rows, label = choice.group.rows, choice.label
        evidence = self.witness.evidence(rows)
        plain = Portrait(evidence.typical_row, label.concept)
        typical_row, concept, is_story = portraits.get(choice.id, plain)
        typical = self.timeline.posts[typical_row][0]
        return Topic(
            id=choice.id,
            label=label.text,
            post_ids=self.timeline.post_ids(rows),
            wikipedia=self._article(concept),
            other_labels=_runners_up(label, choice.ranked),
            subtopics=[self._topic(part, portraits) for part in choice.parts],
            typical_post_id=typical.id,
            distinct_posts=len(rows),
            headline=headline(typical, label.text),
            kind="story" if is_story else "subject",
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


def _runners_up(chosen: Label, ranked: Sequence[Label]) -> list[str]:
    names = {name_key(chosen.text): chosen.text}
    for label in ranked:
        if len(names) > RUNNERS_UP or label.confidence < LEAST_FOR_RUNNER_UP:
            break
        names.setdefault(name_key(label.text), label.text)
    return list(names.values())[1:]
