import random
from itertools import pairwise

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from m3 import Post, PreviousTopic
from m3.continuity import Standing, heirs

ICELAND = [
    "Iceland raises its volcano alert after a night of tremors",
    "Iceland's government moves a fishing town out of the lava's path",
    "Flights to Iceland are running despite the ash, airlines say",
    "Tourists in Iceland are told to keep away from the new fissure",
    "Iceland builds earth walls to steer lava round a power plant",
    "Scientists in Iceland expect the magma to keep rising for weeks",
    "Iceland reopens the road to the evacuated town for one day",
]


def as_previous(topics):
    return [PreviousTopic(t.id, t.label, t.post_ids, as_previous(t.subtopics)) for t in topics]


def rows(overview):
    return {(row.id, row.label) for top in overview.topics for row in (top, *top.subtopics)}


def ids_on(feed, *subjects):
    return [post.id for post in feed if post.id.startswith(subjects)]


def holder_of(overview, post_ids):
    return max(overview.topics, key=lambda topic: len(set(post_ids) & set(topic.post_ids)))


def test_rows_keep_id_and_label_as_posts_arrive(organizer, feed):
    posts, previous, steps = random.Random(1).sample(feed, len(feed)), [], []
    for end in range(20, len(posts) + 20, 20):
        overview = organizer.organize(posts[:end], previous=previous)
        previous = as_previous(overview.topics)
        steps.append(rows(overview))
    kept = sum(len(one & other) for one, other in pairwise(steps))
    assert kept >= 0.9 * sum(map(len, steps[:-1])) > 0


def test_an_answer_sent_back_as_previous_keeps_its_topics(organizer, feed):
    first = organizer.organize(feed).topics
    again = organizer.organize(feed, previous=as_previous(first))
    assert set() < {(topic.id, topic.label) for topic in first} <= rows(again)


def test_a_previous_topic_that_held_two_subjects_goes_on_in_one(organizer, feed):
    previous = [PreviousTopic("mine", "My name", ids_on(feed, "chess", "baking"))]
    overview = organizer.organize(feed, previous=previous)
    assert holder_of(overview, ids_on(feed, "chess")) != holder_of(overview, ids_on(feed, "baking"))
    assert [topic.label for topic in overview.topics if topic.id == "mine"] == ["My name"]


def test_a_label_that_its_row_has_outgrown_is_changed_under_the_same_id(organizer, feed):
    chess = ids_on(feed, "chess")
    overview = organizer.organize(feed, previous=[PreviousTopic("t", "US politics", chess[:4])])
    topic = holder_of(overview, chess)
    assert (topic.id, topic.label) == ("t", "Chess")


def test_a_story_keeps_its_id_when_it_moves_to_another_level(bare_organizer, feed):
    story = [Post(f"iceland-{number}", text) for number, text in enumerate(ICELAND)]
    inner = PreviousTopic("inner", "To read later", ids_on(story, "iceland"))
    outer = PreviousTopic("outer", "Elsewhere", ids_on(feed, "chess"), [inner])
    assert ("inner", "To read later") in rows(
        bare_organizer.organize(feed + story, previous=[outer])
    )


@settings(max_examples=30)
@given(st.text(st.characters(), min_size=1, max_size=12).filter(str.strip))
def test_any_earlier_label_leaves_its_id(bare_organizer, name):
    previous = [PreviousTopic("t", name, ["1", "2", "3", "4", "5"])]
    assert bare_organizer.organize(ICELAND, previous=previous).topics[0].id == "t"


def test_a_story_that_has_grown_does_not_swap_ids_with_its_subject():
    before = [Standing(np.arange(10), is_top=True), Standing(np.arange(5), is_top=False)]
    subject, story = np.r_[0:7, 20:23], np.r_[0:7, 20]
    after = [Standing(subject, is_top=True), Standing(story, is_top=False)]
    assert heirs(after, before) == {0: 0, 1: 1}
