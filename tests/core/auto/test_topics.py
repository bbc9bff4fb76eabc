import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from m3 import Organizer, Post
from m3.text.words import words

APPLE = {
    "Store": [
        "Long queue outside the Apple Store downtown",
        "The Apple Store staff fixed my screen at the Genius Bar",
        "A new Apple Store opens in the mall next month",
        "Booked a Genius Bar slot at the Apple Store",
        "The Apple Store in the mall was packed with shoppers",
    ],
    "TV": [
        "Streaming every show on Apple TV this month",
        "Lost the Apple TV remote in the sofa again",
        "Apple TV has the best drama shows of any streaming service",
        "My Apple TV remote will not pair, so no streaming",
        "Which shows on Apple TV are worth watching?",
    ],
    "iPad": [
        "Drawing on the Apple iPad with the Pencil feels like paper",
        "Apple made the new iPad tablet thinner again",
        "Is the Apple iPad a good tablet for drawing?",
        "Apple iPad battery lasts all day, best tablet I have owned",
        "Took my lecture notes with the Pencil on an Apple iPad",
    ],
}
UNRELATED = [
    "the harbour bridge closes for repairs in spring",
    "a rare orchid has bloomed in the glasshouse",
    "bond yields fell after the inflation report",
    "the goalkeeper saved two penalties in the final",
    "archaeologists uncover a Roman mosaic floor",
]


def subjects(topic):
    return Counter(post_id.split("-")[0] for post_id in topic.post_ids)


def topic_on(overview, subject):
    return max(overview.topics, key=lambda topic: subjects(topic)[subject])


@pytest.mark.parametrize("which", ["organizer", "bare_organizer"])
def test_each_subject_becomes_one_topic_and_one_offs_stay_out(request, which, feed):
    overview = request.getfixturevalue(which).organize(feed)
    sizes = Counter(post.id.split("-")[0] for post in feed)
    one_offs = sizes.pop("misc")
    for subject, size in sizes.items():
        topic = topic_on(overview, subject)
        assert subjects(topic)[subject] >= 0.75 * max(size, len(topic.post_ids))
    assert sum(post_id.startswith("misc") for post_id in overview.ungrouped) >= 0.7 * one_offs


def test_a_topic_comes_with_its_article_and_its_evidence(organizer, feed):
    topic = topic_on(organizer.organize(feed), "chess")
    assert (topic.label, topic.wikipedia.title) == ("Chess", "Chess")
    assert topic.wikipedia.summary.startswith("Chess is a board game")
    assert topic.typical_post_id in topic.post_ids
    assert topic.label not in topic.other_labels
    texts = {post.id: post.text for post in feed}
    assert sorted(topic.reasons) == sorted(topic.post_ids)
    for post_id, reasons in topic.reasons.items():
        assert reasons
        assert all(reason in texts[post_id] for reason in reasons)


def test_a_title_can_name_posts_that_never_say_it(organizer, feed):
    posts = [p for p in feed if not {"formula", "f1"} & set(words(p.text))]
    topic = topic_on(organizer.organize(posts), "racing")
    assert "Formula One" in [topic.label, *topic.other_labels]


def test_labels_are_short_and_repeat_no_word(organizer, feed):
    topics = organizer.organize(feed).topics
    assert topics
    for topic in topics:
        for label in [topic.label, *topic.other_labels]:
            assert len(label.split()) <= 5
            assert len(set(label.lower().split())) == len(label.split())


def test_a_shouted_phrase_gets_its_usual_capitals(bare_organizer):
    posts = [
        "JUDGE BLOCKS THE NYC SODA BAN",
        "the nyc soda ban is dead, says a court",
        "Bottlers Cheer As NYC Soda Ban Fails",
        "mayor will appeal over the nyc soda ban",
    ]
    [topic] = bare_organizer.organize(posts).topics
    assert "NYC soda ban" in [topic.label, *topic.other_labels]


def test_a_handle_or_an_address_never_names_a_topic(bare_organizer, feed):
    chess = [f"{p.text} @KnightWatch https://pawnstorm.example" for p in feed if "chess" in p.id]
    topics = bare_organizer.organize(chess).topics
    assert topics
    for topic in topics:
        assert {"watch", "knightwatch", "pawnstorm"}.isdisjoint(
            words(" ".join([topic.label, *topic.other_labels]))
        )


def test_a_topic_that_divides_has_subtopics(bare_organizer, feed):
    apple = [Post(f"{part}-{n}", t) for part, texts in APPLE.items() for n, t in enumerate(texts)]
    parts = topic_on(bare_organizer.organize(apple + feed), "TV").subtopics
    assert parts
    assert all(subjects(part).most_common(1)[0][0] in part.label for part in parts)


def test_finer_gives_more_topics_than_broader(organizer, feed):
    apple = [text for texts in APPLE.values() for text in texts]
    posts = apple + [post.text for post in feed]
    counts = [len(organizer.organize(posts, detail=d).topics) for d in ("broader", "finer")]
    assert counts[0] < counts[1]


def test_copies_are_marked_and_do_not_make_a_subject_big(organizer, feed):
    copies = [Post(f"copy-{n}", f"RT @sample_{n}: {UNRELATED[4]}") for n in range(40)]
    overview = organizer.organize(feed + copies)
    assert sorted(post.id for post in copies) in [sorted(ids) for ids in overview.copies]
    assert overview.topics[-1] == topic_on(overview, "copy")
    assert overview.topics[-1].distinct_posts == 1


def test_sharing_a_language_is_not_sharing_a_subject(organizer, feed):
    spanish = [
        "El gato de mi vecina duerme todo el día en la ventana",
        "Los precios de la gasolina suben otra vez en el país",
        "Mañana tengo un examen de matemáticas y no he estudiado",
        "La paella de mi abuela es la mejor que he comido",
    ]
    alike = [Post(f"spanish-{number}", text) for number, text in enumerate(spanish)]
    assert max(subjects(t)["spanish"] for t in organizer.organize(feed + alike).topics) < 3


@pytest.mark.parametrize("form", ["The Sample Daily Gazette: {}", "{}. Read more in our app"])
def test_a_form_that_the_whole_feed_shares_changes_no_topic(organizer, feed, form):
    formed = [Post(post.id, form.format(post.text)) for post in feed]
    overview = organizer.organize(formed)
    assert subjects(topic_on(overview, "chess"))["chess"] >= 10
    assert "Chess" in [topic.label for topic in overview.topics]


def test_unrelated_posts_make_no_topic(bare_organizer):
    assert bare_organizer.organize(UNRELATED).topics == []


def test_order_and_caches_change_nothing(organizer, wikipedia_home, feed):
    organizer.organize(feed[::3])
    shuffled = random.Random(0).sample(feed, len(feed))
    overview = organizer.organize(feed)
    assert overview.topics
    assert overview == Organizer.load(wikipedia_home).organize(shuffled)


@pytest.mark.parametrize("count", [1, 3, 8, 40])
def test_told_a_number_it_gives_that_many_topics(organizer, feed, count):
    overview = organizer.organize(feed, topic_count=count)
    assert len(overview.topics) == count
    assert overview.ungrouped == []


_PIECES = st.sampled_from(
    ["chess", "#", "@", "東京", "U.S.", "ß", "İ", ":", "'s", "ｶﾞ", "-", "3", "|"]
)
_TEXTS = st.lists(_PIECES | st.text(st.characters(), max_size=6), max_size=12).map(" ".join)


@settings(max_examples=40)
@given(st.lists(_TEXTS, max_size=12), st.none() | st.integers(1, 4))
def test_every_post_comes_back_exactly_once(organizer, texts, count):
    overview = organizer.organize(texts * 2, topic_count=count)
    placed = [post_id for topic in overview.topics for post_id in topic.post_ids]
    assert sorted(map(int, placed + overview.ungrouped)) == list(range(1, 2 * len(texts) + 1))
