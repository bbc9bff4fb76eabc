"""The web addresses in a post."""

from functools import lru_cache
from urllib.parse import parse_qsl

import regex

from m3.base.model import Post
from m3.base.remembering import REMEMBERED_TEXTS, per_post
from m3.text.word_lists import SHORTENERS
from m3.text.words import UNSPACED

_LETTER = r"[\w&&[\x00-\u0dff]]"  # The unspaced scripts all come later in Unicode.
_WIDE_PUNCTUATION = r"\u3000-\u303f\uff01-\uff65"
# No space parts an address from Chinese or Japanese, which is in it only as a whole part of a path.
_REST = rf"(?:[^\s{UNSPACED}{_WIDE_PUNCTUATION}]+|(?<=[/=#_(+-])[{UNSPACED}]+)"
ADDRESS = regex.compile(
    rf"(?i:https?):{_REST}*|(?<!{_LETTER})(?i:www)\.{_REST}+"
    rf"|(?<![{_LETTER}.@-])[{_LETTER}-]+(?:\.[{_LETTER}-]+)*\.[a-zA-Z]{{2,}}/{_REST}*"
    rf"|(?<![{_LETTER}.+@-])[{_LETTER}.+-]+@[{_LETTER}-]+\.[{_LETTER}.-]+",
    regex.VERSION1,
)
_NOT_THE_PAGE = regex.compile(r"^(?:https?://)?(?:www\.)?|#.*", regex.IGNORECASE)
_TRACKING = regex.compile(r"utm_\w+|fbclid|ref|si")
_TRACKING_BY_HOST = dict.fromkeys(("x.com", "twitter.com", "mobile.twitter.com"), ("s", "t"))
_HOST_END = regex.compile(r"[/:?]")


@lru_cache(REMEMBERED_TEXTS)
def page_of(address: str) -> str:
    """The same for two addresses of one page."""
    # `urlsplit` refuses some of what people type, such as a stray bracket.
    place, _, query = _NOT_THE_PAGE.sub("", address).rstrip(".,;:!?)").partition("?")
    host, _, path = place.partition("/")
    host = host.lower()
    kept = "&".join(
        f"{name}={value}"
        for name, value in parse_qsl(query.replace("&amp;", "&"), keep_blank_values=True)
        if not (_TRACKING.fullmatch(name) or name in _TRACKING_BY_HOST.get(host, ()))
    )
    return f"{host}/{path.rstrip('/')}?{kept}".rstrip("/?")


def host_of(address: str) -> str:
    return _HOST_END.split(page_of(address))[0]


def is_shortened(address: str) -> bool:
    """Each share of a page gets a new short address."""
    return host_of(address) in SHORTENERS


@per_post
def addresses_of(post: Post) -> tuple[str, ...]:
    return *post.links, *ADDRESS.findall(f"{post.text} {post.context or ''}")
