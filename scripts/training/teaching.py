"""Teaches the encoder which posts share a story or a subject, and what those are called."""

import random
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import torch
from scripts.training.cataloguing import read_subjects
from scripts.training.losses import catalogue_loss, pair_loss, parting, ranking
from scripts.training.sittings import LabelledSitting
from scripts.training.student import Student
from torch import Tensor
from torch.nn.functional import normalize

from m3.auto.reading.sentences import DIMENSIONS, STORY, SUBJECT
from m3.auto.reading.tokens import Vocabulary
from m3.text.cleaning import clean

EPOCHS = 2
TOP_RATE, PROJECTION_RATE = 1.7e-4, 3e-4
RATE_DECAY = 0.85
"""From each layer to the one below it."""
READ_SHARE = 0.55
"""Of the posts outside small rows, at each step. The rest would teach little more."""
DROPPED_TOKENS = 0.1
"""So that a post is not learned by one word."""
SUBJECTS_A_STEP, RIVAL_NAMES, SAMPLES = 16, 60, 3
NAME_WEIGHT, CATALOGUE_WEIGHT = 0.5, 0.5

_Subject = tuple[str, dict[str, Any]]


def taught(published: Path, sittings: Sequence[LabelledSitting]) -> dict[str, Tensor]:
    """The state of a `Student` that began as the model in that folder."""
    student = Student(published)
    _Teacher(student, Vocabulary(published)).teach(sittings)
    return dict(student.state_dict())


class _Teacher:
    """Its tensors of vectors go by level, then by text."""

    def __init__(self, student: Student, vocabulary: Vocabulary) -> None:
        self._student, self._tokens = student, cache(vocabulary.tokens)
        self._chance = random.Random(0)
        self._catalogue = list(read_subjects().items())
        self._pair_bars = torch.full((2,), 0.3, requires_grad=True)
        self._name_bars = torch.full((2,), 0.3, requires_grad=True)

    def teach(self, sittings: Sequence[LabelledSitting]) -> None:
        student, steps = self._student, EPOCHS * len(sittings)
        self._start_projections(sittings)
        groups: list[dict[str, Any]] = [
            {"params": list(layer.parameters()), "lr": TOP_RATE * RATE_DECAY**depth}
            for depth, layer in enumerate(reversed(student.layers))
        ]
        projections = *student.story.parameters(), *student.subject.parameters()
        groups.append({"params": [*projections, self._pair_bars, self._name_bars]})
        optimizer = torch.optim.AdamW(groups, PROJECTION_RATE, weight_decay=0, fused=True)
        schedule = torch.optim.lr_scheduler.LambdaLR(
            optimizer, lambda step: min((step + 1) / 20, 1 - step / steps)
        )
        for _ in range(EPOCHS):
            for sitting in self._chance.sample(sittings, len(sittings)):
                optimizer.zero_grad()
                self._loss(sitting).backward()
                torch.nn.utils.clip_grad_norm_(student.parameters(), 1.0)
                optimizer.step()
                schedule.step()

    def _start_projections(self, sittings: Sequence[LabelledSitting]) -> None:
        """As the published vectors, less what all of them share."""
        texts = [_prose(post.text) for sitting in sittings for post in sitting.posts[:2]]
        texts += [sitting.rows[0].name for sitting in sittings]
        with torch.no_grad():
            mean = self._student([*map(self._tokens, texts)]).mean(0)
            for projection in self._student.story, self._student.subject:
                projection.weight.copy_(torch.eye(DIMENSIONS))
                projection.bias.copy_(-mean)

    def _loss(self, sitting: LabelledSitting) -> Tensor:
        texts, holds = self._draw_posts(sitting)
        is_story = torch.tensor([row.level == "story" for row in sitting.rows])
        names = [row.name for row in sitting.rows]
        names += [self._chance.choice(row.keys or [row.name]) for row in sitting.rows]
        drawn = self._draw_subjects()
        listed = [self._spelt(name, subject) for name, subject in drawn]
        areas = sorted({subject["within"] for _, subject in drawn if "within" in subject})
        sampled = [subject for _, subject in drawn[:SUBJECTS_A_STEP]]
        samples = [text for subject in sampled for text in self._samples(subject)]
        posts, named, *of_catalogue = self._encode(texts, names, listed, samples, areas)
        rivals, examples, wide = (vectors[SUBJECT] for vectors in of_catalogue)
        within = torch.tensor([[own.get("within") == area for area in areas] for own in sampled])
        return (
            pair_loss(posts[STORY], holds[is_story], self._pair_bars[STORY])
            + pair_loss(posts[SUBJECT], holds, self._pair_bars[SUBJECT])
            + NAME_WEIGHT * self._name_loss(posts, named, rivals, holds, is_story)
            + CATALOGUE_WEIGHT * catalogue_loss(examples, rivals, wide, within)
        )

    def _name_loss(
        self, posts: Tensor, named: Tensor, rivals: Tensor, holds: Tensor, is_story: Tensor
    ) -> Tensor:
        """Each row is in `named` twice: by its name, and by a key."""
        holds, is_story = holds.repeat(2, 1), is_story.repeat(2)
        own, unrelated = holds > 0, (holds @ holds.T @ holds) == 0
        losses = []
        for level, at, outside in (STORY, is_story, ~own), (SUBJECT, ~is_story, unrelated):
            likeness = named[level][at] @ posts[level].T
            losses.append(ranking(likeness, own[at], outside[at]))
            # A mute has no other names to be ranked against.
            losses.append(parting(likeness - self._name_bars[level], own[at], unrelated[at]) / 2)
        # A subject's posts are nearer its name than other names, the catalogue's included.
        every = torch.cat([named[SUBJECT], rivals])
        none = torch.zeros(len(rivals), holds.shape[1], dtype=torch.bool)
        right = torch.cat([own & ~is_story[:, None], none]).T
        synonyms = (right.float() @ (every @ every.T > 0.8).float()) > 0
        wrong = torch.cat([unrelated, ~none]).T & ~synonyms
        return torch.stack([*losses, ranking(posts[SUBJECT] @ every.T, right, wrong)]).sum()

    def _encode(self, *lists: Sequence[str]) -> tuple[Tensor, ...]:
        student = self._student
        firsts = student([self._thinned(self._tokens(text)) for own in lists for text in own])
        vectors = normalize(torch.stack([student.story(firsts), student.subject(firsts)]), dim=2)
        return tuple(vectors.split([len(own) for own in lists], dim=1))

    def _thinned(self, tokens: list[int]) -> list[int]:
        first, *words, last = tokens
        kept = (word for word in words if len(words) < 8 or self._chance.random() > DROPPED_TOKENS)
        return [first, *kept, last]

    def _draw_posts(self, sitting: LabelledSitting) -> tuple[list[str], Tensor]:
        """Their texts, and for each row which of them it holds."""
        prose = {post.id: _prose(post.text, post.context) for post in sitting.posts}
        rare = {id_ for row in sitting.rows if len(row.post_ids) < 9 for id_ in row.post_ids}
        read = (prose[id_] for id_ in prose if id_ in rare or self._chance.random() < READ_SHARE)
        texts = sorted(set(read) - {""})
        rows = ({prose[post_id] for post_id in row.post_ids} for row in sitting.rows)
        return texts, torch.tensor([[text in row for text in texts] for row in rows]).float()

    def _draw_subjects(self) -> list[_Subject]:
        """Popular ones tend to come first, and only the first have their samples read."""
        ordered = sorted(
            self._catalogue, key=lambda own: self._chance.random() / own[1]["popularity"]
        )
        return ordered[: SUBJECTS_A_STEP + RIVAL_NAMES]

    def _spelt(self, name: str, subject: dict[str, Any]) -> str:
        return self._chance.choice(subject["translations"]) if self._chance.random() < 0.2 else name

    def _samples(self, subject: dict[str, Any]) -> list[str]:
        cues = self._chance.choices(subject["cues"], k=SAMPLES)
        return [*map(_prose, (*self._chance.sample(subject["posts"], SAMPLES), *cues))]


@cache
def _prose(text: str, context: str | None = None) -> str:
    return clean(text, context).prose
