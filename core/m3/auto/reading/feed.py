"""All that is known of a request's posts, as arrays with a row for each distinct post."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from m3.auto.reading.boilerplate import without_boilerplate
from m3.auto.reading.phrase_table import PhraseTable, tabulate_phrases
from m3.auto.reading.phrases import Wording
from m3.auto.reading.records import read_records
from m3.auto.reading.sentences import Vectors, against_feed
from m3.base.corpus import Corpus
from m3.base.method import Rows
from m3.base.model import Post
from m3.text.addresses import addresses_of, page_of
from m3.text.posting_times import posting_time

MOST_TIED, FEW_POSTS = 0.2, 4
"""A link or a conversation with more of the feed than this, and more than a few, tells nothing."""


@dataclass(frozen=True)
class Feed:
    corpus: Corpus
    meanings: Vectors
    """By level, then by post."""
    wordings: Sequence[Wording]
    posts: Sequence[Post]
    """For each text, the post that stands for its copies."""
    copies: NDArray[np.intp]
    """How many posts say each text."""
    authors: NDArray[np.intp]
    """A number for each author. A post without one has a number of its own."""
    times: NDArray[np.float64]
    """When each was posted, in seconds, or NaN."""
    ties: sparse.csr_array
    """A column for each link and each conversation."""

    def __len__(self) -> int:
        return len(self.wordings)

    def part(self, rows: Rows) -> "Feed":
        wordings = [self.wordings[row] for row in rows.tolist()]
        posts = [self.posts[row] for row in rows.tolist()]
        corpus = self.corpus.reworded([self.corpus.texts[row] for row in rows.tolist()])
        own = self.copies[rows], self.authors[rows], self.times[rows], self.ties[rows]
        return Feed(corpus, self.meanings[:, rows], wordings, posts, *own)

    @cached_property
    def relative(self) -> Vectors:
        return against_feed(self.meanings)

    @cached_property
    def phrases(self) -> PhraseTable:
        return tabulate_phrases(self.wordings)


def read_feed(corpus: Corpus) -> Feed:
    copies = corpus.posts or [[Post("", text.prose)] for text in corpus.texts]
    posts = [own[0] for own in copies]
    corpus = corpus.reworded(without_boilerplate(corpus.texts, posts))
    meanings, wordings = read_records(corpus)
    authors = _numbered(post.author or row for row, post in enumerate(posts))
    counts = np.array([len(own) for own in copies])
    times = np.fmin.reduceat(
        [posting_time(p.id) for own in copies for p in own], counts.cumsum() - counts
    )
    return Feed(corpus, meanings, wordings, posts, counts, authors, times, _ties(copies, authors))


def _numbered(things: Iterable[Hashable]) -> NDArray[np.intp]:
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(thing, len(numbers)) for thing in things], np.intp)


def _ties(copies: Sequence[Sequence[Post]], authors: NDArray[np.intp]) -> sparse.csr_array:
    answered = {post.reply_to for own in copies for post in own if post.reply_to}
    sharing, talking = defaultdict(set), defaultdict(set)
    for row, own in enumerate(copies):
        for page in map(page_of, addresses_of(own[0])):
            sharing[page].add(row)
        for post_id in answered.intersection(at for p in own for at in (p.id, p.reply_to)):
            talking[post_id].add(row)
    most = max(MOST_TIED * len(copies), FEW_POSTS)
    # A link that one author puts under post after post is a signature.
    shared = (
        rows
        for page, rows in sharing.items()
        if "/" in page and len(rows) <= max(FEW_POSTS, 2 * len({authors[row] for row in rows}))
    )
    ties = [rows for rows in (*shared, *talking.values()) if 1 < len(rows) <= most]
    cells = [row for rows in ties for row in rows], [n for n, own in enumerate(ties) for _ in own]
    ones = np.ones(len(cells[0]), np.float32)
    return sparse.csr_array((ones, cells), shape=(len(copies), len(ties)))
