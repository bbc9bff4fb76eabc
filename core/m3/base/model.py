"""What goes in and what comes out. The fields are those of the HTTP contract."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

Detail = Literal["broader", "normal", "finer"]


@dataclass(frozen=True, slots=True)
class Post:
    id: str
    text: str
    author: str | None = None
    context: str | None = None
    """Words that come with the post: a link card, a quote, alt text, the post it replies to."""
    links: Sequence[str] = ()
    """The addresses that it shares."""
    reply_to: str | None = None
    """The id of the post that it answers."""


@dataclass(frozen=True, slots=True)
class PreviousTopic:
    """A topic of an earlier answer, whose id and label should last."""

    id: str
    label: str
    post_ids: list[str]
    subtopics: Sequence["PreviousTopic"] = ()


@dataclass(frozen=True, slots=True)
class Article:
    title: str
    url: str
    summary: str


@dataclass(frozen=True, slots=True)
class Topic:
    id: str
    label: str
    post_ids: list[str]
    wikipedia: Article | None = None
    other_labels: list[str] = field(default_factory=list)
    subtopics: list["Topic"] = field(default_factory=list)
    """Where the topic divides. They need not cover all its posts."""
    typical_post_id: str | None = None
    distinct_posts: int = 0
    """Its size when each set of copies counts once. Topics are ordered by this."""
    reasons: dict[str, list[str]] = field(default_factory=dict)
    """For each post id, the words or concepts that put the post here."""
    headline: str = ""
    """At most 140 characters from one of its own posts, saying what happened."""
    kind: Literal["story", "subject"] = "subject"
    """One specific thing, or a lasting interest. The papers' methods do not tell them apart."""


@dataclass(frozen=True, slots=True)
class Notice:
    """Something missing from this answer, and how to get it."""

    code: str
    message: str


@dataclass(frozen=True, slots=True)
class Overview:
    """Every post is in exactly one topic or in `ungrouped`."""

    topics: list[Topic]
    ungrouped: list[str]
    copies: list[list[str]] = field(default_factory=list)
    """Sets of two or more posts that say the same."""
    notices: list[Notice] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Subject:
    """Something to look for in posts, such as a muted subject."""

    id: str
    name: str
    hints: list[str] = field(default_factory=list)
    """Other names for it, such as its Wikipedia title."""
    examples: Sequence[str] = ()
    """The ids of posts that are known to be on it, which show what the name means."""


@dataclass(frozen=True, slots=True)
class Match:
    post_id: str
    subject_id: str
    reason: str
