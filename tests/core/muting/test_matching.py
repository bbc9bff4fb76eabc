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


def test_a_subject_is_caught_in_its_feed_and_post_by_post(organizer, feed):
    subject = [Subject("s", "Baking")]
    alone = [match for post in feed for match in organizer.match(subject, [post])]
    for found in organizer.match(subject, feed), alone:
        assert sum(match.post_id.startswith("baking") for match in found) >= max(
            9, 0.85 * len(found)
        )


def test_words_that_the_whole_feed_shares_do_not_mute_it(bare_organizer, feed):
    posts = [Post(post.id, f"Northmoor University: {post.text}") for post in feed]
    found = bare_organizer.match([Subject("s", "Northmoor University chess")], posts)
    assert sum(match.post_id.startswith("chess") for match in found) >= max(5, 0.7 * len(found))


def test_nothing_to_match_gives_nothing(organizer):
    assert organizer.match([], ["Tea"]) == organizer.match([Subject("s", "Tea")], ["", "🎉"]) == []


def test_a_sister_subject_is_not_caught(bare_organizer):
    cat, dog = "My kitten purrs and kneads the blanket", "Our puppy learned to fetch and sit"
    assert caught(bare_organizer, "cat", cat, dog) == [cat]


@pytest.mark.parametrize("name", ["Politics", "política"])
def test_a_broad_name_catches_the_subjects_within_it(bare_organizer, name):
    posts = [
        "The Senate filibuster stalls the spending bill again",
        "Labour MPs call for a leadership contest after the by-election",
        "Repotted the monstera at last",
    ]
    assert caught(bare_organizer, name, *posts) == posts[:2]


@pytest.mark.parametrize("name", ["Sports injuries", "Video game prices", "Music theory"])
def test_a_part_of_a_broad_subject_spares_its_other_parts(bare_organizer, name):
    posts = [
        "Alcaraz wins Wimbledon in five sets",
        "Official art for The Legend of Zelda: Four Swords",
        "Taylor Swift adds three more Eras Tour dates",
    ]
    assert caught(bare_organizer, name, *posts) == []


@pytest.mark.parametrize(
    ("name", "post", "is_caught"),
    [
        ("@sam", Post("1", "Tea", author="@Sam"), True),
        ("@sam", Post("1", "Tea", author="@sam@social.example"), True),
        ("@sam@social.example", Post("1", "Tea", author="@sam@other.example"), False),
        ("@sam", Post("1", "Tea", author="u/Sam"), True),
        ("u/sam", Post("1", "Tea", author="u/Sam"), True),
        ("u/sam", Post("1", "Tea", author="sam"), True),
        ("u/sam", Post("1", "Thanks, /u/sam"), True),
        ("u/sam", Post("1", "Sam has the menu/sam", author="u/samsung"), False),
        ("@sam", Post("1", "Write to jo@sam.example"), False),
        ("example.org", Post("1", "Tea", links=["https://news.example.org/a"]), True),
        ("example.org", Post("1", "Tea", links=["https://notexample.org/a"]), False),
        ("Node.js", Post("1", "My sourdough rose while Node.js compiled"), True),
        ("news", Post("1", "My new shoes pinch"), False),
        ("Україна", Post("1", "Бабуся пекла хліб в Україні"), True),
        ("IT", Post("1", "It is raining, and it will go on"), False),
        ("WHO", Post("1", "WHO LEFT THE FRIDGE OPEN AGAIN"), False),
    ],
)
def test_handles_domains_and_initials_are_exact(bare_organizer, name, post, is_caught):
    assert bool(bare_organizer.match([Subject("s", name)], [post])) == is_caught


def test_examples_show_what_a_name_means(bare_organizer, feed):
    def chess_caught(subject):
        return sum(m.post_id.startswith("chess") for m in bare_organizer.match([subject], feed))

    examples = [post.id for post in feed if post.id.startswith("chess")][:4]
    assert (
        chess_caught(Subject("s", "Openings", examples=examples))
        > chess_caught(Subject("s", "Openings")) + 4
    )


@pytest.mark.parametrize(
    ("name", "posts"),
    [
        (
            "كرة القدم",
            [
                "سجل المهاجم هدفين في مباراة كرة القدم أمس",
                "طبخت اليوم عدسا بالليمون والكمون",
                "الازدحام على الجسر لا يطاق هذا الصباح",
                "أنهيت قراءة رواية جميلة عن البحر",
                "ارتفع إيجار الشقة مرة أخرى",
            ],
        ),
        (
            "足球",
            [
                "昨晚的足球比赛踢到了点球大战",
                "今天炖了一锅番茄牛腩",
                "早高峰的地铁太挤了",
                "终于读完了那本关于大海的小说",
                "房租又涨了五百块",
            ],
        ),
        (
            "축구",
            [
                "어제 축구는 승부차기까지 갔다",
                "오늘 저녁은 된장찌개를 끓였다",
                "출근길 지하철이 너무 붐빈다",
                "바다에 관한 소설을 드디어 다 읽었다",
                "월세가 또 올랐다",
            ],
        ),
    ],
)
def test_a_mute_spares_other_posts_in_its_language(bare_organizer, name, posts):
    assert caught(bare_organizer, name, *posts) == posts[:1]
