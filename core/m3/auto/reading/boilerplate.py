"""Takes off what nearly every post of a feed shares: a tag, a footer, a credit."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import regex

from m3.base.model import Post
from m3.base.remembering import REMEMBERED_TEXTS
from m3.base.text import Text
from m3.text.cleaning import ANALYSED_CHARACTERS
from m3.text.timeline import read_post

LEAST_POSTS = 12
"""Fewer posts than this may well be all on one thing."""
NEARLY_ALL = 0.75
RUN = 4
"""So many words in a row are a formula. Fewer may be a name."""
SAMPLE = 40

_LONGEST = 2 * ANALYSED_CHARACTERS
_WORD = regex.compile(r"((?<!&)[#＃]\w+|[^\s#＃]+|\n)")
_Piece = tuple[str, ...]


def without_boilerplate(texts: Sequence[Text], posts: Sequence[Post]) -> Sequence[Text]:
    """`posts` are those that `texts` were made from."""
    sample = posts[:: -(-len(posts) // SAMPLE)] if len(posts) >= LEAST_POSTS else ()
    counts = Counter(piece for post in sample for piece in _pieces_of(post.text[:_LONGEST]))
    shared = frozenset(
        piece for piece, count in counts.items() if count >= NEARLY_ALL * len(sample)
    )
    if not shared:
        return texts
    return [
        read_post(replace(post, text=_without(post.text[:_LONGEST], shared)))[0] for post in posts
    ]


def _pieces(words: Sequence[str]) -> list[_Piece]:
    """What starts at each word: a tag, or a run of words."""
    folded = [word.casefold() for word in words]
    return [
        tuple(folded[at : at + (1 if word[0] in "#＃" else RUN)]) for at, word in enumerate(folded)
    ]


@lru_cache(20 * SAMPLE)
def _pieces_of(text: str) -> frozenset[_Piece]:
    whole = (p for p in _pieces(_WORD.findall(text)) if len(p) == RUN or p[0][0] in "#＃")
    return frozenset(whole)


@lru_cache(REMEMBERED_TEXTS)
def _without(text: str, shared: frozenset[_Piece]) -> str:
    parts = _WORD.split(text)  # Every second one is a word.
    for at, piece in enumerate(_pieces(parts[1::2])):
        if piece in shared:
            parts[2 * at + 1 : 2 * (at + len(piece)) : 2] = " " * len(piece)
    return "".join(parts)
