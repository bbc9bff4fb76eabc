"""What lasts from visit to visit, and what must not."""

import json
import re

import pytest
from playwright.sync_api import expect

from e2e.browser import launch
from e2e.posts import about, mixed, mute

POSTS = mixed(200)
MARKER = "zanzibarquokka"


def visits(browser):
    return [record for key, record in browser.stored().items() if key.startswith("visit ")]


def read_all(tab):
    tab.button("Mark all read").click()
    size = tab.gathered()
    tab.until(lambda: sum(len(visit["read"]) for visit in visits(tab.browser)) == size)


def test_two_visits_with_a_restart_between(playwright, chromium_path, backend, tmp_path):
    posts = [post | {"id": f"7654321{post['id']}"} for post in POSTS]
    posts[35] |= {"text": f"{posts[35]['text']} {MARKER}", "card": MARKER, "author": MARKER}
    with launch(playwright, chromium_path, backend, tmp_path) as morning:
        tab = morning.open("bluesky", posts[30:], batch=32).organised(32)
        assert any(MARKER in post["text"] for post in morning.sent_posts().values())
        tab.choose(about("racing", posts))
        tab.rename("Fast cars")
        tab.choose({posts[35]["id"]})
        tab.button("Follow").click()
        tab.button("Clear filter").click()
        tab.choose(about("baking", posts))
        tab.mute_selection()
        read_all(tab)

    with launch(playwright, chromium_path, backend, tmp_path) as evening:
        tab = evening.open("bluesky", posts, batch=20)
        tab.says(re.compile(r"20 new since \d+:\d\d"))
        tab.button("Catch up").click()
        expect(tab.button("Read older")).to_be_visible()
        tab.says("30 new since")
        assert tab.gathered() == 40
        expect(tab.topic("Fast cars")).to_be_visible()
        expect(tab.rows.first).to_contain_text("followed")

        tab.sidebar.get_by_role("switch", name="Hide read").check()
        tab.until(lambda: tab.shown() and tab.shown() <= {post["id"] for post in posts[:30]})
        assert posts[28]["id"] in tab.shown()

    kept = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    assert any(b"Fast cars" in content for content in kept.values())
    for secret in (MARKER, posts[40]["id"]):
        for encoded in (secret.encode(), secret.encode("utf-16-le")):
            assert [path for path, content in kept.items() if encoded in content] == []


@pytest.mark.parametrize("site", ["x", "mastodon"])
def test_read_posts_stay_read_and_can_be_hidden(browser, site):
    def marked():
        return sum(len(visit["read"]) for visit in visits(browser))

    tab = browser.open(site, POSTS[:24])
    read = tab.until(marked)
    tab.page.reload()
    tab.says("Nothing new since")
    tab.sidebar.get_by_role("switch", name="Hide read").check()
    tab.until(lambda: tab.place()[0] == str(read + 1))
    # Those that are being read now stay where they are.
    tab.until(lambda: marked() > read)
    assert tab.place()[0] == str(read + 1)
    tab.sidebar.get_by_role("switch", name="Hide read").uncheck()
    tab.until(lambda: tab.shown() == tab.on_page())


def test_hiding_a_feed_that_is_all_read_loads_nothing(browser):
    browser.store(settings={"hidesRead": True})
    tab = browser.open("bluesky", POSTS, batch=20).organised(20)
    tab.button("Mark all read").click()
    tab.says("You have read everything here")
    tab.frames(20)
    assert (tab.shown(), tab.loads()) == (set(), 1)


def test_forgetting_everything_and_switching_memory_off(browser):
    browser.store(mutes={"mutes": [mute("@nobody")]}, follows={"follows": [mute("@noone")]})
    tab = browser.open("bluesky", POSTS[:24]).organised(24)
    tab.choose(about("racing", POSTS))
    tab.rename("Fast cars")
    tab.button("Clear filter").click()
    read_all(tab)
    options = browser.options()
    options.get_by_role("button", name="Forget everything").click()
    options.get_by_role("button", name="Yes, forget").click()
    expect(options.get_by_text("Forgotten.")).to_be_visible()
    expect(tab.topic("Fast cars")).to_have_count(0)
    assert browser.stored().keys() == {"memory", "mutes"}

    options.get_by_label("Remember visits").uncheck()
    browser.until(lambda: "settings" in browser.stored())
    tab.page.reload()
    tab.organised(24).choose(about("racing", POSTS))
    tab.rename("Fast cars")
    tab.until(lambda: tab.unread() < 24)
    assert browser.stored().keys() == {"memory", "mutes", "settings"}


def test_what_the_first_release_stored_and_exported_still_works(browser):
    saved = {"method": "auto", "side": "left", "width": 340, "switchedOff": [], "collapsed": []}
    browser.store(settings=saved, mutes={"mutes": [mute("F1", hints=["Formula One"])]})
    exported = {"version": 1, "mutes": [{"name": "Chess", "hints": ["Chess"], "until": None}]}
    file = {"name": "m3.json", "mimeType": "text/plain", "buffer": json.dumps(exported).encode()}
    browser.options().locator("[type=file]").set_input_files(file)
    tab = browser.open("bluesky", POSTS[:24])
    tab.says("Muted: F1")
    tab.says("Muted: Chess")
    box = tab.sidebar.bounding_box()
    assert (box["x"], box["width"]) == (0, 340)
    tab.until(lambda: visits(browser))
    assert browser.stored()["settings"] == {"version": 1, **saved}
