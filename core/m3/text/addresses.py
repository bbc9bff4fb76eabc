"""The web addresses in a post."""

from functools import lru_cache

import regex

from m3.base.model import Post
from m3.base.remembering import REMEMBERED_TEXTS, per_post

ADDRESS = regex.compile(
    r"https?:\S*|\bwww\.\S+|(?<![\w.@-])[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}/\S*"
    r"|(?<![\w.+@-])[\w.+-]+@[\w-]+\.[\w.-]+",
    regex.IGNORECASE,
)
_NOT_THE_PAGE = regex.compile(
    r"^(?:https?://)?(?:www\.)?|[?&](?:utm_\w+|fbclid|ref|s|si)=[^&]*|#.*"
)
_HOST_END = regex.compile(r"[/:?]")
_SHORTENERS = "t.co bit.ly buff.ly dlvr.it fb.me goo.gl ift.tt ow.ly tinyurl.com trib.al"


@lru_cache(REMEMBERED_TEXTS)
def page_of(address: str) -> str:
    """The same for two addresses of one page."""
    host, slash, path = _NOT_THE_PAGE.sub("", address).partition("/")
    return f"{host.lower()}{slash}{path}".rstrip("/.,;:!?)")


def host_of(address: str) -> str:
    return _HOST_END.split(page_of(address))[0]


def is_shortened(address: str) -> bool:
    """Each share of a page gets a new short address."""
    return host_of(address) in _SHORTENERS.split()


@per_post
def addresses_of(post: Post) -> tuple[str, ...]:
    return *post.links, *ADDRESS.findall(f"{post.text} {post.context or ''}")
