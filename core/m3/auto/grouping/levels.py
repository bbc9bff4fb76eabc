"""Finds a feed's subjects, and the stories within them."""

import numpy as np

from m3.auto.grouping.adjusting import broader, exactly, finer
from m3.auto.grouping.dividing import Divider
from m3.auto.grouping.selection import Selection, nest
from m3.auto.reading.feed import Feed
from m3.base.method import Group, Wishes


def find_groups(feed: Feed, wishes: Wishes) -> list[Group]:
    worded = np.flatnonzero([bool(text.prose) for text in feed.corpus.texts])
    # A topic without subtopics may have been either, and is favoured as a subject.
    stories = [part.rows for top in wishes.previous for part in top.parts]
    earlier = Selection(stories, [top.rows for top in wishes.previous])
    groups = nest(*Divider(feed, earlier).select(worded), len(feed)) if len(worded) else []
    if wishes.topic_count:
        return exactly(wishes.topic_count, feed, groups)
    if wishes.detail == "broader":
        return broader(feed, groups)
    return finer(groups) if wishes.detail == "finer" else groups
