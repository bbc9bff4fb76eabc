"""Keyboard, screen readers, looks, layout, and switching on and off."""

import json
import re

import pytest
from playwright.sync_api import expect

from e2e.browser import EXTENSION
from e2e.posts import mixed, mute, numbered


def violations(scope):
    source = (EXTENSION / "node_modules/axe-core/axe.min.js").read_text("utf-8")
    scope.element_handle().owner_frame().evaluate(source)
    found = scope.evaluate("scope => axe.run(scope)")["violations"]
    return [(rule["id"], [node["html"] for node in rule["nodes"]]) for rule in found]


def overlaps(first, second):
    first, second = first.bounding_box(), second.bounding_box()
    return first["x"] < second["x"] + second["width"] and second["x"] < first["x"] + first["width"]


def test_the_keyboard_alone(browser):
    tab = browser.open("bluesky", mixed(32)).organised(32)
    keys = tab.page.keyboard
    keys.press("Alt+Shift+M")
    expect(tab.button("Expand sidebar")).to_be_visible()
    keys.press("Alt+Shift+M")
    expect(tab.button("Collapse sidebar")).to_be_focused()
    for key in ("Tab", "Tab", "Tab", "End", "Home", "ArrowDown", "Enter"):
        keys.press(key)
    expect(tab.sidebar.locator("[aria-pressed]").nth(1)).to_have_attribute("aria-pressed", "true")
    for key in ("ArrowDown", "Tab", "Space"):
        keys.press(key)
    expect(tab.pressed).to_have_count(2)
    keys.press("Escape")
    expect(tab.pressed).to_have_count(0)

    width = tab.sidebar.bounding_box()["width"]
    tab.sidebar.get_by_role("separator").press("ArrowLeft")
    tab.until(lambda: tab.sidebar.bounding_box()["width"] == width + 20)


def test_space_pages_the_feed_once_a_topic_is_chosen(browser):
    tab = browser.open("bluesky", mixed(80, ("racing", "baking")), batch=80).organised(80)
    for row, choose in ((0, lambda row: row.click()), (1, lambda row: row.press("Enter"))):
        choose(tab.rows.nth(row))
        expect(tab.rows.nth(row)).to_have_attribute("aria-pressed", "true")
        tab.until(lambda: tab.page.evaluate("scrollY") == 0 and len(tab.shown()) < 80)
        tab.page.keyboard.press("Space")
        tab.until(lambda: tab.page.evaluate("scrollY") > 500)
        expect(tab.rows.nth(row)).to_have_attribute("aria-pressed", "true")
        tab.frames(30)


def test_mastodons_j_and_k_step_over_hidden_posts(browser):
    tab = browser.open("mastodon", mixed(16)).organised(16)
    tab.choose({"2"})
    tab.until(lambda: tab.shown() == tab.listed())
    first, second, third, *_ = sorted(tab.shown(), key=int)
    for key, post in zip("jjjk", (first, second, third, second), strict=True):
        tab.page.keyboard.press(key)
        expect(tab.page.locator(f"[data-post='{post}'] .focusable")).to_be_focused()


@pytest.mark.parametrize("dark", [False, True])
def test_axe_finds_nothing_in_either_theme(browser, dark):
    browser.store(mutes={"mutes": [mute("chess")]})
    tab = browser.open("bluesky", mixed(32), dark=dark)
    tab.says("Muted: chess")
    expect(tab.rows.first).to_be_visible()
    expect(tab.sidebar).to_have_css(
        "background-color", "rgb(0, 0, 0)" if dark else "rgb(255, 255, 255)"
    )
    tab.button("Mute a subject…").click()
    assert violations(tab.sidebar) == []
    tab.rows.first.click()
    tab.button("Rename").click()
    assert violations(tab.sidebar) == []

    for name in ("options.html", "popup.html"):
        tab.page.emulate_media(color_scheme="dark" if dark else "light")
        tab.page.goto(browser.address(name))
        expect(tab.page.get_by_text("running and paired")).to_be_visible()
        assert violations(tab.page.locator("html")) == []


def test_it_follows_a_change_of_theme(browser):
    tab = browser.open("x", mixed(8)).organised()
    tab.page.evaluate("document.body.style.background = 'rgb(21, 32, 43)'")
    expect(tab.sidebar).to_have_css("background-color", "rgb(21, 32, 43)")
    expect(tab.sidebar).to_have_css("color-scheme", "dark")


@pytest.mark.parametrize("side", ["right", "left"])
def test_it_covers_neither_feed_nor_navigation_however_far_it_is_dragged(browser, side):
    browser.options().get_by_label("Side", exact=True).select_option(side)
    tab = browser.open("mastodon", mixed(8)).organised()
    assert (tab.sidebar.bounding_box()["x"] == 0) == (side == "left")
    tab.page.locator("m3-sidebar .grip").hover()
    tab.page.mouse.down()
    tab.page.mouse.move(640, 300, steps=3)
    tab.page.mouse.up()
    tab.until(lambda: browser.stored()["settings"]["width"] > 300)
    assert tab.sidebar.bounding_box()["width"] > 300
    for part in ("main", "nav"):
        assert not overlaps(tab.sidebar, tab.page.locator(part))


def test_it_stays_under_the_sites_picture_viewer(browser):
    tab = browser.open("bluesky", mixed(8)).organised()
    tab.page.evaluate("""() => {
        const viewer = document.querySelector("main").appendChild(document.createElement("button"));
        viewer.ariaModal = "true";
        viewer.style.cssText = "position: fixed; inset: 0; width: 100%";
        viewer.onclick = () => viewer.remove();
        viewer.focus();
    }""")
    tab.page.locator("[aria-modal]").click(position={"x": 1240, "y": 30})
    tab.rows.first.click()
    expect(tab.pressed).to_have_count(1)


def test_it_comes_back_when_the_site_moves_it(browser):
    tab = browser.open("bluesky", mixed(24)[:16]).organised(16)
    tab.page.evaluate("document.body.prepend(document.querySelector('m3-sidebar'))")
    tab.add(mixed(24)[16:])
    tab.organised(24)


def test_a_narrow_window_gets_a_tab_that_opens_over_the_page(browser):
    tab = browser.open("bluesky", mixed(16)).organised(16)
    tab.page.set_viewport_size({"width": 420, "height": 700})
    tab.button("Expand sidebar").click()
    tab.organised(16)
    assert tab.page.evaluate("document.documentElement.scrollWidth") == 420
    tab.page.keyboard.press("Escape")
    tab.button("Expand sidebar").click()
    tab.rows.first.click()
    tab.says("Filtered")
    assert tab.sidebar.bounding_box()["width"] < 50


def test_blueskys_right_column_is_whole_or_gone(browser):
    tab = browser.open("bluesky", mixed(8), width=1536).organised(8)
    column = tab.page.get_by_text("Trending")
    assert column.bounding_box()["width"] == 250
    assert not overlaps(tab.sidebar, column)
    tab.page.set_viewport_size({"width": 1100, "height": 800})
    expect(column).to_be_hidden()


def test_right_to_left_posts_read_from_the_right(browser):
    texts = ["فاز المنتخب بكأس العالم لكرة القدم", "كأس العالم لكرة القدم يبدأ غدا مع المنتخب"]
    tab = browser.open("bluesky", numbered(texts) + mixed(8, ("baking",), first=3)).organised(10)
    tab.sidebar.get_by_role("searchbox").fill("كأس")
    expect(tab.sidebar.locator(".posts").get_by_text(texts[0])).to_have_css("direction", "rtl")


def test_switching_a_site_off_leaves_the_page_as_it_was(browser):
    browser.store(settings={"switchedOff": ["Bluesky"]}, mutes={"mutes": [mute("chess")]})
    tab = browser.open("bluesky", mixed(32), without_m3=True)
    tab.until(lambda: len(tab.shown()) == 32)
    before = tab.page.content()
    assert browser.sent_posts() == {}
    switch = browser.options().get_by_label("Bluesky")

    for is_filtered in (False, True):
        switch.check()
        tab.page.bring_to_front()
        tab.says("Muted: chess")
        if is_filtered:
            tab.rows.first.click()
        assert tab.page.content() != before
        switch.uncheck()
        tab.until(lambda: tab.page.content() == before)


def test_a_mastodon_server_is_read_only_once_it_is_turned_on(browser):
    tab = browser.open(
        "mastodon", mixed(16), url="https://social.example:8443/home", without_m3=True
    )
    tab.until(tab.shown)
    expect(tab.page.locator("m3-sidebar")).to_have_count(0)

    popup = browser.click_toolbar_button(tab)
    turn_on = popup.get_by_role("button", name="Turn on for social.example")
    expect(turn_on).to_be_visible()
    browser.accept_prompt_for("https://social.example/*")
    turn_on.click()
    tab.page.bring_to_front()
    # It starts in the open tab, where the rows out of view are placeholders by now.
    tab.organised(5).rows.first.click()
    tab.organised(16)
    tab.until(lambda: tab.shown() == tab.listed())

    tab.page.reload()
    tab.organised(5)
    popup.get_by_label("Show topics on social.example").uncheck()
    expect(tab.page.locator("m3-sidebar")).to_have_count(0)


def test_forgetting_a_server_stops_its_open_tab(browser):
    browser.add_server("gone.example")
    tab = browser.open("mastodon", mixed(4), url="https://gone.example/home")
    tab.until(browser.sent_posts)
    browser.options().get_by_role("button", name="Forget gone.example").click()
    tab.page.bring_to_front()
    expect(tab.page.locator("m3-sidebar")).to_have_count(0)
    tab.add(mixed(2, first=5))
    tab.frames(20)
    assert len(browser.sent_posts()) == 4

    browser.add_server("gone.example")
    tab.until(lambda: len(browser.sent_posts()) == 6)


def test_a_server_on_this_computer_needs_no_permission(browser):
    browser.open("mastodon", mixed(8), url="http://localhost:3000/home").organised(8)


def test_it_asks_for_few_permissions_and_exposes_only_the_sidebar():
    for build in ("chrome-mv3", "firefox-mv3"):
        manifest = json.loads((EXTENSION / ".output" / build / "manifest.json").read_text())
        assert set(manifest["permissions"]) == {"storage", "activeTab", "scripting"}
        assert all(
            re.match(r"http://(127\.0\.0\.1|localhost)/", p) for p in manifest["host_permissions"]
        )
        assert "externally_connectable" not in manifest
        [exposed] = manifest["web_accessible_resources"]
        assert exposed["resources"] == ["topics.html"]
