"""Two floods are two topics, though their posts differ in little but their places."""

from itertools import compress

import numpy as np

from m3.auto.grouping.linkage import average_linkage
from m3.auto.reading.lenses import unit
from m3.auto.reading.places import whereabouts
from m3.auto.reading.signals import Reading
from m3.base.method import Rows
from m3.text.happenings import TELLING_STEMS

LEAST_TELLING, LEAST_PLACED = 0.4, 0.3
"""Of a group's posts, the shares that must tell of a happening and that must name a place."""
NEARBY = 0.87
"""A city is nearer than this to its country, and a country less near to its neighbour."""
FEWEST_POSTS, LEAST_SHARE = 2, 0.15
POSTS_COMPARED = 120


def by_place(reading: Reading, rows: Rows) -> list[Rows]:
    """The group, or its parts if it tells of happenings that are far apart."""
    sample = rows[:: -(-len(rows) // POSTS_COMPARED)]
    found = [reading.profiles[row].terms for row in sample.tolist()]
    telling = sum(not TELLING_STEMS.isdisjoint(terms.weights) for terms in found)
    if len(rows) < 2 * FEWEST_POSTS or telling < LEAST_TELLING * len(sample):
        return [rows]
    places = unit(np.array([whereabouts(terms.written.values()) for terms in found]))
    is_placed = places.any(axis=1)
    if is_placed.mean() < LEAST_PLACED:
        return [rows]
    least = max(FEWEST_POSTS, LEAST_SHARE * is_placed.sum())
    placed, places = sample[is_placed], places[is_placed]
    camps = [camp for camp in average_linkage(places, NEARBY) if len(camp) >= least]
    if len(camps) < 2 or _share_a_name(reading, [placed[camp] for camp in camps]):
        return [rows]
    detail = reading.signals.detail
    meaning = detail[rows] @ unit(np.array([detail[placed[c]].mean(axis=0) for c in camps])).T
    own = unit(np.array([whereabouts(reading.profiles[r].terms.written.values()) for r in rows]))
    nearest = (meaning + own @ np.array([places[c].mean(axis=0) for c in camps]).T).argmax(axis=1)
    return [rows[nearest == camp] for camp in np.unique(nearest)]


def _share_a_name(reading: Reading, camps: list[Rows]) -> bool:
    """One hurricane may strike two coasts."""

    def usual_names(camp: Rows) -> set[str]:
        names, uses = np.unique(
            [name for row in camp for name in reading.profiles[row].terms.names], return_counts=True
        )
        return set(compress(names, 2 * uses > len(camp)))

    return bool(set.intersection(*map(usual_names, camps)))
