"""How English words are used, counted over Wikipedia's leads and everyday posts."""

from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import marisa_trie

LEXICON_FILE = Path(__file__).with_name("lexicon.marisa")
RARITY_STEPS = 16
"""A rarity is stored as one byte, in sixteenths."""


class Usage(NamedTuple):
    """Rarities are minus the log of a share. The other numbers are shares of the word's uses."""

    rarity: float
    """Of this very word among all words."""
    article_rarity: float
    """Of leads with its stem."""
    post_rarity: float
    """Of posts with its stem."""
    name: float
    noun: float
    adjective: float
    verb: float
    capitalised: float
    """In mid-sentence."""
    spelling: str
    """Its usual capitals when they are not plain, as in "NASA" or "iPad"."""

    @property
    def is_known(self) -> bool:
        return self is not UNKNOWN

    def pack(self) -> bytes:
        rarities = (min(round(value * RARITY_STEPS), 255) for value in self[:3])
        shares = (round(value * 255) for value in self[3:8])
        return bytes((*rarities, *shares)) + self.spelling.encode()


UNKNOWN = Usage(16.0, 12.0, 10.5, 0.7, 0.2, 0.03, 0.03, 0.7, "")


@cache
def _trie() -> marisa_trie.BytesTrie:
    return marisa_trie.BytesTrie().mmap(str(LEXICON_FILE))


@lru_cache(20_000)
def usage(word: str) -> Usage:
    """`word` is folded."""
    if not (found := _trie().get(word)):
        return UNKNOWN
    packed = found[0]
    rarities = [byte / RARITY_STEPS for byte in packed[:3]]
    shares = [byte / 255 for byte in packed[3:8]]
    return Usage._make((*rarities, *shares, packed[8:].decode()))
