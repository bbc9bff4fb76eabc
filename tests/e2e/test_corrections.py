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


def test_take_a_post_out(tab):
    first = min(select(tab, "baking"), key=int)
    tab.button("Remove from topic").first.click()
    more_posts_arrive(tab)
    assert first not in tab.shown()
    tab.topic("Everything else").click()
    tab.until(lambda: first in tab.shown())


def test_a_name_outlasts_a_change_of_detail(tab):
    select(tab, "racing")
    tab.rename("Fast cars")
    tab.button("Clear filter").click()
    tab.sidebar.get_by_role("radio", name="Broader").check()
    tab.until(lambda: tab.browser.answers[-1].body["detail"] == "broader")
    more_posts_arrive(tab)
    tab.topic("Fast cars").click()
    tab.until(lambda: tab.shown() == tab.topic_holding(about("racing", POSTS))[1])
