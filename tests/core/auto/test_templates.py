import pytest

from m3.auto.reading.lenses import load_lenses
from m3.auto.reading.templates import without_templates
from m3.text.cleaning import clean

NEWS = [
    "Bond yields fell after the inflation report",
    "The goalkeeper saved two penalties in the final",
    "A rare orchid has bloomed in the glasshouse",
]


def prose_left(organizer, posts):
    texts = [clean(post) for post in posts]
    return [t.prose for t in without_templates(organizer.resources, texts, load_lenses().chatter)]


def test_a_short_signature_comes_off(bare_organizer):
    assert prose_left(bare_organizer, [f"{text} | Sent with Zorblat" for text in NEWS]) == NEWS


@pytest.mark.parametrize(
    "byline",
    ["our columnist Jo Sample writes", "Sam Q. Example writes", "the critic Al Test writes"],
)
def test_a_byline_comes_off_a_quotation(bare_organizer, byline):
    left = prose_left(bare_organizer, [f"“{text},” {byline}" for text in NEWS])
    assert left == [f"“{text},”" for text in NEWS]


def test_a_name_that_ends_several_sentences_stays(bare_organizer):
    posts = [f"{text} near the Panama Canal" for text in NEWS]
    assert prose_left(bare_organizer, posts) == posts
