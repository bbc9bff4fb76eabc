"""Decides whether a label is a topic's name (M3, section 5.3.1)."""

from functools import cache

from m3.papers.representations.index_terms import porter_stem
from m3.papers.syntax.fragments import keywords
from m3.papers.wordnet import WordNet
from m3.wikipedia.qualifiers import bare_title


class LabelJudge:
    def __init__(self, wordnet: WordNet) -> None:
        self._meanings = cache(wordnet.meanings)
        self._words = cache(lambda name: keywords(bare_title(name)))

    def is_correct(self, label: str, name: str) -> bool:
        """The name itself, or an inflection or synonym, as a whole or word for word."""
        ours, theirs = self._words(label), self._words(name)
        if not ours or not theirs:
            return label.casefold() == name.casefold()
        if self._same(" ".join(ours), " ".join(theirs)):
            return True
        return len(ours) == len(theirs) and all(map(self._same, ours, theirs))

    def is_part(self, label: str, name: str) -> bool:
        """Also accepts "iPad" for "Apple iPad", as the marks in the paper's Table 8 do."""
        ours, theirs = self._words(label), self._words(name)
        inside = all(any(self._same(word, other) for other in theirs) for word in ours)
        return (bool(ours) and inside) or self.is_correct(label, name)

    def _same(self, one: str, other: str) -> bool:
        return porter_stem(one) == porter_stem(other) or not self._meanings(one).isdisjoint(
            self._meanings(other)
        )
