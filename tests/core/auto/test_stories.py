from dataclasses import replace
from itertools import count

import pytest
from scripts.benchmarks.held_out import as_previous

from m3 import Post, PreviousTopic
from m3.auto.grouping.dividing import LONGEST_WHOLE
from m3.auto.grouping.pairs import pair_chances
from m3.auto.grouping.sitting import Sitting
from m3.auto.reading.feed import read_feed
from m3.auto.reading.sentences import STORY
from m3.base.corpus import Corpus
from m3.base.progress import unreported
from m3.text.headlines import clarity, headline
from m3.text.timeline import read_timeline
from m3.text.words import words

LAUNCH = [
    "SpaceX's Starship booster was caught by the launch tower on its fifth flight",
    "Starship lifts off from Texas and SpaceX catches the booster",
    "SpaceX 星舰第五次试飞成功，发射塔的机械臂夹住了助推器",
    "星舰助推器被发射塔接住了，SpaceX 创造历史",
    "SpaceX fängt den Starship-Booster mit dem Startturm auf",
]
HOUR = 3600
ASIDES = ["Well, this is something", "Not sure what to make of it", "Worth two minutes of anyone"]


def posts_of(name, texts):
    return [Post(f"{name}-{number}", text) for number, text in enumerate(texts)]


def every_row(overview):
    return [row for top in overview.topics for row in (top, *top.subtopics)]


def has_row_with(overview, posts):
    return any({post.id for post in posts} <= set(row.post_ids) for row in every_row(overview))


def test_one_story_in_three_languages_is_one_row(bare_organizer, feed):
    launch = posts_of("launch", LAUNCH)
    overview = bare_organizer.organize(feed + launch)
    [story] = [row for row in every_row(overview) if row.post_ids == [p.id for p in launch]]
    assert story.kind == "story"
    assert {"starship", "spacex"} & set(words(story.label))
    assert story.headline in LAUNCH


def test_a_tag_on_every_post_changes_no_row(bare_organizer, feed):
    plain = bare_organizer.organize(feed).topics
    tagged = bare_organizer.organize([replace(p, text=f"{p.text} #Zorblat") for p in feed]).topics
    assert [(t.label, t.post_ids) for t in tagged] == [(t.label, t.post_ids) for t in plain] != []


@pytest.mark.parametrize(
    "tie", [{"links": ["https://example.org/a?utm_source=b"]}, {"reply_to": "launch-0"}]
)
def test_a_shared_link_or_a_reply_joins_posts_that_say_little(bare_organizer, feed, tie):
    first = Post("launch-0", LAUNCH[0], links=["https://www.example.org/a"])
    asides = posts_of("aside", ASIDES)
    assert not has_row_with(bare_organizer.organize([*feed, first, *asides]), [first, *asides])
    tied = [replace(post, **tie) for post in asides]
    assert has_row_with(bare_organizer.organize([*feed, first, *tied]), [first, *asides])


def posted(posts, seconds):
    """With the ids that X would have given them."""
    times = zip(posts, seconds, strict=False)
    return [replace(post, id=str(10**18 + (1000 * at << 22))) for post, at in times]


def test_an_authors_next_minutes_are_likelier_to_go_on_with_a_story(bare_organizer, feed):
    def mean_chance(seconds_apart):
        thread = [Post("", text, "sample") for text in (LAUNCH[0], *ASIDES)]
        thread = posted(thread, count(1, seconds_apart))
        timeline = read_timeline(posted(feed, count(0, HOUR)) + thread, unreported)
        corpus = Corpus(bare_organizer.resources, timeline.texts, posts=timeline.posts)
        rows = timeline.rows(post.id for post in thread)
        return pair_chances(Sitting(read_feed(corpus)))[STORY][rows][:, rows].mean()

    assert mean_chance(60) > 1.5 * mean_chance(20 * HOUR)


def test_numbering_posts_in_another_order_changes_no_row(bare_organizer, feed):
    def rows(texts):
        topics = every_row(bare_organizer.organize(texts))
        return {row.label: {texts[int(id_) - 1] for id_ in row.post_ids} for row in topics}

    texts = [post.text for post in feed]
    assert rows(texts) == rows(sorted(texts)) != {}


def test_the_headline_is_a_post_that_stands_alone(bare_organizer):
    told = "The harbour bridge is closed after a cargo ship hit one of its piers."
    others = [
        "#HarbourBridge #bridge #closed #ship #harbour #pier #cargo #crash #closure #traffic",
        "and that ship, the pier, the harbour bridge closed, can you believe it?? my commute!!",
        "Harbour bridge!",
    ]
    [story] = bare_organizer.organize([*others, told], topic_count=1).topics
    assert story.headline == told


def test_a_feed_of_several_sittings_keeps_its_subjects_apart(bare_organizer, feed):
    posts = long_feed(feed)
    labels = {topic.label: topic for topic in bare_organizer.organize(posts).topics}
    chess = {post.id for post in posts if post.id.startswith("chess")}
    assert len(chess & set(labels["Chess"].post_ids)) >= 0.75 * max(
        len(chess), len(labels["Chess"].post_ids)
    )


def test_a_slur_names_no_topic(bare_organizer):
    posts = ["these bitches be trippin", "bitches never text back", "me and my bitches tonight"]
    [topic] = bare_organizer.organize(posts, topic_count=1).topics
    assert not any("bitch" in label.lower() for label in [topic.label, *topic.other_labels])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "RT @sample: 🚨 The harbour bridge will close for two years of repairs https://t.co/a",
            "The harbour bridge will close for two years of repairs",
        ),
        (
            "港口大桥将关闭两年，进行全面维修，市民需要绕行。",
            "港口大桥将关闭两年，进行全面维修，市民需要绕行。",
        ),
        ("The bridge " + "stays shut " * 20, "The bridge " + "stays shut " * 11 + "stays…"),
        (
            "Good morning to all of you who have been waiting so patiently for this long thread "
            "of mine on local affairs. The harbour bridge will close for two years of repairs.",
            "The harbour bridge will close for two years of repairs.",
        ),
    ],
    ids=["marks", "Chinese", "cut", "later sentence"],
)
def test_a_headline_quotes_what_happened(text, expected):
    assert headline(Post("1", text), "Harbour bridge") == expected


def test_a_quote_that_stands_alone_is_the_clearest():
    quotes = [
        "Closed",
        "It was closed after a ship hit one of its piers overnight",
        "Drivers face long detours after a ship hit a pier overnight",
        "The bridge is closed after a ship hit one of its piers overnight",
        "The harbour bridge is closed after a ship hit one of its piers…",
        "The harbour bridge is closed after a ship hit one of its piers",
    ]
    clarities = [clarity(quote, "Harbour bridge") for quote in quotes]
    assert clarities == sorted(set(clarities))


def test_a_headline_does_not_open_with_the_rest_of_an_emoji():
    assert headline(Post("1", "⚠️ Harbour bridge closed"), "Bridge") == "Harbour bridge closed"


def test_a_link_that_one_author_signs_with_ties_nothing(bare_organizer, feed):
    def sign(links):
        return [replace(p, author="@a", links=links) if "-1" in p.id[-2:] else p for p in feed]

    signed = bare_organizer.organize(sign(["https://example.org/subscribe"]))
    assert signed.topics == bare_organizer.organize(sign([])).topics != []


def long_feed(feed):
    endings = "", ", honestly", " this week", " again today", " for once"
    posts = [Post(f"{p.id}-{n}", p.text + end) for p in feed for n, end in enumerate(endings)]
    assert len(posts) > LONGEST_WHOLE
    return posts


def test_a_scroll_on_a_long_feed_keeps_its_rows_and_finds_a_new_story(bare_organizer, feed):
    posts, launch = long_feed(feed), posts_of("launch", LAUNCH)
    before = bare_organizer.organize(posts)
    after = bare_organizer.organize(posts + launch, previous=as_previous(before.topics))
    shown = {(row.id, row.label) for row in every_row(before)}
    assert len(shown & {(row.id, row.label) for row in every_row(after)}) >= 0.9 * len(shown) > 0
    assert [post.id for post in launch] in [row.post_ids for row in every_row(after)]


def test_earlier_rows_that_overlap_put_no_post_of_a_long_feed_in_two(bare_organizer, feed):
    posts = long_feed(feed)
    ids = [post.id for post in posts]
    previous = [
        PreviousTopic(name, name, ids[:40], [PreviousTopic(2 * name, 2 * name, ids[:20])])
        for name in "AB"
    ]
    topics = bare_organizer.organize(posts, previous=previous).topics
    for level in topics, [part for top in topics for part in top.subtopics]:
        placed = [post_id for row in level for post_id in row.post_ids]
        assert len(set(placed)) == len(placed) > 0
