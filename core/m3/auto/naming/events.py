"""Names a happening as a newspaper does, by its place and its kind: "Guatemala earthquake".

Witnesses seldom write the two together, and often not in English.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from m3.auto.naming.capitals import spell
from m3.auto.naming.digest import Digest
from m3.auto.naming.phrases import MOST_WORDS, Key
from m3.auto.naming.wordings import is_whole
from m3.auto.reading.lenses import unit
from m3.auto.reading.places import whereabouts
from m3.text.happenings import KINDS, TELLING_STEMS, share_telling
from m3.text.languages import FOREIGN
from m3.text.lexicon import usage
from m3.text.stopwords import MONTHS
from m3.text.words import words

PLACES_TRIED, KINDS_TRIED = 3, 2
LEAST_KIND_SHARE, LEAST_PLACE_SHARE = 0.1, 0.05
LONGEST_PLACE = 3
NEAR = 0.6

_WITHIN_PLACES = frozenset(["of", "de", "del", "da", "do"])


class Place(NamedTuple):
    key: Key
    name: str
    share: float
    is_known: bool


class Event(NamedTuple):
    name: str = ""
    place: Key = ()
    kind_share: float = 0.0
    """Of the posts, those that tell of its kind."""
    share_there: float = 0.0
    """The same, of the posts that name its place."""
    place_share: float = 0.0
    place_lead: float = 0.0
    """Its place's share against that of the commonest place."""
    is_known_place: bool = False


def events(digest: Digest) -> Iterator[Event]:
    kinds = _kinds(digest)
    places = _places(digest) if kinds else []
    for place in (place for place in places if _is_the_scene(digest, place)):
        there = [stems for stems in digest.stems if place.key[-1] in stems]
        lead = place.share / max(other.share for other in places)
        for kind, share in kinds.items():
            name, share_there = f"{place.name} {kind}", share_telling(kind, there)
            if len(name.split()) <= MOST_WORDS and share_there >= share / 3:
                yield Event(name, place.key, share, share_there, place.share, lead, place.is_known)


def _is_the_scene(digest: Digest, place: Place) -> bool:
    """Seven earthquakes in seven countries are not named after one of them."""
    scene = unit(whereabouts(words(place.name)))
    each = unit(np.array([whereabouts(written) for written in digest.words]))
    return not scene.any() or 2 * (each @ scene > NEAR).sum() >= each.any(axis=1).sum()


def _kinds(digest: Digest) -> dict[str, float]:
    told = [TELLING_STEMS.intersection(stems) for stems in digest.stems]
    if sum(map(bool, told)) < LEAST_KIND_SHARE * digest.size:
        return {}
    shares = {kind: share_telling(kind, told) for kind in KINDS}
    best = sorted(shares, key=lambda kind: -shares[kind] * len(KINDS[kind]))[:KINDS_TRIED]
    least = max(LEAST_KIND_SHARE, max(shares.values()) / 3, min(1.5 / digest.size, 1 / 3))
    return {kind: shares[kind] for kind in best if shares[kind] >= least}


def _places(digest: Digest) -> list[Place]:
    """Names that are known as places, or that follow "in" or "at"."""
    found: list[Place] = []
    for key, uses in sorted(digest.phrases.items(), key=lambda p: -len(p[1]) * len(p[0]) ** 0.5):
        if len(found) == PLACES_TRIED or len(uses) < LEAST_PLACE_SHARE * digest.size:
            break
        is_fresh = all(set(place.key).isdisjoint(key) for place in found)
        if is_fresh and _may_be_place(digest, key) and (not uses[1:] or is_whole(uses)):
            name = spell(uses, digest.store)
            parts = [part for part in name.split() if part not in _WITHIN_PLACES]
            known = [bool(whereabouts(words(part)).any()) for part in parts]
            is_known = any(known) if len(uses) > 1 else all(known) and digest.foreign < FOREIGN
            is_said_as_place = name.lower() not in MONTHS and any(use.follows_in for use in uses)
            is_proper = not any(map(str.islower, parts)) and usage(words(name)[-1]).adjective < 0.5
            if is_proper and (is_known or is_said_as_place):
                found.append(Place(key, name, len(uses) / digest.size, is_known))
    return found


def _may_be_place(digest: Digest, key: Key) -> bool:
    is_name = key[-1] in digest.names and len("".join(key)) > 2 and not key[0][0].isdigit()
    is_latin = all(map(str.isascii, key))  # It is to stand before an English word.
    return is_name and is_latin and len(key) <= LONGEST_PLACE and TELLING_STEMS.isdisjoint(key)
