"""Describes how posts relate to names, for a network to judge. It sees no word itself."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from m3.auto.reading.catalogue import SHARPNESS, load_catalogue, subject_shares
from m3.auto.reading.phrase_table import tabulate_phrases
from m3.auto.reading.phrases import hash_order, reading_phrases
from m3.auto.reading.records import read_records
from m3.auto.reading.sentences import (
    LEVELS,
    SUBJECT,
    Vectors,
    against_feed,
    reading_meanings,
    unit,
)
from m3.auto.weights.judge import Inputs
from m3.base.corpus import Corpus
from m3.base.network import logistic
from m3.base.resources import Resources
from m3.base.text import Text
from m3.muting.company import company_by_meaning, company_by_phrases

KEYWORDS = 4
FEW_POSTS = 20
"""So many say little of their feed."""
LARGEST_PART = 300
PLAINLY = 0.42
"""A post so like a name is on it as often as not."""
MOST_EXAMPLES = 8
"""The network has learned from no more."""
SAME_SUBJECT = 0.82
"""So like "Sports" are "sport" and "deportes", but not "Sports injuries"."""


class Name(NamedTuple):
    meaning: Vectors
    shares: Vectors
    """Of the catalogue's subjects."""
    covered: Vectors
    """1 for those that lie within it, as tennis does in "Sports"."""
    keys: NDArray[np.uint64]
    rarities: Vectors
    """Of its rarest keywords. 0 fills the places that are left."""
    examples: int = 0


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
        covered = (likeness >= max(likeness.max(), SAME_SUBJECT)) @ catalogue.covers
        names.append(Name(meaning, subject_shares(likeness), covered, keys, rarities))
    return names


class Posts:
    """What is known of the posts whatever the name."""

    def __init__(self, corpus: Corpus) -> None:
        self.meanings, self.wordings = read_records(corpus)
        self.phrases = tabulate_phrases(self.wordings)
        subjects = corpus.resources.get(load_catalogue).vectors[SUBJECT]
        likeness = self.meanings[SUBJECT] @ subjects.T
        self.shares, self.topicality = subject_shares(likeness), likeness.max(axis=1)
        self.chances = self.shares**2
        self.expected = unit(self.chances @ subjects)
        """Where the subjects that a post is likeliest to be on lie."""
        self.relative = against_feed(self.meanings, FEW_POSTS)
        parts = np.array_split(hash_order(corpus.texts), -(-len(corpus) // LARGEST_PART))
        self.companies = {"phrase": company_by_phrases(self.phrases)} | {
            name: company_by_meaning(self.relative[at], parts) for at, name in LEVELS
        }


def exemplified(name: Name, posts: Posts, examples: Sequence[int]) -> Name:
    """The name, as meant by one who has these posts in mind."""
    meaning = unit(name.meaning + unit(posts.meanings[:, examples].mean(axis=1)))
    shares = unit(name.shares + unit(posts.shares[examples].mean(axis=0)))
    return name._replace(meaning=meaning, shares=shares, examples=min(len(examples), MOST_EXAMPLES))


def likeness_features(names: Sequence[Name], posts: Posts) -> Inputs:
    """A row for each name, and a column for each post."""
    meanings, shares, covered, keys, rarities, examples = map(np.array, zip(*names, strict=True))
    has = posts.phrases.holders(keys.ravel()).reshape(len(names), KEYWORDS, -1)
    shared, missing = has * rarities[..., None], ~has * rarities[..., None]
    alone = {
        **{f"{name}_likeness": meanings[:, at] @ posts.meanings[at].T for at, name in LEVELS},
        "shared_words": shared.sum(axis=1) / (rarities.sum(axis=1, keepdims=True) + 0.1),
    }
    return {
        **alone,
        **_against_feed(alone, meanings, posts),
        "examples": np.log1p(examples)[:, None],
        "catalogue_likeness": np.sqrt(shares @ posts.shares.T),
        "on_covered_subject": covered @ posts.chances.T,
        "expected_likeness": meanings[:, SUBJECT] @ posts.expected.T,
        "behind_nearest_subject": np.maximum(posts.topicality - alone["subject_likeness"], 0),
        "rarest_shared_word": shared.max(axis=1),
        "rarest_missing_word": missing.max(axis=1),
    }


def _against_feed(alone: dict[str, Vectors], meanings: Vectors, posts: Posts) -> Inputs:
    """What the other posts share with a name counts for little."""
    others = posts.meanings.shape[1] - 1 + FEW_POSTS
    relative = {name: meanings[:, at] @ posts.relative[at].T for at, name in LEVELS}
    rough = (relative["story"] + relative["subject"]) / 2 + alone["shared_words"] / 4
    return {
        **{f"feed_{name}": _of_others(own) / others for name, own in alone.items()},
        **{f"relative_{name}_likeness": own for name, own in relative.items()},
        **_beside_plain_cases(rough.astype(np.float32), posts, others),
    }


def _beside_plain_cases(rough: Vectors, posts: Posts, others: int) -> Inputs:
    """The posts that are plainly on a name show how this feed speaks of it."""
    plain = logistic(SHARPNESS * (rough - PLAINLY))
    count = _of_others(plain)
    inputs = {"plain_cases": np.log1p(count), "plain_share": count / others}
    for at, name in LEVELS:
        likeness = (plain @ posts.relative[at]) @ posts.relative[at].T - plain
        inputs[f"{name}_likeness_to_plain_cases"] = likeness / (count + 0.5)
    for kind, company in posts.companies.items():
        inputs |= {
            f"{kind}_company": np.log1p(company.sizes),
            f"{kind}_company_likeness": company.mean(rough),
            f"{kind}_company_is_plain": company.mean(plain),
        }
    return inputs


def _of_others(values: Vectors) -> Vectors:
    return np.asarray(values.sum(axis=1, keepdims=True) - values)
