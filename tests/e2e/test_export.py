"""The files that the sidebar's Export saves, and the report as a colleague opens it."""

import json

from playwright.sync_api import expect

from e2e import exports
from e2e.posts import about, mixed, mute, numbered, with_stories


def save(tab, choice):
    tab.button("Export").click()
    with tab.page.expect_download() as download:
        tab.button(choice).click()
    return download.value


def open_report(tab, folder):
    save(tab, "HTML report").save_as(folder / "topics.html")
    report = tab.browser.context.new_page()
    report.goto((folder / "topics.html").as_uri())
    return report


def test_an_export_matches_the_sidebar(browser):
    tab = browser.open("bluesky", exports.POSTS, batch=100).organised(len(exports.POSTS))
    tab.rows.nth(1).click()
    tab.rename("Mine")
    tab.look_away()
    downloads = (save(tab, choice) for choice in exports.CHOICES)
    files = {file.suggested_filename: file.path().read_text("utf-8") for file in downloads}
    exports.assert_matches(files, tab.sidebar.evaluate(exports.OUTLINE))

    browser.context.route("**/v1/export", lambda _: None)  # It hangs.
    tab.button("Export").click()
    tab.button("CSV").click()
    tab.says("Making the file…")
    browser.context.unroute("**/v1/export")


def test_the_report_counts_the_muted_and_the_read_posts_that_it_lacks(browser, tmp_path):
    posts = mixed(32)
    browser.store(mutes={"mutes": [mute("chess")]})
    tab = browser.open("bluesky", posts)
    tab.says("Muted: chess")
    tab.until(lambda: browser.answered("organize") and tab.counts())
    muted = len(posts) - len(tab.shown())
    tab.choose(about("racing", posts))
    tab.button("Mark read").click()
    tab.button("Clear filter").click()
    tab.sidebar.get_by_role("switch", name="Hide read").check()
    tab.says("Hide read (")
    left_out = len(posts) - len(tab.shown())
    assert 0 < muted < left_out < len(posts)

    tab.button("Export").click()
    tab.says(f"It leaves out {left_out} hidden posts.")
    tab.button("Export").click()
    notes = open_report(tab, tmp_path).locator("#notes")
    expect(notes).to_contain_text(f" {muted} items muted or folded")
    expect(notes).to_contain_text(f" {left_out - muted} items hidden as read")


def test_the_briefing_tells_a_story_that_stands_alone(browser, tmp_path):
    news = [
        "Hantavirus outbreak on a cruise ship kills three passengers",
        "Three dead in suspected hantavirus outbreak on Atlantic cruise ship",
        "WHO confirms hantavirus on the cruise ship where three passengers died",
        "Cruise ship with hantavirus outbreak is refused entry to port",
    ]
    posts = with_stories() + numbered([*news, news[0]], first=901)
    tab = browser.open("bluesky", posts, batch=100).organised(len(posts))
    topics = browser.overview()["topics"]
    alone = [topic["label"] for topic in topics if topic["kind"] == "story"]
    within = [story["label"] for topic in topics for story in topic["subtopics"]]
    assert alone
    assert within

    exported = json.loads(save(tab, "JSON").path().read_text("utf-8"))["topics"]
    assert {t["id"]: t["kind"] for t in exported} == {t["id"]: t["kind"] for t in topics}
    briefing = open_report(tab, tmp_path).get_by_role("region", name="Briefing")
    assert sorted(briefing.locator("h3 > button").all_inner_texts()) == sorted(alone + within)
    expect(briefing).to_contain_text("4 without copies")
