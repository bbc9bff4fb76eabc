"""Gives each row its typical post, its background article and its kind."""

from collections.abc import Sequence

from m3.auto.naming.articles import article_of
from m3.auto.naming.proposals import Groups
from m3.auto.naming.quoting import typical_rows
from m3.auto.reading.catalogue import load_catalogue
from m3.auto.reading.feed import Feed
from m3.auto.reading.sentences import unit
from m3.base.method import Group, Label, Portrait


def portray(feed: Feed, rows: Sequence[tuple[Group, Label]]) -> list[Portrait]:
    named, resources = Groups(feed, [group for group, _ in rows]), feed.corpus.resources
    centres, typical = unit(named.means), typical_rows(named, [label for _, label in rows])
    subjects, portraits = resources.get(load_catalogue).numbers, []
    for number, (group, label) in enumerate(rows):
        feed.corpus.progress("Finding articles", number, len(rows))
        article = article_of(resources, label, centres[:, number])
        # A few posts on chess are as close as a story's, but chess is a lasting interest.
        is_story = group.is_story and label.text not in subjects
        portraits.append(Portrait(typical[number], article, is_story))
    return portraits
