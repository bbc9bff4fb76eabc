"""What every method does, with Wikipedia and without. A new row in METHODS is tested here."""

import random
from functools import partial

import pytest
from paper_samples import TEXTS, TOPICS

from m3 import Post
from m3.methods import METHODS

VARIANTS = ["m3,clusterer=em", "m3,reduction=lda", "bow,labeller=m3", "m3,labeller=wordnet"]
NEED_ENGLISH = {"bop", "bot", "wiki-wordnet", "semknow", "m3"}
"""They compare posts by an English parse or English concepts, so may group no others."""
NON_LATIN = {
    "Russian": ["Землетрясение в Японии", "Сильное землетрясение ночью", "Хоккей: финал кубка"],
    "Arabic": ["زلزال قوي يضرب اليابان", "زلزال جديد في تركيا", "نهائي كأس العالم الليلة"],
    "Japanese": [
        "今朝東京で大きな地震がありました",
        "東京の地震で電車が止まっています",
        "新しいラーメン屋に行きました",
    ],
}

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning", "error::UserWarning")


@pytest.fixture(params=["organizer", "bare_organizer"])
def any_organizer(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(params=[*METHODS, *VARIANTS])
def method(request):
    return request.param


@pytest.fixture
def organize(method, any_organizer):
    return partial(checked, any_organizer, method)


def checked(organizer, method, posts, **options):
    overview = organizer.organize(posts, method=method, **options)
    placed = [post_id for topic in overview.topics for post_id in topic.post_ids]
    assert sorted(placed + overview.ungrouped, key=int) == [str(n + 1) for n in range(len(posts))]
    labels = [topic.label.casefold() for topic in overview.topics]
    assert len(set(labels)) == len(labels)
    assert all(any(map(str.isalpha, label)) for label in labels)
    has_notice = "no_wikipedia" in [notice.code for notice in overview.notices]
    assert has_notice == (organizer.resources.wikipedia is None)
    return overview


@pytest.mark.parametrize(
    "posts",
    [[], ["A lone post on chess"], ["https://example.org/a", "🎉🎉", "", "https://example.org/b"]],
    ids=["none", "one", "links and emoji"],
)
def test_too_little_gives_no_topic(organize, posts):
    assert organize(posts).topics == []


def test_stop_words_name_no_topic(organize):
    assert organize(["it is what it is", "and so am I", "oh no"]).topics == []


@pytest.mark.parametrize("count", [2, 5])
def test_a_tiny_feed_can_be_asked_for_more_topics_than_it_has_posts(organize, count):
    assert len(organize(TEXTS[:count]).topics) <= count // 2
    assert 0 < len(organize(TEXTS[:count], topic_count=9).topics) <= count


def test_identical_posts_are_one_topic(organize):
    [topic] = organize([TEXTS[0]] * 6).topics
    assert len(topic.post_ids) == 6


def test_copies_share_a_topic(organize):
    overview = organize([*TEXTS, TEXTS[0], TEXTS[0]])
    assert any({"1", "13", "14"} <= set(topic.post_ids) for topic in overview.topics)


def test_order_and_repetition_change_nothing(organize):
    posts = [Post(str(number), text) for number, text in enumerate(TEXTS, 1)]
    overview = organize(posts)
    assert overview.topics
    assert overview == organize(random.Random(0).sample(posts, len(posts)))


def test_plain_subjects_are_told_apart(organize):
    topics = organize(TEXTS, topic_count=3).topics
    commonest = set()
    for topic in topics:
        subjects = [TOPICS[int(post_id) - 1] for post_id in topic.post_ids]
        commonest.add(max(subjects, key=subjects.count))
    assert len(topics) == 3
    assert len(commonest) >= 2


@pytest.mark.parametrize("posts", NON_LATIN.values(), ids=NON_LATIN)
def test_other_scripts_are_named_in_their_own_words_or_in_english(organize, method, posts):
    topics = organize(posts).topics
    assert topics or method.partition(",")[0] in NEED_ENGLISH
    for topic in topics:
        own = " ".join(posts[int(post_id) - 1] for post_id in topic.post_ids)
        assert topic.label.casefold() in own.casefold() or "earthquake" in topic.label.lower()
        assert topic.label not in posts
