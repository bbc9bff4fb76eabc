"""When the site loads, and who scrolls: only ever at the user's request."""

import time
from contextlib import suppress

import pytest
from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect

from e2e.posts import mixed

SITES = ["x", "bluesky", "mastodon"]
QUIET_SECONDS = 15


def select_one_post(tab):
    tab.organised(5).rows.first.click()
    remove = tab.sidebar.get_by_role("button", name="Remove from topic")
    tab.until(tab.listed)

    def is_one_left():
        # The list may lag behind a click, or grow with a later answer. Its first post always stays.
        if len(tab.listed()) > 1:
            with suppress(PlaywrightTimeout):
                remove.nth(1).click(timeout=2000)
        return len(tab.listed()) == len(tab.shown()) == 1

    tab.until(is_one_left)


def test_a_filter_never_makes_a_site_load(browser):
    tabs = {}
    for site in SITES:
        tabs[site] = browser.open(site, mixed(200), batch=20)
        select_one_post(tabs[site])
    started = time.monotonic()
    for tab in tabs.values():
        tab.page.bring_to_front()
        tab.scroll(2000)
        tab.scroll(2000)
    browser.until(lambda: time.monotonic() - started > QUIET_SECONDS)
    assert {site: tab.loads() for site, tab in tabs.items()} == dict.fromkeys(SITES, 1)

    # A site that polls may catch sight of its end during a jump there, but only once.
    for tab in tabs.values():
        tab.page.evaluate("scrollTo(0, 1e6)")
        tab.frames(40)
        assert tab.loads() <= 2


@pytest.mark.parametrize("site", SITES)
def test_load_more_fetches_one_batch(browser, site):
    tab = browser.open(site, mixed(200), batch=20)
    tab.organised(5).rows.first.click()
    for loads in (2, 3):
        before = tab.gathered()
        tab.button("Load more").click()
        tab.until(lambda before=before: tab.gathered() > before)
        expect(tab.sidebar).not_to_contain_text("Loading")
        tab.organised().frames(20)
        # X may hold posts that it has fetched and not yet shown.
        assert tab.loads() == loads or (site == "x" and tab.loads() == loads - 1)
        assert tab.page.evaluate("scrollY") == 0


def test_load_more_on_x_from_far_above_the_end(browser):
    tab = browser.open("x", mixed(200), batch=20)
    tab.scroll_until_gathered(70)
    tab.page.evaluate("scrollTo(0, 0)")
    tab.organised().rows.first.click()
    before = tab.gathered()
    tab.button("Load more").click()
    tab.until(lambda: tab.gathered() >= before + 10 and tab.page.evaluate("scrollY") == 0)
    assert tab.gathered() <= before + 40


def test_load_more_leaves_the_window_and_the_read_marks_alone(browser):
    tab = browser.open("bluesky", mixed(200, ("racing", "baking")), batch=80, delay=1500)
    tab.organised(80).rows.first.click()
    tab.frames(90)
    read = tab.gathered() - tab.unread()
    tab.page.evaluate("addEventListener('scroll', (event) => (window.moved ||= event.isTrusted))")
    tab.button("Load more").click()
    tab.organised(160)
    assert not tab.page.evaluate("window.moved")
    assert tab.gathered() - tab.unread() == read


def test_load_more_never_swaps_the_chosen_topic_for_a_wider_one(browser, answering):
    def widened(answer):
        everything = [id_ for topic in answer["topics"] for id_ in topic["post_ids"]]
        chosen = next(topic for topic in answer["topics"] if topic["label"] == label)
        return {"topics": [chosen | {"label": "Pastimes", "post_ids": everything, "subtopics": []}]}

    tab = browser.open("bluesky", mixed(48), batch=24).organised(24)
    label = tab.choose({"1"})
    members = tab.until(tab.listed)
    answering("/v1/organize", widened)
    tab.button("Load more").click()
    expect(tab.topic("Pastimes")).to_be_visible()
    expect(tab.topic(label)).to_have_attribute("aria-pressed", "true")
    assert tab.shown() == members


def test_a_feed_stays_one_across_the_phone_layout(browser):
    tab = browser.open("bluesky", mixed(400), batch=20, width=768)
    tab.until(tab.shown)
    tab.page.set_viewport_size({"width": 1536, "height": 800})
    tab.organised(20).rows.first.click()
    tab.button("Load more").click()
    tab.organised(40).frames(30)
    assert (tab.loads(), tab.page.evaluate("scrollY")) == (2, 0)
    assert tab.shown() == tab.listed()


def test_catch_up_waits_for_a_slow_site_and_says_when_nothing_comes(browser):
    posts = mixed(36)
    tab = browser.open("bluesky", posts[:24], batch=12, delay=7000).organised(12)
    tab.button("Catch up").click()
    tab.says("Waiting for the site")
    tab.says("Catching up: 24 posts")
    tab.says("The site sent no more posts")
    tab.add(posts[24:])
    expect(tab.sidebar).not_to_contain_text("no more posts")


def test_applying_a_filter_again_changes_nothing(browser):
    tab = browser.open("bluesky", mixed(24)).organised(24)
    tab.rows.first.click()
    tab.until(lambda: tab.shown() == tab.listed())
    tab.page.evaluate("""() => {
        window.changes = 0;
        const everything = { subtree: true, childList: true, attributes: true };
        new MutationObserver((records) => (changes += records.length))
            .observe(document.querySelector("main"), everything);
    }""")
    tab.button("Mark read").click()
    tab.frames(20)
    assert tab.page.evaluate("changes") == 0


def test_catch_up_gathers_200_posts_at_a_human_pace_and_returns(browser):
    tab = browser.open("x", mixed(400), batch=20)
    tab.organised(5).scroll(650)
    place = tab.place()
    started = time.monotonic()
    tab.button("Catch up").click()
    expect(tab.sidebar.get_by_role("progressbar")).to_be_visible()
    expect(tab.button("Catch up")).to_be_visible()

    assert 200 <= tab.gathered() < 220
    assert time.monotonic() - started > 15
    tab.until(lambda: tab.place() == place)
    tab.organised(200)
    assert {int(id_) for id_ in browser.sent_posts()} >= set(range(1, 200))


def test_stop_ends_a_catch_up_and_returns(browser):
    tab = browser.open("mastodon", mixed(400), batch=12).organised(12)
    tab.button("Catch up").click()
    tab.until(lambda: tab.gathered() > 12)
    tab.button("Stop").click()
    tab.until(lambda: tab.page.evaluate("scrollY") == 0)
    expect(tab.button("Catch up")).to_be_visible()
    assert tab.gathered() < 100


def test_new_topics_never_scroll_the_page(browser):
    tab = browser.open("bluesky", mixed(20)).organised(20)
    tab.scroll(500)
    place = tab.place()
    tab.add(mixed(20, ("code", "garden"), first=21))
    tab.organised(40)
    assert tab.place() == place


def test_clearing_a_filter_on_bluesky_lays_out_only_the_posts_near_the_window(browser):
    laid_out = """() => [...document.querySelectorAll("[data-testid=postText]")]
        .filter((text) => text.checkVisibility({ contentVisibilityAuto: true })).length"""
    tab = browser.open("bluesky", mixed(200), batch=200).organised(200)
    tab.rows.first.click()
    tab.until(lambda: len(tab.shown()) < 200)
    tab.button("Clear filter").click()
    tab.until(lambda: len(tab.shown()) == 200)
    tab.frames(4)
    assert 5 < tab.page.evaluate(laid_out) < 50
