"""Picks the post whose words best tell a reader what its row is about."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
import regex
from numpy.typing import ArrayLike

from m3.auto.naming.proposals import Groups
from m3.auto.reading.sentences import LEVELS, unit
from m3.auto.weights.judge import Inputs, judge
from m3.base.method import Label, Rows
from m3.base.model import Post
from m3.base.progress import reporting
from m3.text.headlines import headline, named_share, refers_back

QUOTES_TRIED = 6
TELLING_PHRASES = 14
"""A post with fewer seldom says what happened."""

_DIGIT = regex.compile(r"\d")
_PERSONAL = regex.compile(r"(?i)\b(?:i|my|me|you|your)\b|[我你私僕俺]")
_TAG = regex.compile(r"[#＃@]\w+")


def typical_rows(named: Groups, labels: Sequence[Label]) -> list[int]:
    """For each group, the row of the post to quote."""
    feed, tried = named.feed, []
    fullness = np.minimum(np.diff(feed.phrases.uses.indptr) / TELLING_PHRASES, 1)
    for number, (group, label) in enumerate(zip(named.groups, labels, strict=True)):
        aim = unit(named.means[:, number]) + (0 if label.meaning is None else label.meaning)
        merit = np.einsum("lpd,ld->p", feed.meanings[:, group.rows], aim)
        merit += fullness[group.rows]
        tried.append(group.rows[np.argsort(-merit, kind="stable")[:QUOTES_TRIED]])
    chances = judge(feed.corpus.resources, "quotes")(quote_features(named, labels, tried))[:, 0]
    spans = pairwise(np.cumsum([0, *map(len, tried)]))
    return [int(own[chances[slice(*at)].argmax()]) for own, at in zip(tried, spans, strict=True)]


def quote_features(named: Groups, labels: Sequence[Label], tried: Sequence[Rows]) -> Inputs:
    """For the posts that are tried for each group, in one list."""
    feed, rows = named.feed, np.concatenate(tried)
    group_of = np.repeat(np.arange(len(tried)), [len(own) for own in tried])
    sizes, centres = named.sizes[group_of], unit(named.means)
    senses = np.array(
        [
            unit(centres[:, number].sum(axis=0)) if label.meaning is None else label.meaning
            for number, label in enumerate(labels)
        ]
    )
    users, phrases = feed.phrases.uses[rows].nonzero()
    others = named.phrase_counts[group_of[users], phrases] - 1 if len(users) else 0
    shared = np.bincount(users, others * feed.phrases.rarity[phrases], len(rows))
    features: dict[str, ArrayLike] = {
        "is_story": np.array([group.is_story for group in named.groups])[group_of],
        "size": np.log(sizes),
        "phrases": np.log1p(np.bincount(users, minlength=len(rows))),
        "shared_phrases": np.log1p(shared / np.maximum(sizes - 1, 1)),
    }
    for level, name in LEVELS:
        own = feed.meanings[level, rows]
        coherence = np.linalg.norm(named.means[level], axis=1)[group_of]
        features |= {
            f"{name}_coherence": coherence,
            f"{name}_centrality": (own * centres[level, group_of]).sum(axis=1) - coherence,
            f"{name}_likeness_to_label": (own * senses[group_of]).sum(axis=1),
        }
    posts = reporting(feed.corpus.progress, "Quoting", [*zip(rows, group_of.tolist(), strict=True)])
    traits = [_traits(feed.posts[row], labels[number].text) for row, number in posts]
    return features | {name: [own[name] for own in traits] for name in traits[0]}


def _traits(post: Post, label: str) -> dict[str, float]:
    quote = headline(post, label)
    return _traits_of_quote(quote, label) | {
        "quoted_share": len(quote) / (len(post.text) + len(post.context or "") + 1),
        "opens_post": quote[:10] in post.text[:40],
        "is_reply": post.text.startswith("@"),
    }


@lru_cache(2000)
def _traits_of_quote(quote: str, label: str) -> dict[str, float]:
    return {
        "quote_length": np.log1p(len(quote.encode(errors="replace"))),
        "tag_share": sum(map(len, _TAG.findall(quote))) / (len(quote) + 1),
        "named_share": named_share(quote, label),
        "refers_back": refers_back(quote),
        "has_number": bool(_DIGIT.search(quote)),
        "is_personal": bool(_PERSONAL.search(quote)),
    }
