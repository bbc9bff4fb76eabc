"""What a linker looks for, and what it finds."""

from typing import NamedTuple

from m3.text.word_lists import STOP_WORDS
from m3.text.words import WORD, fold
from m3.wikipedia.store import Anchor, Store


class Mention(NamedTuple):
    phrase: str
    """As the text writes it."""
    concept: int
    confidence: float


class Spot(NamedTuple):
    """The words from `start` up to `end` are an anchor."""

    start: int
    end: int
    anchor: Anchor

    def is_inside(self, other: "Spot") -> bool:
        is_shorter = self.end - self.start < other.end - other.start
        return is_shorter and other.start <= self.start and self.end <= other.end


class Prose:
    """A text as words, which remember how they were written."""

    def __init__(self, text: str) -> None:
        self.text = text
        matches = list(WORD.finditer(text))
        self.spans = [match.span() for match in matches]
        self.written = [match[0] for match in matches]
        self.words = [fold(word) for word in self.written]

    def spots(self, store: Store, least_link_probability: float) -> list[Spot]:
        """Anchors of up to six words. Stop words alone are no anchor."""
        return [
            Spot(start, end, anchor)
            for start, end, anchor in store.spot(self.words)
            if anchor.link_probability >= least_link_probability
            and not STOP_WORDS.issuperset(self.words[start:end])
        ]

    def phrase(self, spot: Spot) -> str:
        return self.text[self.spans[spot.start][0] : self.spans[spot.end - 1][1]]

    def gap_before(self, place: int) -> str:
        """What stands between two words. Each end of the text counts as a full stop."""
        if not 0 < place < len(self.words):
            return "."
        return self.text[self.spans[place - 1][1] : self.spans[place][0]]
