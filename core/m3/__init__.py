"""Turns posts into named topics. Start with `Organizer.load().organize(posts)`."""

from typing import TYPE_CHECKING

from m3.base.errors import InputError, M3Error
from m3.base.model import Article, Match, Notice, Overview, Post, PreviousTopic, Subject, Topic

if TYPE_CHECKING:
    from m3.organizer import Organizer

__all__ = [
    "Article",
    "InputError",
    "M3Error",
    "Match",
    "Notice",
    "Organizer",
    "Overview",
    "Post",
    "PreviousTopic",
    "Subject",
    "Topic",
]


def __getattr__(name: str) -> object:
    # Imported on first use, so that `m3 --help` does not wait for NumPy.
    if name == "Organizer":
        from m3.organizer import Organizer

        return Organizer
    raise AttributeError(f"module 'm3' has no attribute {name!r}")
