import numpy as np
import pytest
from small_wikipedia import import_pages

from m3 import Organizer
from m3.auto.naming.portraits import portray
from m3.auto.naming.ranking import rank_labels
from m3.auto.reading.feed import read_feed
from m3.base.corpus import Corpus
from m3.base.method import Group, Label
from m3.text.cleaning import clean

HOBBIES = {
    "Pottery": [
        "Opened the kiln and half the mugs had cracked",
        "First time centring stoneware on the wheel without a wobble",
        "This celadon glaze pools beautifully at cone 10",
        "Trimming greenware all afternoon",
    ],
    "Knitting": [
        "Dropped a stitch forty rows ago and only just noticed",
        "Cast on a cardigan in merino",
        "Circular needles make socks so much quicker",
        "One skein short of finishing this shawl",
    ],
    "Birds": [
        "A goldcrest at the feeder this morning",
        "Warblers are back in the reeds, and I heard a cuckoo",
        "Two herons and a kingfisher on one short walk",
        "The swifts have left their nests",
    ],
}


@pytest.mark.xfail(strict=True, reason="Among so few posts, the encoder does not see the pottery")
def test_posts_that_share_no_word_are_grouped_and_named_by_their_subject(bare_organizer):
    posts = [post for own in HOBBIES.values() for post in own]
    found = {
        topic.label: [posts[int(post_id) - 1] for post_id in topic.post_ids]
        for topic in bare_organizer.organize(posts).topics
    }
    assert found.keys() == HOBBIES.keys()
    for hobby, own in found.items():
        assert len(own) >= 3
        assert set(own) <= set(HOBBIES[hobby])


def test_a_mix_of_sister_subjects_takes_the_broader_name(bare_organizer):
    posts = [
        "The goalkeeper saved two penalties in the cup final",
        "A hole in one on the eighteenth wins the tournament",
        "She took the third set on a tiebreak to win the title",
        "A buzzer-beating three sends the playoff game to overtime",
        "He hit a walk-off home run in the ninth inning",
    ]
    [topic] = bare_organizer.organize(posts, topic_count=1).topics
    assert topic.label == "Sports"


def test_a_namesake_is_not_the_article_of_a_topic(tmp_path):
    lead = "The '''Oracle''' was a priestess of Apollo at Delphi in ancient Greek mythology."
    heroes = {f"Hero {n}": "A Greek hero who consulted the [[Oracle]]." for n in range(9)}
    import_pages(tmp_path, {"Oracle": lead, **heroes})
    organizer = Organizer.load(tmp_path)
    databases = [
        "My Oracle query ignores the index on this table",
        "Writing a stored procedure in Oracle with a SQL cursor",
        "How do I join two tables across schemas in Oracle?",
        "Migrating a database from Oracle to Postgres",
    ]
    myths = [
        "Oedipus fled Corinth because of the Oracle",
        "Apollo spoke through the Oracle at Delphi",
        "The Oracle told Heracles to serve a king",
        "Every Greek myth has someone misread the Oracle",
    ]

    def article(posts):
        feed = read_feed(Corpus(organizer.resources, [clean(post) for post in posts]))
        [portrait] = portray(feed, [(Group(np.arange(len(posts))), Label("Oracle"))])
        return portrait.concept

    assert article(databases) is None
    assert organizer.resources.wikipedia.store.title(article(myths)) == "Oracle"


@pytest.mark.parametrize(
    ("lead", "is_shown"),
    [
        ("is the art of arranging sounds into melody and rhythm, as in a song.", True),
        ("is the third album by an American singer and songwriter.", False),
    ],
)
def test_a_subject_is_not_a_work_of_its_name(tmp_path, lead, is_shown):
    import_pages(tmp_path, {"Music": f"'''Music''' {lead}"})
    posts = ["Listening to new music all day", "That album has the best songs", "What a concert"]
    feed = read_feed(Corpus(Organizer.load(tmp_path).resources, [*map(clean, posts)]))
    [portrait] = portray(feed, [(Group(np.arange(len(posts))), Label("Music"))])
    assert (portrait.concept is not None) == is_shown


def test_a_title_with_a_name_that_no_post_has_names_another_event(tmp_path):
    lead = "The '''Iran–Iraq War''' was a war between Iran and Iraq in the 1980s."
    import_pages(tmp_path, {"Iran–Iraq War": lead})
    posts = [
        "The war in Iran enters its third week",
        "Oil climbs as the Iran war spreads to the Gulf",
        "Iran says the war will go on until the strikes end",
        "What the war with Iran means for flights",
    ]
    corpus = Corpus(Organizer.load(tmp_path).resources, [*map(clean, posts)])
    [ranked] = rank_labels(corpus, read_feed(corpus), [Group(np.arange(len(posts)), is_story=True)])
    assert {label.text: label.confidence for label in ranked}["Iran–Iraq War"] == 0
