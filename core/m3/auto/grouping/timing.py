"""How near in time a sitting's posts are. A thread or a story comes in a burst."""

import numpy as np

from m3.auto.grouping.sitting import Sitting
from m3.auto.reading.sentences import STORY, Vectors

NEAR, ADJACENT = 12, 2
"""Places apart, in order of time."""
DAY = 86_400


def timing_features(sitting: Sitting) -> dict[str, Vectors]:
    """Square matrices. Two posts that are far apart get 0, as do those without a time."""
    times, relative = sitting.feed.times, sitting.relative[STORY]
    seconds = np.abs(times[:, None] - times).astype(np.float32)
    is_timed = np.isfinite(seconds) & ~np.eye(sitting.size, dtype=bool)
    places = np.sort(times).searchsorted(times).astype(np.float32)
    apart = np.abs(places[:, None] - places)
    nearness = is_timed * np.log(NEAR / (1 + apart)).clip(0)
    # One person's archive stays on a matter for some posts. A public timeline does not.
    is_adjacent = is_timed & (apart <= ADJACENT)
    burstiness = np.vdot(is_adjacent @ relative, relative) / np.float32(is_adjacent.sum() + 1)
    soon = nearness * np.fmax(np.log(DAY / (1 + seconds)), 0)
    return {
        "time_nearness": nearness,
        "time_nearness_in_bursts": nearness * burstiness,
        "time_nearness_of_one_author": soon * sitting.same_author,
    }
