"""Teaches the encoder's upper layers which posts share a story or a subject, and their names."""

import random
from collections.abc import Iterator, Sequence
from typing import Any

import torch
from scripts.training.catalogue import read_subjects
from scripts.training.sittings import Sitting, TrueRow
from scripts.training.transformer import FROZEN, WIDTH, Transformer
from torch import Tensor
from torch.nn.functional import normalize, softplus

from m3.auto.reading.catalogue import SHARPNESS
from m3.auto.reading.sentences import FEED_SHARE
from m3.text.cleaning import clean

EPOCHS = 3
LAYER_RATE, PROJECTION_RATE = 1.7e-4, 3e-4
READ_SHARE = 0.55
"""Of the posts outside small rows, at each step. The rest would teach little more."""
SUBJECTS_A_STEP, RIVAL_NAMES = 28, 60
NAME_WEIGHT, CATALOGUE_WEIGHT = 0.5, 0.5


def sentences_of(sittings: Sequence[Sitting]) -> Iterator[str]:
    """Every sentence that teaching reads."""
    for sitting in sittings:
        yield from (clean(post.text, post.context).prose for post in sitting.posts)
        yield from (name for row in sitting.rows for name in (row.name, *row.keys))
    for name, subject in read_subjects().items():
        yield from (name, subject.get("within", name), *subject["translations"])
        yield from (clean(text).prose for text in (*subject["cues"], *subject["posts"]))


class Teacher:
    def __init__(self, model: Transformer, lower: dict[str, Tensor], seed: int = 0) -> None:
        self._model, self._lower = model, lower
        self._chance = random.Random(seed)
        self._catalogue = list(read_subjects().items())
        self._thresholds = torch.full((2,), 0.3, requires_grad=True)

    def teach(self, sittings: Sequence[Sitting], epochs: int = EPOCHS) -> None:
        model, steps = self._model, epochs * len(sittings)
        self._start_projections()
        projections = [*model.story.parameters(), *model.subject.parameters(), self._thresholds]
        groups: list[dict[str, Any]] = [
            {"params": list(model.layers[FROZEN:].parameters()), "lr": LAYER_RATE},
            {"params": projections, "lr": PROJECTION_RATE},
        ]
        optimizer = torch.optim.AdamW(groups, weight_decay=0, fused=True)
        schedule = torch.optim.lr_scheduler.LambdaLR(
            optimizer, lambda step: min((step + 1) / 20, 1 - step / steps)
        )
        for _ in range(epochs):
            for sitting in self._chance.sample(sittings, len(sittings)):
                optimizer.zero_grad()
                self._loss(sitting).backward()
                torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
                optimizer.step()
                schedule.step()

    @torch.no_grad()
    def _start_projections(self) -> None:
        """As the published vectors, less what all of them share."""
        sample = self._chance.sample(sorted(self._lower), min(len(self._lower), 1000))
        mean = self._model.upper([self._lower[sentence] for sentence in sample]).mean(0)
        for projection in self._model.story, self._model.subject:
            projection.weight.copy_(torch.eye(WIDTH))
            projection.bias.copy_(-mean)

    def _encode(self, *lists: Sequence[str]) -> list[tuple[Tensor, Tensor]]:
        """For each list, its story vectors and its subject vectors."""
        firsts = self._model.upper([self._lower[sentence] for own in lists for sentence in own])
        sizes = [len(own) for own in lists]
        story, subject = (normalize(p(firsts)) for p in (self._model.story, self._model.subject))
        return list(zip(story.split(sizes), subject.split(sizes), strict=True))

    def _loss(self, sitting: Sitting) -> Tensor:
        prose = {post.id: clean(post.text, post.context).prose for post in sitting.posts}
        rare = {
            post_id for row in sitting.rows if len(row.post_ids) < 9 for post_id in row.post_ids
        }
        read = (prose[id_] for id_ in prose if id_ in rare or self._chance.random() < READ_SHARE)
        texts = sorted(set(read) - {""})
        own = [(row, {prose[post_id] for post_id in row.post_ids}) for row in sitting.rows]
        holds = torch.tensor([[text in posts for text in texts] for _, posts in own]).float()
        is_story = torch.tensor([row.level == "story" for row in sitting.rows])
        drawn = self._draw_subjects()
        listed = [self._spelt(name, subject) for name, subject in drawn]
        areas = sorted({subject["within"] for _, subject in drawn if "within" in subject})
        samples = [
            text for _, subject in drawn[:SUBJECTS_A_STEP] for text in self._samples(subject)
        ]
        names = [row.name for row in sitting.rows] + [*map(self._any_name, sitting.rows)]
        posts, named, rivals, sampled, wide = self._encode(texts, names, listed, samples, areas)

        loss = self._pair_loss(0, posts[0], holds[is_story]) + self._pair_loss(1, posts[1], holds)
        holds, is_story = holds.repeat(2, 1), is_story.repeat(2)
        unrelated = (holds @ holds.T @ holds) == 0
        outside = torch.where(is_story[:, None], holds == 0, unrelated)
        for level, chosen in enumerate((is_story, ~is_story)):
            likeness = named[level][chosen] @ posts[level].T
            loss += NAME_WEIGHT * _ranking(likeness, holds[chosen] > 0, outside[chosen])
        # A subject's posts are nearer its name than other names, the catalogue's included.
        every = torch.cat([named[1], rivals[1]])
        right = torch.cat([holds * ~is_story[:, None], torch.zeros(len(listed), len(texts))]) > 0
        synonyms = (right.T.float() @ (every @ every.T > 0.8).float()) > 0
        wrong = torch.cat([unrelated, torch.ones(len(listed), len(texts), dtype=torch.bool)])
        loss += NAME_WEIGHT * _ranking(posts[1] @ every.T, right.T, wrong.T & ~synonyms)
        sources = torch.arange(SUBJECTS_A_STEP).repeat_interleave(len(samples) // SUBJECTS_A_STEP)
        right = sources[:, None] == torch.arange(len(listed))
        of_catalogue = _ranking(sampled[1] @ rivals[1].T, right, ~right)
        within = torch.tensor(
            [[drawn[at][1].get("within") == area for area in areas] for at in sources]
        )
        of_catalogue += _ranking(sampled[1] @ wide[1].T, within, ~within) / 3
        same = sources[:, None] == sources
        of_catalogue += (
            _ranking(
                sampled[1] @ sampled[1].T, same & ~torch.eye(len(same), dtype=torch.bool), ~same
            )
            / 2
        )
        return loss + CATALOGUE_WEIGHT * of_catalogue

    def _draw_subjects(self) -> list[tuple[str, dict[str, Any]]]:
        """Popular ones tend to come first, and only the first have their samples read."""
        ordered = sorted(
            self._catalogue, key=lambda own: self._chance.random() / own[1]["popularity"]
        )
        return ordered[: SUBJECTS_A_STEP + RIVAL_NAMES]

    def _spelt(self, name: str, subject: dict[str, Any]) -> str:
        return self._chance.choice(subject["translations"]) if self._chance.random() < 0.2 else name

    def _pair_loss(self, level: int, vectors: Tensor, holds: Tensor) -> Tensor:
        """Posts of one row are more alike than a threshold, and other posts less."""
        relative = normalize(vectors - FEED_SHARE * vectors.mean(0))
        odds = SHARPNESS * (relative @ relative.T - self._thresholds[level])
        others = ~torch.eye(len(odds), dtype=torch.bool)
        same = (holds.T @ holds > 0) & others
        rivals = odds.masked_fill(same | ~others, -1e4).logsumexp(1, keepdim=True)
        together = (softplus(softplus(rivals) - odds) * same).sum(1) / same.sum(1).clamp(min=1)
        # A small row counts nearly as much as a large one.
        weights = same.any(1) / same.sum(1).clamp(min=1).sqrt()
        return (together * weights).sum() / weights.sum().clamp(min=1) + softplus(rivals).mean() / 2

    def _any_name(self, row: TrueRow) -> str:
        return self._chance.choice(row.keys or [row.name])

    def _samples(self, subject: dict[str, Any]) -> list[str]:
        cues = self._chance.choices(subject["cues"], k=3)
        return [clean(text).prose for text in (*self._chance.sample(subject["posts"], 3), *cues)]


def _ranking(likeness: Tensor, right: Tensor, wrong: Tensor) -> Tensor:
    """In each row, every right column should come before all the wrong ones."""
    odds = SHARPNESS * likeness
    rivals = odds.masked_fill(~wrong, -1e4).logsumexp(1, keepdim=True)
    losses = (softplus(rivals - odds) * right).sum(1) / right.sum(1).clamp(min=1)
    return losses.sum() / right.any(1).sum().clamp(min=1)
