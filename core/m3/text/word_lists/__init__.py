"""The lists of words in this folder, which are in lower case and parted by white space."""

from pathlib import Path


def _read(name: str) -> frozenset[str]:
    return frozenset(Path(__file__).with_name(f"{name}.txt").read_text("utf-8").split())


STOP_WORDS = _read("grammar") | _read("chat")
"""They say nothing of a post's subject. "Fire", "bill" and the like are not among them."""
GREETINGS = _read("greetings")
"""Posts that share only greetings and dates share no subject."""
SLURS = _read("slurs")
"""However many posts share one, the sidebar does not say it in its own voice."""
JOINERS = _read("joiners")
"""They may stand inside a name: "Strait of Hormuz"."""
SHORTENERS = _read("shorteners")
"""Hosts whose addresses stand for other addresses."""
