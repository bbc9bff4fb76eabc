"""Wikipedia's way to tell namesakes apart, as in "Sam Smith (singer)"."""

import re

_BRACKETS_AT_END = re.compile(r" \([^()]*\)$")
_FROM_BRACKET_OR_COMMA = re.compile(r" \(.*|, .*")


def bare_title(title: str) -> str:
    """Without its qualifier in brackets."""
    return _BRACKETS_AT_END.sub("", title) if title.endswith(")") else title


def title_head(title: str) -> str:
    """Also "Paris" for "Paris, Texas". It cuts too much to be shown: "Crosby, Stills & Nash"."""
    return _FROM_BRACKET_OR_COMMA.sub("", title)
