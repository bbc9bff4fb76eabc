"""Every method, by the name that users choose it by."""

from typing import Any

from m3.auto.grouping.levels import find_groups
from m3.auto.naming.portraits import portray
from m3.auto.naming.ranking import rank_labels
from m3.auto.reading.feed import read_feed
from m3.base.errors import look_up
from m3.base.method import Method
from m3.papers.paper_methods import PAPER_METHODS, configured

METHODS: dict[str, Method[Any]] = {
    "auto": Method(read_feed, find_groups, rank_labels, portray),
    **PAPER_METHODS,
}


def find_method(name: str) -> Method[Any]:
    """A paper's method may have options after commas: "m3,clusterer=em,theta=0.3"."""
    return configured(name) if "," in name else look_up("method", name, METHODS)
