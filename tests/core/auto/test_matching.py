import pytest

from m3 import Post, Subject


def caught(organizer, name, *texts):
    return [texts[int(match.post_id) - 1] for match in organizer.match([Subject("s", name)], texts)]


def test_a_subject_is_caught_by_meaning_with_the_word_that_gave_it_away(organizer):
    posts = ["Ferrari botched the pit stop and lost the race on lap 40", "My sourdough rose well"]
    [match] = organizer.match([Subject("s", "Formula One")], posts)
    assert (match.post_id, match.subject_id) == ("1", "s")
    assert match.reason in ("Ferrari", "race", "lap")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("cat", "Two cats on the roof"),
        ("Formula One", "Here we go #FormulaOne"),
        ("Formula One", "here we go #formulaone"),
        ("Pokémon", "new pokemon cards"),
        ("The Who", "Tickets for The Who are on sale"),
        ("C++", "Templates in C++ hurt"),
        ("地震", "今朝東京で地震がありました"),
        ("🍕", "Dinner 🍕"),
    ],
)
def test_the_name_itself_is_always_caught(bare_organizer, name, text):
    assert caught(bare_organizer, name, text) == [text]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("cat", "A new category of tax relief"),
        ("cat", "Budget vote today https://example.org/cat"),
        ("C++", "Vitamin C helps with colds"),
        (" ", "Anything at all"),
    ],
)
def test_a_likeness_of_spelling_is_not_caught(organizer, name, text):
    assert caught(organizer, name, text) == []


def test_a_card_counts_as_part_of_its_post(organizer):
    post = Post("1", "Look at this", context="Chess champion resigns in eleven moves")
    assert [match.post_id for match in organizer.match([Subject("s", "chess")], [post])] == ["1"]


def test_other_posts_do_not_sway_a_match(organizer, feed):
    subject = [Subject("s", "Baking")]
    together = organizer.match(subject, feed)
    alone = [match for post in feed for match in organizer.match(subject, [post])]
    assert len(together) > 8
    assert sum(match.post_id.startswith("baking") for match in together) >= 0.9 * len(together)
    assert set(together) == set(alone)


def test_nothing_to_match_gives_nothing(organizer):
    assert organizer.match([], ["Tea"]) == organizer.match([Subject("s", "Tea")], ["", "🎉"]) == []


def test_a_sister_subject_is_not_caught(bare_organizer):
    cat, dog = "My kitten purrs and kneads the blanket", "Our puppy learned to fetch and sit"
    assert caught(bare_organizer, "cat", cat, dog) == [cat]


def test_a_broad_name_catches_the_subjects_within_it(bare_organizer):
    posts = [
        "The Senate filibuster stalls the spending bill again",
        "Labour MPs call for a leadership contest after the by-election",
        "Repotted the monstera at last",
    ]
    assert caught(bare_organizer, "Politics", *posts) == posts[:2]
