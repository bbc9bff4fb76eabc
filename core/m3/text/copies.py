"""Tells which posts say the same. One changed word, sign or emoji can reverse a post."""

import html
import unicodedata

import regex

from m3.base.model import Post
from m3.text.addresses import ADDRESS, addresses_of, is_shortened, page_of
from m3.text.cleaning import REPOST_MARK

SELF_CONTAINED = 40
"""A shorter post leans on its link, so even a link that hides its page tells two apart."""

_CREDIT = regex.compile(r"\(?\bvia @[\w.@-]+\)?")
_SAID = regex.compile(r"(?:(?<!\w)[+−-])?\d+(?:[.,:/-]\d+)*|[\p{L}\p{M}]+(?:\++|#)?|[\p{S}%?]")


def copy_key(post: Post) -> str:
    """Equal for copies, which may differ in capitals, spacing, repost marks and short links."""
    written = html.unescape(f"{post.text}\n|{post.context or ''}")
    bare = _CREDIT.sub(" ", REPOST_MARK.sub(" ", ADDRESS.sub(" ", written)))
    said = " ".join(_SAID.findall(unicodedata.normalize("NFKC", bare).casefold()))
    is_bare = len(said) < SELF_CONTAINED
    pages = {page_of(link) for link in addresses_of(post) if is_bare or not is_shortened(link)}
    return " ".join([said, *sorted(pages)])
