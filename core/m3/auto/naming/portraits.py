"""Finds each row's typical post, and its background article."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

import numpy as np

from m3.auto.naming.proposals import Groups, title_of
from m3.auto.reading.catalogue import load_catalogue
from m3.auto.reading.feed import Feed
from m3.auto.reading.sentences import STORY, SUBJECT, Vectors, encode_names, unit
from m3.base.method import Group, Label, Portrait
from m3.base.resources import Resources
from m3.text.headlines import clarity, headline
from m3.text.words import words

TELLING_PHRASES = 14
"""A post with fewer seldom says what happened."""
QUOTES_TRIED, CLARITY_WEIGHT = 4, 0.2
"""Among the posts nearest the centre, one that makes a clear headline is favoured."""
OPENING_CHARACTERS = 120
LEAST_CONFIDENCE = 0.48
"""In the label. A doubtful one is seldom true of enough posts for its article to be."""
LEAST_IF_LISTED, LEAST_LIKENESS, LEAST_IF_AMBIGUOUS = 0.25, 0.5, 0.6
"""Of an article's opening to the posts. Below it, the title is a namesake."""


def portray(feed: Feed, rows: Sequence[tuple[Group, Label]]) -> list[Portrait]:
    centres = unit(Groups(feed, [group for group, _ in rows]).means)
    subjects, portraits = feed.corpus.resources.get(load_catalogue).numbers, []
    for number, (group, label) in enumerate(rows):
        feed.corpus.progress("Finding articles", number, len(rows))
        article = _article(feed.corpus.resources, label, centres[:, number])
        # A few posts on chess are as close as a story's, but chess is a lasting interest.
        is_story = group.is_story and label.text not in subjects
        portraits.append(
            Portrait(_typical(feed, group, label, centres[:, number]), article, is_story)
        )
    return portraits


def _typical(feed: Feed, group: Group, label: Label, centre: Vectors) -> int:
    level = STORY if group.is_story else SUBJECT
    aim = centre[level] if label.meaning is None else (centre[level] + label.meaning) / 2
    lengths = np.array([len(feed.wordings[row].phrases) for row in group.rows.tolist()])
    merit = feed.meanings[level, group.rows] @ aim + 0.25 * np.minimum(lengths / TELLING_PHRASES, 1)
    nearest = np.argsort(-merit, kind="stable")[: QUOTES_TRIED if feed.corpus.posts else 1]
    if len(nearest) > 1:
        quotes = (headline(feed.corpus.posts[row][0], label.text) for row in group.rows[nearest])
        merit[nearest] += [CLARITY_WEIGHT * clarity(quote, label.text) for quote in quotes]
    return int(group.rows[nearest[merit[nearest].argmax()]])


def _article(resources: Resources, label: Label, centre: Vectors) -> int | None:
    if resources.wikipedia is None or label.confidence < LEAST_CONFIDENCE:
        return None
    store, catalogue = resources.wikipedia.store, resources.get(load_catalogue)
    place = catalogue.numbers.get(label.text)
    wanted = None if place is None else catalogue.entries[place].article
    concepts = [store.find(wanted)] if wanted else dict.fromkeys(_namesakes(resources, label))
    if not (found := [c for c in concepts if c is not None and store.has_article(c)]):
        return None
    openings = encode_names(resources, [store.lead(c)[:OPENING_CHARACTERS] for c in found])
    likeness = np.einsum("lcd,ld->c", openings, centre) / 2
    title = store.title(best := found[likeness.argmax()])
    # One word may mean many things. A qualifier or a redirect shows that a name does.
    is_one_of_several = " " not in title or title.endswith(")") or wanted is not None
    least = LEAST_IF_AMBIGUOUS if is_one_of_several else LEAST_LIKENESS
    return best if likeness.max() >= (LEAST_IF_LISTED if title == wanted else least) else None


def _namesakes(resources: Resources, label: Label) -> Iterator[int | None]:
    """What the label could stand for, or a full name in it: "Iran" is too wide for "Iran talks"."""
    assert resources.wikipedia
    name = " ".join(takewhile(lambda word: not word.islower(), label.text.split()))
    yield from (label.concept, resources.wikipedia.store.find(label.text))
    if " " in name:
        yield resources.wikipedia.store.find(name)
    yield from (c for c in label.found if words(title_of(resources, c)) == words(label.text))
