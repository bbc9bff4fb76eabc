"""Splits hashtags and handles into the words they are made of."""

import regex

_BOUNDARY = regex.compile(
    r"_+|(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})|(?<=\p{L}{3})(?=\d)|(?<=\d)(?=\p{L}{3})"
)


def split_tag(tag: str) -> str:
    return " ".join(_BOUNDARY.sub(" ", tag).split())
