import pytest
from hypothesis import given
from hypothesis import strategies as st

from m3 import InputError, Post
from m3.text.addresses import addresses_of, page_of
from m3.text.cleaning import clean
from m3.text.hashtags import split_tag
from m3.text.headlines import headline
from m3.text.terms import term_weight, terms_of
from m3.text.timeline import read_timeline


def timeline(posts):
    return read_timeline(posts, lambda *_: None)


@pytest.mark.parametrize(
    ("tag", "words"),
    [
        ("FormulaOne", "Formula One"),
        ("gameofthrones", "game of thrones"),
        ("NYTimes", "NY Times"),
        ("COflood", "CO flood"),
        ("climate_change", "climate change"),
        ("iPhone", "iPhone"),
        ("photography", "photography"),
    ],
)
def test_hashtags_become_words(tag, words):
    assert split_tag(tag) == words


def test_addresses_emoji_and_repost_marks_are_not_prose():
    text = "RT @sample_news: Tea &amp; toast 🍵 https://example.org/football example.org/chess"
    assert clean(text).prose == "Tea & toast"


def test_a_word_cut_off_by_the_site_is_read_but_never_quoted():
    text = clean("The senate passed the bud… https://example.org")
    assert text == ("The senate passed the bud...", "The senate passed the")


def test_a_handle_informs_the_prose_but_cannot_be_quoted():
    text = clean("Well driven by @SampleRacing today")
    assert "Sample Racing" in text.prose
    assert "Racing" not in text.quotable


@pytest.mark.parametrize("text", ["", "🎉🎉", "https://example.org", "@SampleOne @two", "12 34"])
def test_a_post_without_words_has_no_prose(text):
    assert clean(text).prose == ""


@given(st.text(st.characters()), st.none() | st.text(st.characters()))
def test_any_text_cleans_to_something_encodable(text, context):
    cleaned = clean(text, context)
    assert cleaned.prose.encode().decode() == " ".join(cleaned.prose.split())


def test_rare_words_outweigh_everyday_ones():
    assert term_weight("typhoon") > 3 * max(term_weight("people"), term_weight("morning"))


def test_foreign_posts_lose_their_own_empty_words():
    found = terms_of("El terremoto de ayer fue muy fuerte para los vecinos")
    assert found.foreign > 0.5
    assert {"terremoto", "vecinos"} <= set(found.written.values())
    assert {"de", "muy", "para", "los"}.isdisjoint(found.written.values())
    assert "war" in terms_of("The war will die down").written


def test_japanese_splits_where_its_script_changes():
    assert list(terms_of("東京でラーメンを").written.values()) == ["東京", "ラーメン"]


def test_copies_are_one_text():
    headline = "City council votes to close the old harbour bridge for two years of repairs"
    found = timeline([headline, f"RT @sample: {headline} https://t.co/a", headline.upper(), "Tea"])
    assert sorted(found.post_ids([row]) for row in range(2)) == [["1", "2", "3"], ["4"]]


def test_replies_to_one_post_are_not_copies_of_each_other():
    parent = "City council votes to close the old harbour bridge for two years of repairs, " * 2
    replies = [Post("1", "Good", context=parent), Post("2", "Terrible", context=parent)]
    assert len(timeline(replies).texts) == 2


def test_a_post_sent_twice_counts_once():
    assert timeline([Post("a", "Tea"), Post("a", "Tea")]).post_ids([0]) == ["a"]


@pytest.mark.parametrize(
    ("posts", "cause"),
    [
        ([Post("a", "Tea"), Post("a", "Toast")], "have the id 'a'"),
        ("Tea", "list of posts"),
        (["Tea", None], "Post 2"),
    ],
)
def test_bad_posts_are_refused_with_the_cause(posts, cause):
    with pytest.raises(InputError, match=cause):
        timeline(posts)


@pytest.mark.parametrize(
    "text", ["-20°C in Oslo", "£5bn rescue agreed", "¿Quién ganó?", ".NET 9 is out", "«Non» wins"]
)
@pytest.mark.parametrize("ornament", ["", "🚨 ", "- ", "@sample: ", "... "])
def test_a_headline_loses_ornaments_and_keeps_signs(ornament, text):
    assert headline(Post("1", ornament + text), "News") == text


@pytest.mark.parametrize(
    ("text", "prose"),
    [
        ("EU bans RT over propaganda", "EU bans RT over propaganda"),
        ("Bozeman, MT: floods", "Bozeman, MT: floods"),
        ("RT Tea is up", "Tea is up"),
        ("RT @One: RT @Two: MT: Tea is up", "Tea is up"),
        ("Wow RT @One: Tea is up", "Wow Tea is up"),
    ],
)
def test_a_repost_mark_opens_a_post_or_comes_before_a_handle(text, prose):
    assert clean(text).prose == prose


@pytest.mark.parametrize(
    ("before", "address", "after"),
    [
        ("詳細は", "https://t.co/abc", "。東京で地震がありました"),
        ("详情", "https://t.co/abc", "东京发生地震"),
        ("東京で地震がありました", "nhk.jp/abc", ""),
        ("詳細は", "www.nhk.jp", "まで"),
        ("連絡は", "desk@example.jp", "まで"),
        ("", "https://ja.wikipedia.org/wiki/東京", "、地震"),
        ("See ", "HTTPS://example.org/Zürich?a=1", " now"),
    ],
)
def test_an_address_ends_where_unspaced_prose_begins(before, address, after):
    assert addresses_of(Post("1", before + address + after)) == (address,)


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        ("a.com/p?utm_source=x&id=5", "https://www.A.com/p/?id=5#top", True),
        ("a.com/p?utm_source=x&amp;id=5).", "a.com/p?id=5", True),
        ("x.com/a/status/1?s=20&t=abc", "x.com/a/status/1", True),
        ("http://[broken/?ref=a", "[broken", True),
        ("blog.com/?s=cats", "blog.com/?s=dogs", False),
        ("a.com/P", "a.com/p", False),
    ],
)
def test_addresses_of_one_page(one, other, is_same):
    assert (page_of(one) == page_of(other)) == is_same
