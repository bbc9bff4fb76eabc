"""The report, opened in a real browser."""

import re
from collections import Counter
from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect, sync_playwright

from m3 import Article, Organizer, Overview, Topic
from m3.formats import Reading, Record, write_result

DESKTOP, PHONE = {"width": 1280, "height": 720}, {"width": 375, "height": 667}
on_both_screens = pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["desktop", "phone"])

MARKUP = '</script><img src="http://127.0.0.1:9/x" onerror="window.ran=1"><b>bold</b> $title'
LONG = "\n".join(f"Line {n} of a long post" for n in range(40)) + " lapsang"
ARABIC = "@sample_with_a_long_handle شاي أخضر"
HEADLINE = "Frost ruins the tea harvest"
FROST = [HEADLINE, *(f"Frost has hit tea garden {n}" for n in range(7))]
RACE = [f"Ferrari wins lap {n} at Monza" for n in range(5)]
LOOSE = [
    *("Trump’s tariffs", "Trump's speech", "Nicolás Maduro speaks", "Maduro and Nicolas differ"),
    *("AI is said to rain", "It said rain again", "新的AI模型发布了", LONG, ARABIC),
]


@pytest.fixture(scope="module")
def make_report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    organizer = Organizer.load(folder)

    def make(name, reading, overview):
        write_result(folder / name, reading, overview, organizer, title="<s>Mine</s>")
        return folder / name

    return make


@pytest.fixture(scope="module")
def report(make_report):
    """A post a day, in this order, then one with no date."""
    texts = [*RACE, MARKUP, *LOOSE, "Oolong", "Chai", "Mate", "Teapots", *FROST]
    ids = {text: str(n) for n, text in enumerate(texts)}
    records = [
        Record(text, str(n), f"sample_{'ab'[n % 2]}", created_at=f"2024-03-{n + 1:02}")
        for n, text in enumerate(texts)
    ]
    for record in records:
        record.url, record.origin = "javascript:window.ran=1", "own"
    records.append(Record("", "card", "<i>c</i>", "A card about samovars", origin="like"))

    def topic(label, members, **more):
        return Topic(label, label, [ids[text] for text in members], **more)

    kinds = ["Oolong", "Chai", "Mate"]
    tea = topic(
        "Tea",
        [*FROST, *kinds, "Teapots"],
        wikipedia=Article("Tea", "https://en.wikipedia.org/wiki/Tea", "Tea is a drink."),
        subtopics=[
            topic("Frost", FROST, headline=HEADLINE),
            topic("Kinds", kinds, headline="Chai"),
        ],
    )
    racing = topic("<u>Racing</u>", [*RACE, MARKUP], headline="Ferrari wins", kind="story")
    overview = Overview([tea, racing], [*(ids[text] for text in LOOSE), "card"])
    reading = Reading(records, Counter({"with no text": 2, "muted": 3}))
    return make_report("report.html", reading, overview)


@pytest.fixture(scope="module")
def crowded_report(make_report):
    """The last of 45 topics is the largest, but is all copies."""
    sizes = [*[3] * 44, 30]
    members = [[f"{topic}-{n}" for n in range(size)] for topic, size in enumerate(sizes)]
    ids = [post_id for group in members for post_id in group]
    records = [
        Record(f"Post {i}", i, created_at=f"2024-03-{n % 28 + 1:02}") for n, i in enumerate(ids)
    ]
    topics = [
        Topic(str(n), f"Topic {n}", group, headline="News") for n, group in enumerate(members)
    ]
    return make_report("crowded.html", Reading(records), Overview(topics, [], [members[-1]]))


@pytest.fixture(scope="module")
def report_browser(chromium_path):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path)


@pytest.fixture
def visit(report_browser):
    page = report_browser.new_page(locale="en-GB")
    opened, requested, errors = [], [], []
    page.on("request", lambda request: requested.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))

    def visit(path, screen=DESKTOP):
        opened.append(path.as_uri())
        page.set_viewport_size(screen)
        page.goto(path.as_uri())
        return page

    yield visit
    page.close()
    assert (requested, errors) == (opened, [])


@pytest.fixture
def page(visit, report):
    return visit(report)


def shown(page):
    return page.locator("#posts .text")


def row(page, name):
    return page.get_by_role("navigation", name="Topics").get_by_role("button", name=name)


def rows(page):
    names, counts = (page.locator(f"nav {part}").all_inner_texts() for part in (".name", ".count"))
    return [f"{name} {count}" for name, count in zip(names, counts, strict=True)]


def merge(page, source, target):
    page.get_by_role("button", name=f"Merge {source}").click()
    page.get_by_label("Into").select_option(label=target)
    page.get_by_role("dialog").get_by_role("button", name="Merge").click()


def test_the_briefing_gives_each_story_its_headline_share_trend_and_two_posts(page):
    stories = page.get_by_role("region", name="Briefing").locator(".story")
    expect(stories.locator("h3")).to_have_text(["Frost in Tea", "<u>Racing</u>", "Kinds in Tea"])
    expect(stories.first.locator(".headline")).to_have_text(HEADLINE)
    expect(stories.first).to_contain_text("8 posts, 29% of all")
    expect(stories.locator(".trend").first).to_have_text("▲ Rising: 0 → 8")
    expect(stories.locator(".trend").nth(1)).to_have_text("▼ Falling: 6 → 0")
    expect(stories.first.locator(".text")).to_have_text([re.compile("tea garden")] * 2)
    assert rows(page) == ["Tea 12", "Frost 8", "Kinds 3", "<u>Racing</u> 6", "Everything else 10"]


def test_the_briefing_has_ten_stories_and_counts_copies_once(visit, crowded_report):
    page = visit(crowded_report)
    expect(page.locator(".story h3")).to_have_text([f"Topic {n}" for n in range(10)])


def test_renamed_and_merged_rows_are_saved(page, visit, tmp_path):
    page.get_by_role("button", name="Rename Frost").click()
    page.get_by_label("Name", exact=True).fill("</script>Cold")
    page.keyboard.press("Enter")
    merge(page, "<u>Racing</u>", "Kinds (3), in Tea")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save").click()
    download.value.save_as(tmp_path / "saved.html")
    visit(tmp_path / "saved.html")
    assert rows(page) == ["Tea 18", "Kinds 9", "</script>Cold 8", "Everything else 10"]
    row(page, "Kinds").click()
    expect(shown(page)).to_have_count(9)


def test_a_story_leaves_its_subject_when_merged_and_undo_brings_it_back(page):
    before = rows(page)
    merge(page, "Frost", "<u>Racing</u> (6)")
    assert rows(page) == ["<u>Racing</u> 14", "Tea 4", "Kinds 3", "Everything else 10"]
    page.get_by_role("button", name="Undo").click()
    assert rows(page) == before


def test_filters_add_up_and_the_card_follows_them(page):
    page.locator("#posts").get_by_role("button", name="sample_a").first.click()
    row(page, "Tea 6").click()
    expect(shown(page)).to_have_count(6)
    expect(page.locator("#detail h2")).to_have_text("Tea 6 of its 12 posts")
    expect(page.locator("#detail")).to_contain_text("Tea is a drink.")
    page.get_by_role("searchbox").fill("garden")
    expect(page.locator("#detail h2")).to_have_text("Tea 4 of its 12 posts")
    expect(page.locator(".authors .chip")).to_have_text(["sample_a 4", "sample_b 3"])
    page.keyboard.press("Escape")
    expect(page.get_by_role("status")).to_have_text("28 posts")


def test_search_folds_matches_whole_words_and_takes_phrases(page):
    for query, marked in {
        "trump's": ["Trump's", "Trump’s"],
        "nicolas MADURO": ["Maduro", "Nicolas", "Nicolás", "Maduro"],
        "“nicolás maduro”": ["Nicolás Maduro"],
        "ai": ["AI", "AI"],
        "模型": ["模型"],
        "samovar*": ["samovar"],
    }.items():
        page.get_by_role("searchbox").fill(query)
        expect(page.locator("#posts mark")).to_have_text(marked)
        expect(page.locator("#posts li:not(:has(mark))")).to_have_count(0)
    expect(page.locator("#posts .context")).to_have_text("A card about samovars")


@on_both_screens
def test_a_result_comes_into_view_and_so_does_the_lack_of_one(visit, report, screen):
    page = visit(report, screen)
    for control in (
        row(page, "Frost"),
        page.locator("#map circle").first,
        page.locator(".period").last,
    ):
        control.click()
        expect(shown(page).first).to_be_in_viewport()
        page.keyboard.press("Escape")
    page.get_by_role("searchbox").fill("zebra")
    expect(page.get_by_text("No post matches.")).to_be_in_viewport()


@on_both_screens
def test_the_map_has_the_largest_topics_and_the_charts_fit(visit, crowded_report, screen):
    page = visit(crowded_report, screen)
    expect(page.locator("#map-note")).to_contain_text("The 40 largest topics")
    expect(page.locator("#map text").first).to_have_text("Topic 44")
    boxes = page.locator("#map text, .period").evaluate_all(
        "nodes => nodes.map(node => node.getBoundingClientRect().toJSON())"
    )
    assert all(0 <= box["left"] < box["right"] <= screen["width"] for box in boxes)
    assert min(box["height"] for box in boxes) > 10


@pytest.mark.parametrize(
    ("days_apart", "label"), [(20, r"1\s*–\s*7 Jan 2001: 1 post"), (400, "Q1 2001: 1 post")]
)
def test_a_bar_names_its_whole_period_despite_a_stray_date(make_report, visit, days_apart, label):
    dates = [datetime(2001, 1, 2) + timedelta(n * days_apart) for n in range(10)]
    dates += [datetime(1970, 1, 1)] if days_apart < 100 else []
    records = [Record("Tea", str(n), created_at=date.isoformat()) for n, date in enumerate(dates)]
    page = visit(make_report("dates.html", Reading(records), Overview([], [r.id for r in records])))
    expect(page.locator(".period").first).to_have_accessible_name(re.compile(label))
    assert ("1 post dated far from the rest" in page.inner_text("#notes")) == (len(dates) > 10)


def test_bars_are_reached_by_keyboard(page):
    page.locator(".bubble").first.focus()
    for key in ("Tab", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(shown(page)).to_have_text([RACE[1]])
    expect(page.get_by_role("button", name="2 Mar 2024: 1 post").first).to_be_focused()


@pytest.mark.parametrize("key", ["Enter", "Space"])
def test_a_bubble_is_pressed_by_keyboard(page, key):
    page.locator(".bubble").first.press(key)
    expect(page.get_by_role("status")).to_have_text("12 posts")


def test_a_long_post_is_folded_unless_that_hides_a_match(page):
    post = page.locator("#posts li", has_text="Line 39")
    assert post.bounding_box()["height"] < 250
    post.get_by_role("button", name="Show all").click()
    assert post.bounding_box()["height"] > 800
    page.get_by_role("searchbox").fill("lapsang")
    expect(post.get_by_role("button", name="Show less")).to_be_visible()


def test_a_handle_does_not_turn_a_right_to_left_post(page):
    expect(shown(page).filter(has_text=ARABIC)).to_have_css("direction", "rtl")


def test_likes_are_told_from_own_posts(page):
    page.get_by_role("button", name="Your likes 1").click()
    expect(page.locator("#posts .badge")).to_have_text(["Liked"])
    page.get_by_role("button", name="Your posts 27").click()
    expect(page.locator("#posts .badge")).to_have_text(["Yours"] * 27)


@on_both_screens
def test_what_is_left_out_is_said_at_the_top(visit, report, screen):
    notes = visit(report, screen).locator("#notes")
    expect(notes).to_be_in_viewport()
    for words in ("3 items muted", "2 items with no text", "1 post with no date"):
        expect(notes).to_contain_text(words)


def test_markup_is_shown_as_text(page):
    row(page, "<u>Racing</u>").click()
    expect(shown(page).filter(has_text="bold")).to_have_text(MARKUP)
    expect(page.get_by_role("heading", level=1)).to_have_text("<s>Mine</s>")
    expect(page.locator("img, b, i, u, s, #posts a")).to_have_count(0)
    assert page.evaluate("window.ran") is None


@pytest.mark.parametrize(
    ("kind", "totals"), [("story", "1 subject · 1 story"), ("subject", "2 subjects")]
)
def test_a_subject_without_stories_counts_as_a_subject(visit, make_report, kind, totals):
    records = [Record("Tea", "1"), Record("Frost", "2")]
    topics = [Topic("a", "Tea", ["1"]), Topic("b", "Frost", ["2"], kind=kind)]
    page = visit(make_report("totals.html", Reading(records), Overview(topics, [])))
    expect(page.locator("#totals")).to_have_text(f"2 posts · {totals}")
