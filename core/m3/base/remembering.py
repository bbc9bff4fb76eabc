"""A scrolling reader sends the same posts again and again, so what is read in them is kept."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import TypeVar

from m3.base.model import Post

T = TypeVar("T")

REMEMBERED_TEXTS = 5300
"""A few more than a request may have."""
LONGEST_REMEMBERED = 2000


def per_post(read: Callable[[Post], T]) -> Callable[[Post], T]:
    """Remembers `read`, which may not use the post's ids. Long posts would fill the memory."""

    @lru_cache(REMEMBERED_TEXTS)
    def remembered(text: str, author: str | None, context: str | None, *links: str) -> T:
        return read(Post("", text, author, context, links))

    @wraps(read)
    def reading(post: Post) -> T:
        if len(post.text) + len(post.context or "") > LONGEST_REMEMBERED:
            return read(post)
        return remembered(post.text, post.author, post.context, *post.links)

    return reading
