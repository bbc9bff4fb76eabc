"""A label must be true of the posts under it, and must be more than a word that they share."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from m3 import Post, PreviousTopic, choosing
from m3.auto.grouping.learned import cluster
from m3.auto.naming.learned import fit, label
from m3.auto.reading.signals import represent
from m3.base.method import Group, Method
from m3.methods import METHODS

ICELAND = [
    "Iceland raises its volcano alert after a night of tremors",
    "Iceland's government moves a fishing town out of the lava's path",
    "Flights to Iceland are running despite the ash, airlines say",
    "Tourists in Iceland are told to keep away from the new fissure",
    "Iceland builds earth walls to steer lava round a power plant",
    "Scientists in Iceland expect the magma to keep rising for weeks",
    "Iceland reopens the road to the evacuated town for one day",
]
CRICKET = [
    "England win the toss and bat first in the cricket at Lord's",
    "What a spell of bowling, five wickets before lunch in the cricket",
    "Rain stops the cricket again with England two wickets down",
]


def posts_of(**subjects):
    return [Post(f"{name}-{n}", t) for name, texts in subjects.items() for n, t in enumerate(texts)]


def ids_of(posts, subject):
    return sorted(post.id for post in posts if post.id.startswith(subject))


def all_labels(overview):
    return [label for topic in overview.topics for label in [topic.label, *topic.other_labels]]


@pytest.fixture
def lumped(monkeypatch):
    """The default method, but for a clusterer that puts every post in one group."""

    def lump(reading, wishes):
        return [Group(np.arange(len(reading.texts)))]

    monkeypatch.setitem(METHODS, "lumped", Method(represent, lump, label, fit))
    return "lumped"


def test_a_stray_leaves_its_group(bare_organizer, lumped):
    posts = posts_of(iceland=ICELAND, cricket=CRICKET[:1])
    overview = bare_organizer.organize(posts, method=lumped)
    assert [topic.post_ids for topic in overview.topics] == [ids_of(posts, "iceland")]
    assert overview.ungrouped == ["cricket-0"]


def test_strays_on_one_subject_become_a_topic(bare_organizer, lumped):
    posts = posts_of(iceland=ICELAND, cricket=CRICKET)
    _, second = bare_organizer.organize(posts, method=lumped).topics
    assert (second.label, second.post_ids) == ("Cricket", ids_of(posts, "cricket"))


def test_a_huge_group_that_no_name_suits_falls_into_its_parts(bare_organizer, feed, monkeypatch):
    def lump(reading, wishes):
        parts = [group.rows for group in cluster(reading, wishes)]
        return [Group(np.sort(np.concatenate(parts)), parts)]

    monkeypatch.setitem(METHODS, "lumped", Method(represent, lump, label, fit))
    monkeypatch.setattr(choosing, "HUGE", 50)
    labels = [topic.label for topic in bare_organizer.organize(feed, method="lumped").topics]
    assert {"Chess", "Formula One"} <= set(labels)


def test_told_a_number_no_post_is_turned_away(bare_organizer, lumped):
    posts = posts_of(iceland=ICELAND, cricket=CRICKET)
    assert bare_organizer.organize(posts, method=lumped, topic_count=1).ungrouped == []


def test_an_earlier_topic_loses_a_plain_stray_and_keeps_its_label(bare_organizer, lumped):
    posts = posts_of(iceland=ICELAND, cricket=CRICKET[:1])
    previous = [PreviousTopic("t", "Iceland", [post.id for post in posts])]
    [topic] = bare_organizer.organize(posts, method=lumped, previous=previous).topics
    assert (topic.id, topic.label, topic.post_ids) == ("t", "Iceland", ids_of(posts, "iceland"))


def test_an_answer_sent_back_as_previous_keeps_its_topics(organizer, feed):
    first = organizer.organize(feed).topics
    previous = [PreviousTopic(topic.id, topic.label, topic.post_ids) for topic in first]
    second = organizer.organize(feed, previous=previous).topics
    assert {(t.id, t.label) for t in first} <= {(t.id, t.label) for t in second}


def test_a_topic_that_outgrows_its_label_gets_another_and_keeps_its_id(bare_organizer, lumped):
    posts = posts_of(iceland=ICELAND, cricket=CRICKET)
    previous = [PreviousTopic("t", "Cricket", ids_of(posts, "cricket"))]
    first, second = bare_organizer.organize(posts, method=lumped, previous=previous).topics
    assert (first.id, first.post_ids) == ("t", ids_of(posts, "iceland"))
    assert second.label == "Cricket"


def test_strays_do_not_take_a_label_from_the_topic_that_has_it(bare_organizer, lumped):
    posts = posts_of(iceland=ICELAND, cricket=CRICKET)
    taken = bare_organizer.organize(posts, method=lumped).topics[0].label
    previous = [
        PreviousTopic("a", "Cricket", ids_of(posts, "cricket")),
        PreviousTopic("b", taken, ids_of(posts, "cricket")),
    ]
    topics = bare_organizer.organize(posts, method=lumped, previous=previous).topics
    assert ids_of(posts, "iceland") in [topic.post_ids for topic in topics]


def test_the_callers_own_label_turns_no_post_away(bare_organizer):
    posts = posts_of(iceland=ICELAND)
    previous = [PreviousTopic("t", "To read later", ids_of(posts, "iceland")[:3])]
    [topic] = bare_organizer.organize(posts, previous=previous).topics
    assert (topic.label, len(topic.post_ids)) == ("To read later", len(ICELAND))


@settings(max_examples=30)
@given(st.text(st.characters(), min_size=1, max_size=12).filter(str.strip))
def test_any_earlier_label_is_kept(bare_organizer, name):
    previous = [PreviousTopic("t", name, ["1", "2", "3", "4", "5"])]
    assert bare_organizer.organize(ICELAND, previous=previous).topics[0].label == name


def test_a_title_in_quotation_marks_is_given_whole(bare_organizer):
    posts = [
        "The last episode of “The Salt Road” left viewers baffled",
        "“The Salt Road” is renewed for a second season",
        "Our guide to every episode of “The Salt Road,” ranked",
    ]
    assert [topic.label for topic in bare_organizer.organize(posts).topics] == ["The Salt Road"]


@pytest.mark.parametrize(
    ("unwanted", "posts"),
    [
        (
            "Zorblat",
            [
                "Our Zorblat testers tried 30 kettles to find the quietest",
                "The kettle that our Zorblat editors use at home",
                "How our Zorblat experts get the scale out of a kettle",
            ],
        ),
        (
            "Drug maker Acmezol",
            [
                "Shares in drug maker Acmezol fall after a failed trial",
                "Regulators question drug maker Acmezol over its trial",
                "Investors sue drug maker Acmezol, citing trial data",
            ],
        ),
        (
            "Gist",
            [
                "I think I got the gist, Margaret",
                "The gist is that nobody knows",
                "Just give me the gist please",
            ],
        ),
        (
            "Bitches",
            ["these bitches be trippin", "bitches never text back", "me and my bitches tonight"],
        ),
    ],
    ids=["source", "description", "chance word", "slur"],
)
def test_what_never_names_a_topic(bare_organizer, lumped, unwanted, posts):
    assert unwanted not in all_labels(bare_organizer.organize(posts, method=lumped))
