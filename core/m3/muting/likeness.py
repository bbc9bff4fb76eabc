"""Describes how posts relate to names, for a network to judge. It sees no word itself."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from m3.auto.reading.catalogue import load_catalogue, subject_shares
from m3.auto.reading.phrase_table import tabulate_phrases
from m3.auto.reading.phrases import reading_phrases
from m3.auto.reading.sentences import (
    LEVELS,
    SUBJECT,
    Vectors,
    against_feed,
    by_level,
    reading_meanings,
    unit,
)
from m3.auto.weights.judge import Inputs
from m3.base.corpus import Corpus
from m3.base.resources import Resources
from m3.base.text import Text

KEYWORDS = 4
FEW_POSTS = 20
"""So many say little of their feed."""
MOST_EXAMPLES = 8
"""The network has learned from no more."""


class Name(NamedTuple):
    meaning: Vectors
    shares: Vectors
    """Of the catalogue's subjects."""
    keys: NDArray[np.uint64]
    rarities: Vectors
    """Of its rarest keywords. 0 fills the places that are left."""
    traits: tuple[float, ...]


_TRAITS = "is_listed", "nearest_subject", "breadth", "keywords", "is_latin", "capitals", "examples"


def reading_names(resources: Resources, texts: Sequence[Text]) -> list[Name]:
    catalogue, names = resources.get(load_catalogue), []
    # The encoder has learned names as labels, which start with a capital.
    texts = [Text(prose[0].upper() + prose[1:], quotable) for prose, quotable in texts]
    read = zip(
        texts, reading_meanings(resources, texts), reading_phrases(resources, texts), strict=True
    )
    for (prose, _), meaning, wording in read:
        if (entry := catalogue.numbers.get(prose)) is not None:
            meaning = catalogue.vectors[:, entry]
        likeness = catalogue.vectors[SUBJECT] @ meaning[SUBJECT]
        words = np.sort(wording.phrases[wording.phrases["keywords"] == 1], order="rarity")[::-1]
        keys, rarities = (np.pad(words[own], (0, KEYWORDS))[:KEYWORDS] for own in ("key", "rarity"))
        capitals = sum(not word.islower() for word in prose.split()[1:])
        breadth = np.log1p((likeness > 0.45).sum())
        traits = (
            entry is not None,
            likeness.max(),
            breadth,
            len(words),
            prose.isascii(),
            capitals,
            0,
        )
        names.append(Name(meaning, subject_shares(likeness), keys, rarities, traits))
    return names


class Posts:
    """What is known of the posts whatever the name."""

    def __init__(self, corpus: Corpus) -> None:
        meanings, self.wordings = corpus.analyse_together(reading_meanings, reading_phrases)
        self.meanings, self.phrases = by_level(meanings), tabulate_phrases(self.wordings)
        subjects = corpus.resources.get(load_catalogue).vectors[SUBJECT]
        likeness = self.meanings[SUBJECT] @ subjects.T
        self.shares, self.topicality = subject_shares(likeness), likeness.max(axis=1)
        self.expected = unit(self.shares**2 @ subjects)
        """Where the subjects that a post is likeliest to be on lie."""
        self.relative = against_feed(self.meanings, FEW_POSTS)
        self.lengths = np.log1p([len(wording.phrases) for wording in self.wordings])
        self.is_english = np.array([wording.is_english for wording in self.wordings])


def exemplified(name: Name, posts: Posts, examples: Sequence[int]) -> Name:
    """The name, as meant by one who has these posts in mind."""
    meaning = unit(name.meaning + unit(posts.meanings[:, examples].mean(axis=1)))
    shares = unit(name.shares + unit(posts.shares[examples].mean(axis=0)))
    traits = (*name.traits[:-1], np.log1p(min(len(examples), MOST_EXAMPLES)))
    return name._replace(meaning=meaning, shares=shares, traits=traits)


def likeness_features(names: Sequence[Name], posts: Posts) -> Inputs:
    """A row for each name, and a column for each post."""
    meanings, shares, keys, rarities, traits = (np.array(own) for own in zip(*names, strict=True))
    has = posts.phrases.holders(keys.ravel()).reshape(len(names), KEYWORDS, -1)
    shared, missing = has * rarities[..., None], ~has * rarities[..., None]
    alone = {
        **{f"{name}_likeness": meanings[:, at] @ posts.meanings[at].T for at, name in LEVELS},
        "shared_words": shared.sum(axis=1) / (rarities.sum(axis=1, keepdims=True) + 0.1),
    }
    return {
        **alone,
        **_against_feed(alone, meanings, posts),
        **{f"name_{trait}": own[:, None] for trait, own in zip(_TRAITS, traits.T, strict=True)},
        "catalogue_likeness": np.sqrt(shares @ posts.shares.T),
        "expected_likeness": meanings[:, SUBJECT] @ posts.expected.T,
        "rarest_shared_word": shared.max(axis=1),
        "rarest_missing_word": missing.max(axis=1),
        "post_topicality": posts.topicality,
        "post_length": posts.lengths,
        "post_is_english": posts.is_english,
    }


def _against_feed(alone: dict[str, Vectors], meanings: Vectors, posts: Posts) -> Inputs:
    """What the other posts share with a name counts for little."""
    others = posts.meanings.shape[1] - 1 + FEW_POSTS
    return {
        **{
            f"feed_{name}": (own.sum(axis=1, keepdims=True) - own) / others
            for name, own in alone.items()
        },
        **{
            f"relative_{name}_likeness": meanings[:, at] @ posts.relative[at].T
            for at, name in LEVELS
        },
    }
