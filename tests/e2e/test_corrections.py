"""The user's corrections, which must hold as new posts arrive."""

import pytest
from playwright.sync_api import expect

from e2e.posts import about, mixed

POSTS = mixed(56)


@pytest.fixture
def tab(browser):
    return browser.open("bluesky", POSTS[:32]).organised(32)


def select(tab, subject):
    label, members = tab.topic_holding(about(subject, POSTS))
    tab.topic(label).click()
    return members


def more_posts_arrive(tab):
    tab.add(POSTS[32:])
    tab.organised(56)


def test_rename(tab):
    members = select(tab, "racing")
    tab.button("Rename").click()
    tab.sidebar.get_by_label("New name").fill("Fast cars")
    tab.page.keyboard.press("Enter")
    more_posts_arrive(tab)
    expect(tab.topic("Fast cars")).to_have_attribute("aria-pressed", "true")
    assert tab.shown() - members


def test_merge_and_undo(tab):
    chess, in_chess = tab.topic_holding(about("chess", POSTS))
    in_racing = select(tab, "racing")
    tab.button("Merge").click()
    tab.sidebar.get_by_label("Merge with").select_option(label=chess)
    tab.button("Save").click()
    tab.until(lambda: tab.shown() == in_racing | in_chess)

    more_posts_arrive(tab)
    assert tab.shown() == tab.topic_holding(in_racing)[1] | tab.topic_holding(in_chess)[1]
    expect(tab.pressed).to_have_count(1)
    tab.button("Undo").click()
    tab.until(lambda: tab.shown() == tab.topic_holding(in_racing)[1])


def test_take_a_post_out_with_a_double_click_and_undo_it_later(tab):
    members = select(tab, "baking")
    first = min(members, key=int)
    tab.button("Remove from topic").first.dblclick(delay=100)
    tab.until(lambda: first not in tab.shown())
    assert members - tab.shown() == {first}
    more_posts_arrive(tab)
    # The row may be divided as it grows, so its other posts need not all stay in view.
    assert first not in tab.shown()
    tab.topic("Everything else").click()
    tab.until(lambda: tab.shown() & members == {first})
    tab.button("Clear filter").click()
    tab.button("Undo").click()
    select(tab, "baking")
    tab.until(lambda: tab.listed() >= members)


def test_corrections_outlast_a_change_of_detail_and_a_reload_and_can_be_taken_back(tab):
    chess, in_chess = tab.topic_holding(about("chess", POSTS))
    size = len(select(tab, "racing") | in_chess)
    tab.button("Merge").click()
    tab.sidebar.get_by_label("Merge with").select_option(label=chess)
    tab.button("Save").click()
    tab.rename("Games")
    tab.button("Clear filter").click()
    tab.look_away()
    for detail in ("Broader", "Normal"):
        tab.sidebar.get_by_role("radio", name=detail).check()
        tab.until(lambda: tab.browser.answers[-1].body["detail"] == "broader")
    tab.until(lambda: ("Games", size) in tab.counts())
    tab.page.reload()
    tab.until(lambda: ("Games", size) in tab.counts())

    listed = tab.browser.options().get_by_role("region", name="Corrections").get_by_role("listitem")
    expect(listed).to_contain_text(["is named “Games”", f"“{chess}” is merged into"])
    listed.last.get_by_role("button", name="Take back").click()
    tab.until(lambda: ("Games", size - len(in_chess)) in tab.counts())
