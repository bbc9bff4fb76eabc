"""Answers the benchmark's sittings, each with weights that learned nothing from its feed.

python -m scripts.benchmarks.held_out SITTINGS FEEDS [--scrolled | --hashtag | --muting] > answers

The benchmark's scorer reads the answers. Steadiness and muting are reported on standard error.
Run scripts.train first. With --sound, sittings whose key is misnumbered are left out.
"""

import argparse
import json
import sys
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from itertools import pairwise
from pathlib import Path
from statistics import fmean

from scripts.training.folds import resources_of
from scripts.training.sittings import FOLDS, LabelledSitting, read_sittings

from m3 import Organizer, Overview, Post, PreviousTopic, Subject, Topic

SCROLL = 20


def as_previous(topics: Sequence[Topic]) -> list[PreviousTopic]:
    return [PreviousTopic(t.id, t.label, t.post_ids, as_previous(t.subtopics)) for t in topics]


def scrolled(organizer: Organizer, posts: Sequence[Post]) -> Iterator[Overview]:
    answer = Overview([], [])
    for end in range(SCROLL, len(posts) + SCROLL, SCROLL):
        yield (answer := organizer.organize(posts[:end], previous=as_previous(answer.topics)))


def kept_rows(answers: Sequence[Overview]) -> list[bool]:
    """For each row of each answer, whether the next answer has its id and its label."""
    steps = [{(r.id, r.label) for t in own.topics for r in (t, *t.subtopics)} for own in answers]
    return [row in later for earlier, later in pairwise(steps) for row in earlier]


def muted(organizer: Organizer, sitting: LabelledSitting) -> Iterator[tuple[float, float]]:
    """For each row, muted by its name: the shares caught of its posts, and of unrelated posts."""
    rows = [row for row in sitting.rows if row.level != "loose"]
    found = organizer.match(
        [Subject(str(n), row.name) for n, row in enumerate(rows)], sitting.posts
    )
    for number, row in enumerate(rows):
        own, caught = set(row.post_ids), {m.post_id for m in found if m.subject_id == str(number)}
        related = {
            id_ for other in rows if not own.isdisjoint(other.post_ids) for id_ in other.post_ids
        }
        yield (
            len(caught & own) / len(own),
            len(caught - related) / (len(sitting.posts) - len(related)),
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sittings", type=Path)
    parser.add_argument("feeds", type=Path)
    for option in "--scrolled", "--hashtag", "--muting", "--without-wikipedia", "--sound":
        parser.add_argument(option, action="store_true")
    asked = parser.parse_args()
    sittings = [own for own in read_sittings(asked.feeds, asked.sittings) if own.in_benchmark]
    sittings = [own for own in sittings if own.is_sound or not asked.sound]
    with_wikipedia = not asked.without_wikipedia
    unseen_by = [
        Organizer(resources_of(fold, with_wikipedia=with_wikipedia)) for fold in range(FOLDS)
    ]
    if asked.muting:
        shares = [share for own in sittings for share in muted(unseen_by[own.fold], own)]
        caught, wrong = map(fmean, zip(*shares, strict=True))
        print(f"Caught {caught:.3f}, wrong {wrong:.4f}", file=sys.stderr)
        return
    kept = []
    for sitting in sittings:
        organizer, posts = unseen_by[sitting.fold], sitting.posts
        if asked.hashtag:
            posts = [replace(post, text=f"{post.text} #DailyDigest") for post in posts]
        answers = [*scrolled(organizer, posts)] if asked.scrolled else [organizer.organize(posts)]
        kept += kept_rows(answers)
        print(json.dumps(asdict(answers[-1])))
    if kept:
        print(f"Rows that keep id and label: {fmean(kept):.3f}", file=sys.stderr)


if __name__ == "__main__":
    main()
