import math
from datetime import UTC, datetime

import pytest

from m3.text.posting_times import posting_time

NOON = datetime(2025, 3, 1, 12, tzinfo=UTC).timestamp()
OF_X = str((int(NOON * 1000) - 1_288_834_974_657 << 22) + 4711)
OF_MASTODON = str((int(NOON * 1000) << 16) + 4711)


@pytest.mark.parametrize(
    "post_id",
    [
        OF_X,
        f"https://x.com/sample/status/{OF_X}",
        OF_MASTODON,
        f"https://social.example/@sample/{OF_MASTODON}",
        "3ljcuotqg2227",
        "/profile/sample.example/post/3ljcuotqg2227",
    ],
)
def test_a_sites_id_tells_when_its_post_was_made(post_id):
    assert posting_time(post_id) == pytest.approx(NOON, abs=0.01)


@pytest.mark.parametrize("post_id", ["", "7", "20250301", "row12", "192pkll", "9" * 5000, "٣" * 18])
def test_a_number_that_the_caller_gave_is_no_time(post_id):
    assert math.isnan(posting_time(post_id))
