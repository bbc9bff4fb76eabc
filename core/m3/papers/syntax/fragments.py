"""The informative fragments of a parse tree (M3, Algorithm 1) and their weights (equation 2)."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from m3.base.resources import Resources
from m3.base.text import Text
from m3.papers.syntax.parser import parse
from m3.text.languages import is_empty_word, written_words
from m3.text.words import fold

if TYPE_CHECKING:
    from nltk import Tree

_PHRASES = ("NP", "VP")
_NOUNS_AND_VERBS = ("NN", "VB")


class Fragment(NamedTuple):
    tag: str
    """NP or VP for a phrase, a part of speech for a tagged word, and empty for a bare word."""
    leaves: tuple[str, ...]
    keywords: tuple[str, ...]
    """Its folded words, without stop words."""
    size: int
    """How many phrases and tagged words it holds, itself included."""
    depth: int
    is_chunk: bool = False
    """A noun phrase with no further phrase inside: what a shallow parser would find."""

    @property
    def is_phrase(self) -> bool:
        return self.tag in _PHRASES

    @property
    def is_tagged_word(self) -> bool:
        return bool(self.tag) and not self.is_phrase

    @property
    def weight(self) -> float:
        """The factor by which equation 2 multiplies tf-idf."""
        return 1 / ((self.size + 1) * (self.depth + 1))


def fragments(resources: Resources, texts: Sequence[Text]) -> list[list[Fragment]]:
    """The stage that gives the fragments of each text."""
    return [fragments_of(tree) for tree in parse(resources, (text.prose for text in texts))]


def fragments_of(tree: "Tree") -> list[Fragment]:
    """Each NP and VP of two or more words, and each word in one, both tagged and bare."""
    nodes = [(tree, 0, False)]
    for node, depth, selected in nodes:
        inside = selected or node.label() in _PHRASES
        nodes.extend((child, depth + 1, inside) for child in node if not isinstance(child, str))

    found: list[Fragment] = []
    spans: dict[int, Fragment] = {}
    for node, depth, selected in reversed(nodes):
        tag = node.label()
        if node and isinstance(node[0], str):
            span = Fragment(tag, (node[0],), tuple(keywords(node[0])), 0, depth)
            if span.keywords and (selected or tag.startswith(_NOUNS_AND_VERBS)):
                bare, span = span._replace(tag="", depth=depth + 1), span._replace(size=1)
                found += [bare, span]
        else:
            span = _joined(tag, [spans[id(child)] for child in node], depth)
            if span.is_phrase and span.keywords and sum(map(_is_word, span.leaves)) > 1:
                span = span._replace(size=span.size + 1)
                found.append(span)
        spans[id(node)] = span
    return found[::-1]


def keywords(text: str) -> list[str]:
    return [word for word in written_words(fold(text)) if not is_empty_word(word, foreign=0)]


def _joined(tag: str, parts: list[Fragment], depth: int) -> Fragment:
    return Fragment(
        tag,
        tuple(leaf for part in parts for leaf in part.leaves),
        tuple(keyword for part in parts for keyword in part.keywords),
        sum(part.size for part in parts),
        depth,
        is_chunk=tag == "NP" and not any(part.tag in ("NP", "VP", "PP", "S") for part in parts),
    )


def _is_word(leaf: str) -> bool:
    return any(map(str.isalnum, leaf))
