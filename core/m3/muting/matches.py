"""Decides which posts are on a subject. Each post is judged alone, so no other post sways it."""

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from m3.auto.reading.signals import Profile
from m3.auto.reading.subjects import load_catalogue
from m3.auto.weights import FOLDER
from m3.base.corpus import Progress, reporting, unreported
from m3.base.model import Match, Post, Subject
from m3.base.network import Network
from m3.base.resources import Resources
from m3.muting.clues import Description, Posts, clues, describe
from m3.text.cleaning import Text, clean
from m3.text.languages import is_unspaced
from m3.text.stems import stem
from m3.text.timeline import read_post
from m3.text.words import fold, words

MATCHING_FILE = FOLDER / "matching.npz"
LEAST_ODDS = 0.3


def matches(
    resources: Resources,
    subjects: Sequence[Subject],
    posts: Sequence[Post],
    network: Network | None = None,
    progress: Progress = unreported,
) -> Iterator[Match]:
    texts = [read_post(post)[0] for post in reporting(progress, "Cleaning", posts)]
    worded = [place for place, text in enumerate(texts) if text.prose]
    known = Posts(resources, [texts[place] for place in worded]) if worded and subjects else None
    spellings = resources.analyse(_stemmed, texts)
    for done, subject in enumerate(subjects):
        progress("Matching", done, len(subjects))
        reasons = {}
        if known and (name := clean(subject.name)).prose:
            described = describe(resources, name, [*subject.hints, subject.name])
            found = clues(resources, described, known)
            for row in np.flatnonzero((network or _load_network()).log_odds(found) > LEAST_ODDS):
                reasons[worded[row]] = _reason(described, known.profiles[row])
        for spelling in filter(None, map(str.strip, [*subject.hints, subject.name])):
            reasons |= dict.fromkeys(_mentions(spelling, posts, spellings), spelling)
        for place, reason in sorted(reasons.items()):
            yield Match(posts[place].id, subject.id, reason or subject.name)


def _mentions(name: str, posts: Sequence[Post], spellings: Sequence[str]) -> Iterator[int]:
    """A post that has the name itself always matches, in any inflection or as a hashtag."""
    found = words(clean(name).prose)
    is_plain = found and not is_unspaced(found[0]) and not name.endswith(("+", "#"))
    if is_plain and not name.startswith("@"):
        phrase, joined = _spaced(found), _spaced(["".join(found)])
        return (at for at, text in enumerate(spellings) if phrase in text or joined in text)
    # Emoji, "C++", handles and scripts without spaces have no words to compare.
    written = (fold(f"{post.text} {post.context or ''}") for post in posts)
    return (at for at, text in enumerate(written) if fold(name) in text)


def _stemmed(resources: Resources, texts: Sequence[Text]) -> list[str]:
    return [_spaced(words(text.prose)) for text in texts]


def _spaced(found: Sequence[str]) -> str:
    return f" {' '.join(map(stem, found))} "


def _reason(subject: Description, post: Profile) -> str:
    """The post's word that belongs most to the subject."""
    catalogue, field = load_catalogue(), subject.account.field

    def belonging(key: str) -> float:
        is_shared = key in subject.account.terms.weights
        return float(catalogue.place_of_words([key]) @ field) + 0.2 * is_shared

    return post.terms.written.get(max(post.terms.weights, key=belonging, default=""), "")


@cache
def _load_network() -> Network:
    return Network.load(MATCHING_FILE)
