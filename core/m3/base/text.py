"""A post as the stages read it. `m3.text.cleaning` makes it."""

from typing import NamedTuple


class Text(NamedTuple):
    prose: str
    """What the post says, without addresses or emoji, with hashtags and handles as words."""
    quotable: str
    """What a label may quote: no handles, and `|` wherever a phrase must end."""
