"""The everyday subjects that could name a group: posts on neurons seldom say "Neuroscience"."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from m3.auto.naming.phrases import Key, key_of
from m3.auto.reading.sentences import Vectors
from m3.auto.reading.signals import Profile
from m3.auto.reading.subjects import load_catalogue

OFFERED_SUBJECTS, OFFERED_AREAS = 3, 2
LEAST_SHARE = 0.07
MOST_FOR_ONE_SISTER = 0.62
POSSIBLE = 0.1
ROUNDS, COMPANY = 3, 12.0


class Vote(NamedTuple):
    """How a group's posts stand to a subject, or to an area of sister subjects."""

    name: str = ""
    article: str | None = None
    share: float = 0.0
    """Their mean chance of being on it."""
    support: float = 0.0
    """The share of them that may be on it."""
    lead: float = 0.0
    """Its share against that of the best subject."""
    own_share: float = 0.0
    """Without its sisters."""
    is_area: bool = False


def votes(profiles: Sequence[Profile]) -> dict[Key, Vote]:
    """The likeliest subjects, then the likeliest areas."""
    entries, (areas, in_area) = load_catalogue().entries, _areas()
    chances = chances_of(profiles)
    # A post that could be on Rallying or Formula One is on the one that its company is on.
    alone, on_none = chances, 1 - chances.sum(axis=1, keepdims=True)
    for _ in range(ROUNDS):
        others = (chances.sum(axis=0) - chances) / max(len(profiles) - 1, 1)
        weighed = alone * (1 + COMPANY * others)
        chances = weighed / (weighed.sum(axis=1, keepdims=True) + on_none)
    best = max(float(chances.mean(axis=0).max()), 1e-6)
    found: dict[Key, Vote] = {}
    for names, own, count in (
        ([entry.name for entry in entries], chances, OFFERED_SUBJECTS),
        (areas, chances @ in_area, OFFERED_AREAS),
    ):
        shares, is_area = own.mean(axis=0), names is areas
        for number in np.argsort(-shares, kind="stable")[:count]:
            name, share = names[number], float(shares[number])
            largest_part = (chances.mean(axis=0) * in_area[:, number]).max() if is_area else 0
            # "Motorsport" is too broad for posts that are mostly on Formula One.
            is_needed = largest_part < MOST_FOR_ONE_SISTER * share
            if share >= LEAST_SHARE and is_needed and (key := key_of(name)):
                own_share = found.get(key, Vote()).share if is_area else share
                support = float((own[:, number] > POSSIBLE).mean())
                article = _articles().get(name, name)
                found[key] = Vote(name, article, share, support, share / best, own_share, is_area)
    return found


def chances_of(profiles: Sequence[Profile]) -> Vectors:
    """One row a post, one column a subject."""
    chances = np.zeros((len(profiles), len(load_catalogue().entries)), np.float32)
    for row, profile in zip(chances, profiles, strict=True):
        row[list(profile.subjects)] = list(profile.subjects.values())
    return chances


def is_split_subject(parts: Sequence[str]) -> bool:
    """Whether the words are pieces of a subject's name, as "Blue Sky" is of Bluesky."""
    return len(parts) > 1 and key_of("".join(parts)) in _by_name()


def subjects_called(names: Sequence[str]) -> set[int]:
    """A subject goes by its name, its article's and its area's: "politics" takes in US politics."""
    return {number for name in names for number in _by_name().get(key_of(name), ())}


@cache
def _by_name() -> dict[Key, list[int]]:
    numbers = defaultdict(list)
    for number, entry in enumerate(load_catalogue().entries):
        area = key_of(entry.within or "")
        for key in filter(None, {key_of(entry.name), key_of(entry.article or ""), area, area[-1:]}):
            numbers[key].append(number)
    return dict(numbers)


@cache
def _articles() -> dict[str, str | None]:
    return {entry.name: entry.article for entry in load_catalogue().entries}


@cache
def _areas() -> tuple[list[str], Vectors]:
    """Their names, and a column for each that marks its subjects."""
    within = np.array([entry.within or "" for entry in load_catalogue().entries])
    names = np.unique(within[within != ""])
    return names.tolist(), (within[:, None] == names).astype(np.float32)
