import pytest

from m3 import Post
from m3.auto.reading.boilerplate import LEAST_POSTS, without_boilerplate
from m3.text.cleaning import clean


@pytest.mark.parametrize("kept", ["C# {} ships", "it&#39;s {}", "Read a.com/p#intro{} now"])
def test_what_is_not_boilerplate_stays_as_written(kept):
    own = [kept.format(number) for number in range(LEAST_POSTS)]
    posts = [Post(text, f"{text} #devnews") for text in own]
    assert without_boilerplate([clean(post.text) for post in posts], posts) == [*map(clean, own)]
