"""The caller's posts, reduced to the distinct texts that a method sees."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from xxhash import xxh3_128_digest

from m3.base.errors import InputError
from m3.base.method import Rows
from m3.base.model import Post
from m3.base.progress import Progress, reporting
from m3.base.remembering import per_post
from m3.base.text import Text
from m3.text.cleaning import clean
from m3.text.copies import copy_key


@dataclass(frozen=True)
class Timeline:
    texts: list[Text]
    """Sorted, with one text for each set of copies."""
    posts: list[list[Post]]
    """For each text, its post and then that post's copies."""
    wordless: list[Post]

    @cached_property
    def _row_of(self) -> dict[str, int]:
        return {post.id: row for row, posts in enumerate(self.posts) for post in posts}

    def rows(self, post_ids: Iterable[str]) -> Rows:
        """Ids that are not in this timeline are passed over."""
        found = {self._row_of[post_id] for post_id in post_ids if post_id in self._row_of}
        return np.array(sorted(found), np.intp)

    def post_ids(self, rows: Iterable[int]) -> list[str]:
        return in_id_order(post.id for row in rows for post in self.posts[row])

    def post_count(self, rows: Iterable[int]) -> int:
        return sum(len(self.posts[row]) for row in rows)

    def rank(self, rows: Rows) -> tuple[int, int, int]:
        """Sorts groups largest first. Copies only break a tie."""
        return -len(rows), -self.post_count(rows), int(rows.min())


def in_id_order(post_ids: Iterable[str]) -> list[str]:
    """Numbers sort as numbers, and the answer does not depend on the order of the posts."""
    return sorted(post_ids, key=lambda post_id: (len(post_id), post_id))


def read_timeline(items: Iterable[str | Post], progress: Progress) -> Timeline:
    copies: dict[bytes, list[tuple[Text, Post]]] = {}
    wordless: list[Post] = []
    for post in reporting(progress, "Cleaning", distinct_posts(items)):
        text, said = read_post(post)
        if text.prose:
            copies.setdefault(said, []).append((text, post))
        else:
            wordless.append(post)
    for found in copies.values():  # The shortest stands for its copies: it has no asides.
        found.sort(key=lambda copy: (len(copy[0].prose), copy[0]))
    ordered = [copies[said] for said in sorted(copies, key=lambda said: (copies[said][0][0], said))]
    posts = [[post for _, post in found] for found in ordered]
    return Timeline([found[0][0] for found in ordered], posts, wordless)


def distinct_posts(items: Iterable[str | Post]) -> Sequence[Post]:
    """In id order. A post given twice counts once, and a string's id is its place, from 1."""
    if isinstance(items, str | Post):
        raise InputError("Give a list of posts, not a single post.")
    posts: dict[str, Post] = {}
    for place, item in enumerate(items, 1):
        post = Post(str(place), item) if isinstance(item, str) else item
        if not (isinstance(post, Post) and isinstance(post.id, str) and isinstance(post.text, str)):
            raise InputError(f"Post {place} must be a string, or a Post whose id and text are.")
        if posts.setdefault(post.id, post) != post:
            raise InputError(f"Two different posts have the id {post.id[:80]!r}.")
    return [posts[post_id] for post_id in in_id_order(posts)]


@per_post
def read_post(post: Post) -> tuple[Text, bytes]:
    """Its text, and a hash that its copies share."""
    return clean(post.text, post.context), xxh3_128_digest(copy_key(post).encode(errors="replace"))
