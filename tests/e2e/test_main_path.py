"""From a timeline to topics to a filtered feed and back, on each site and on each search engine."""

from dataclasses import asdict

import paper_samples
import pytest
from backends import serving
from playwright.sync_api import expect
from small_wikipedia import import_pages
from solr_servers import overheard

from e2e.posts import about, mixed, numbered
from m3 import Organizer

SITES = ["x", "bluesky", "mastodon"]


def walk_the_main_path(tab, wanted):
    """Returns the label of the topic that it clicked."""
    tab.scroll_until_gathered(24)
    tab.organised(24)
    tab.until(lambda: tab.page.evaluate("scrollY") == 0 or tab.scroll(-700))
    tab.organised()
    label, members = tab.topic_holding(wanted)
    assert len(members & wanted) > len(members) / 2
    assert (label, len(members)) in tab.counts()

    tab.topic(label).click()
    expect(tab.topic(label)).to_have_attribute("aria-pressed", "true")
    tab.until(lambda: tab.shown() and tab.shown() == members & tab.on_page())

    tab.button("Load more").click()
    tab.until(lambda: tab.selected_by_backend() - members)
    tab.scroll(300)
    tab.until(lambda: tab.shown() == tab.selected_by_backend() & tab.on_page())
    tab.until(lambda: tab.listed() == tab.selected_by_backend())

    tab.pressed.click()
    tab.until(lambda: tab.shown() == tab.on_page())
    expect(tab.pressed).to_have_count(0)

    tab.button("Collapse sidebar").click()
    expect(tab.rows).to_have_count(0)
    assert tab.sidebar.bounding_box()["width"] < 50
    tab.button("Expand sidebar").click()
    expect(tab.rows.first).to_be_visible()
    return label


@pytest.mark.parametrize("site", SITES)
def test_on_embedded_search(browser, site):
    posts = mixed(120)
    walk_the_main_path(browser.open(site, posts, batch=30), about("racing", posts))


@pytest.fixture(scope="module")
def solr_backend(tmp_path_factory):
    home = import_pages(tmp_path_factory.mktemp("solr-home"), paper_samples.PAGES)
    with serving(home, "--solr") as served:
        assert not served.organize(["hot lava"] * 3, method="m3").json()["notices"]
        yield served


def eruptions_and_matches():
    places = [
        "island",
        "village",
        "harbour",
        "valley",
        "coast",
        "road",
        "farm",
        "town",
        "airport",
        "forest",
        "bay",
        "hill",
    ]
    texts = [
        text
        for place in places * 4
        for text in (
            f"Hot lava and an ash cloud reached the {place}",
            f"The striker scored a late goal for the {place} team",
        )
    ]
    return numbered(texts)


@pytest.mark.parametrize("site", SITES)
def test_on_solr_with_a_label_from_wikipedia(browser, solr_backend, site):
    browser.pair(solr_backend.url, solr_backend.token)
    browser.options().get_by_label("Method").select_option("m3")
    browser.until(lambda: "settings" in browser.stored())
    posts = eruptions_and_matches()
    eruptions = {post["id"] for post in posts if "lava" in post["text"]}

    label = walk_the_main_path(browser.open(site, posts, batch=30), eruptions)

    assert label in paper_samples.PAGES
    assert not any(label.lower() in post["text"].lower() for post in posts)
    assert browser.overview()["notices"] == []


def test_the_default_method_asks_solr_and_gives_the_same_rows(browser, solr_backend, tmp_path):
    posts = eruptions_and_matches()[:40]
    with overheard(solr_backend.home) as heard, serving(solr_backend.home, "--solr") as served:
        browser.pair(served.url, served.token)
        browser.open("bluesky", posts, batch=40).organised(40)
        on_solr = served.organize([post["text"] for post in posts]).json()
        assert browser.overview()["notices"] == on_solr["notices"] == []
        assert rows_of(browser.overview()["topics"]) == rows_of(on_solr["topics"])
    assert b"lava" in heard

    embedded = Organizer.load(import_pages(tmp_path, paper_samples.PAGES))
    topics = asdict(embedded.organize([post["text"] for post in posts]))["topics"]
    assert on_solr["topics"] == topics != []


def rows_of(topics):
    return [(topic["label"], len(topic["post_ids"]), topic["wikipedia"]) for topic in topics]


def test_x_lists_the_posts_that_it_has_recycled(browser):
    posts = mixed(60)
    tab = browser.open("x", posts, batch=60)
    tab.scroll_until_gathered(60)
    label, members = tab.organised(60).topic_holding(about("baking", posts))
    assert len(tab.on_page()) < 20

    tab.topic(label).click()
    tab.until(lambda: tab.listed() == members)
    tab.until(
        lambda: f"{len(tab.shown())} of {len(members)} on this page" in tab.sidebar.inner_text()
    )
    link = tab.sidebar.get_by_role("list", name="Posts").get_by_role("link").first
    expect(link).to_have_attribute("href", f"https://x.com/sample/status/{min(members, key=int)}")


def test_escape_restores_the_feed_and_the_place_in_it(browser):
    tab = browser.open("bluesky", mixed(40)).organised(40)
    tab.scroll(1730)
    place = tab.place()
    tab.rows.first.click()
    tab.until(lambda: len(tab.shown()) < 20)
    assert tab.place(), "The filter left the window empty."

    tab.page.keyboard.press("Escape")
    tab.until(lambda: len(tab.shown()) == 40 and tab.place() == place)
