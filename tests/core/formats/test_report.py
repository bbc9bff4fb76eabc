"""The report, opened in a real browser."""

import pytest
from playwright.sync_api import expect, sync_playwright

from m3 import Article, Organizer, Overview, Topic
from m3.formats import Reading, Record, write_result

MARKUP = '</script><img src="http://127.0.0.1:9/x" onerror="window.ran=1"><b>bold</b> $title'
POSTS = [
    ("Green tea at dawn", "sample_tea"),
    ("Black tea with milk", "sample_tea"),
    ("A pot of oolong", "sample_pot"),
    ("Ferrari wins at Monza", "sample_racing"),
    (MARKUP, "<i>sample_markup</i>"),
    ("Nothing in particular", "sample_pot"),
]


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    records = [
        Record(text, str(n), author, created_at=f"2024-0{n}-01", url="javascript:window.ran=1")
        for n, (text, author) in enumerate(POSTS, start=1)
    ]
    tea = Topic(
        "t1",
        "Tea",
        ["1", "2", "3"],
        Article("Tea", "https://en.wikipedia.org/wiki/Tea", "Tea is a drink."),
        subtopics=[Topic("t1.1", "Green tea", ["1"]), Topic("t1.2", "Dark tea", ["2", "3"])],
    )
    overview = Overview([tea, Topic("t2", "<u>Racing</u>", ["4", "5"])], ["6"])
    path = folder / "report.html"
    write_result(path, Reading(records), overview, Organizer.load(folder), title="<s>Mine</s>")
    return path


@pytest.fixture(scope="module")
def report_browser(chromium_path):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path)


@pytest.fixture
def page(report_browser, report):
    page = report_browser.new_page(locale="en-GB")
    requested, errors = [], []
    page.on("request", lambda request: requested.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    page.goto(report.as_uri())
    yield page
    page.close()
    assert (requested, errors) == ([report.as_uri()], [])


def shown(page):
    return page.locator("#posts .text")


def test_topics_stand_by_size_over_a_map_and_a_chart(page):
    rows = page.get_by_role("navigation", name="Topics").get_by_role("button")
    expect(rows).to_have_text(["Tea3", "<u>Racing</u>2", "Ungrouped1"])
    expect(page.locator("#totals")).to_contain_text("6 posts · 2 topics · 4 authors")
    expect(page.locator("#map circle")).to_have_count(2)
    page.locator("#volume .period").first.click()
    expect(shown(page)).to_have_text(["Green tea at dawn"])


def test_clicks_narrow_to_a_topic_a_subtopic_and_an_author(page):
    page.get_by_role("button", name="Tea 3").click()
    expect(shown(page)).to_have_count(3)
    expect(page.locator("#detail")).to_contain_text("Tea is a drink.")
    expect(page.locator(".typical .text")).to_have_count(3)
    expect(page.locator(".authors .row")).to_have_text(["sample_tea2", "sample_pot1"])
    page.get_by_role("button", name="Dark tea 2").click()
    expect(shown(page)).to_have_text(["A pot of oolong", "Black tea with milk"])
    page.locator(".authors").get_by_role("button", name="sample_pot").click()
    expect(shown(page)).to_have_text(["A pot of oolong"])
    page.keyboard.press("Escape")
    expect(shown(page)).to_have_count(6)


def test_search_finds_and_marks_words(page):
    page.get_by_role("searchbox").fill("monza FERRARI")
    expect(shown(page)).to_have_text(["Ferrari wins at Monza"])
    expect(page.locator("#posts mark")).to_have_text(["Ferrari", "Monza"])


def test_markup_is_shown_as_text(page):
    page.locator("#map circle").last.click()
    expect(shown(page)).to_have_text([MARKUP, "Ferrari wins at Monza"])
    expect(page.get_by_role("heading", level=1)).to_have_text("<s>Mine</s>")
    expect(page.locator("img, b, i, u, s, #posts a")).to_have_count(0)
    assert page.evaluate("window.ran") is None
