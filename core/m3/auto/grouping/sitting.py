"""A feed small enough for every pair of its posts to be judged, as dense arrays."""

import numpy as np

from m3.auto.reading.catalogue import load_catalogue
from m3.auto.reading.feed import Feed
from m3.auto.reading.sentences import SUBJECT, Vectors

LONGEST_LABELLED = 200


class Sitting:
    def __init__(self, feed: Feed) -> None:
        self.feed, self.size, self.resources = feed, len(feed), feed.corpus.resources
        self.scale = np.log(min(self.size, LONGEST_LABELLED))
        self.relative = feed.relative
        subjects = self.resources.get(load_catalogue).vectors[SUBJECT]
        self.to_catalogue: Vectors = feed.meanings[SUBJECT] @ subjects.T
        self.topicality: Vectors = self.to_catalogue.max(axis=1)
        self.lengths = np.log1p([len(own.phrases) for own in feed.wordings], dtype=np.float32)
        self.same_author = (feed.authors[:, None] == feed.authors).astype(np.float32)
        self.ties: Vectors = np.sign((feed.ties @ feed.ties.T).toarray())
        np.fill_diagonal(self.ties, 0)
        self.shared = np.flatnonzero(feed.phrases.posts > 1)
        """The phrases that two posts or more have."""
        self.phrase_order: Vectors = feed.phrases.uses[:, self.shared].astype(np.float32).toarray()
        self.has = np.sign(self.phrase_order)
