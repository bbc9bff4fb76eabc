"""Every method, by the name that users choose it by."""

from typing import Any

from m3.auto.grouping.levels import find_groups
from m3.auto.naming.portraits import portray
from m3.auto.naming.ranking import rank_labels
from m3.auto.reading.feed import read_feed
from m3.base.errors import InputError
from m3.base.method import Method
from m3.papers.paper_methods import PAPER_METHODS, configured

METHODS: dict[str, Method[Any]] = {
    "auto": Method(read_feed, find_groups, rank_labels, portray),
    **PAPER_METHODS,
}


def find_method(name: str) -> Method[Any]:
    """A paper's method may have options after commas: "m3,clusterer=em,theta=0.3"."""
    if "," in name:
        return configured(name)
    if name not in METHODS:
        raise InputError(f"There is no method {name[:80]!r}. Choose from: {', '.join(METHODS)}.")
    return METHODS[name]
