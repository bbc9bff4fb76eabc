"""When a post was made, which X, Mastodon and Bluesky each write into its id."""

import math
import re

_SNOWFLAKE = re.compile(r"[1-9][0-9]{16,18}")
_FIRST_OF_X = 2 * 10**17
"""X passed this id in 2012, and Mastodon will in 2066."""
_X_EPOCH = 1_288_834_974_657
_RECORD_KEY = re.compile(r"3[2-7a-z]{12}")
_AS_DIGITS = str.maketrans("234567abcdefghijklmnopqrstuvwxyz", "0123456789abcdefghijklmnopqrstuv")


def posting_time(post_id: str) -> float:
    """In seconds since 1970, from an id or an address that ends in one. NaN for any other."""
    key = post_id.rpartition("/")[2]
    if _RECORD_KEY.fullmatch(key):
        return (int(key.translate(_AS_DIGITS), 32) >> 10) / 1e6
    if not _SNOWFLAKE.fullmatch(key):
        return math.nan
    number = int(key)
    return ((number >> 22) + _X_EPOCH if number >= _FIRST_OF_X else number >> 16) / 1e3
