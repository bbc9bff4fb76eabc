"""Topics as a way to read: selecting, opening, searching, and moving about the site."""

import re

import pytest
from playwright.sync_api import expect

from e2e.browser import HOMES
from e2e.posts import SUBJECTS, about, mixed, numbered, with_stories
from e2e.tab import number_in


def test_too_few_posts_offers_to_catch_up(browser):
    tab = browser.open("bluesky", mixed(1))
    tab.says("Too few posts")
    expect(tab.button("Catch up")).to_be_visible()


def test_an_opened_topic_lists_its_posts_with_copies_folded(browser):
    posts = mixed(28, ("chess", "baking"))
    copies = numbered([SUBJECTS["chess"][0]] * 2, first=31)
    tab = browser.open("bluesky", posts + copies).organised(30)
    label, members = tab.topic_holding({"1"})
    topic = next(t for t in browser.overview()["topics"] if t["label"] == label)
    tab.topic(label).click()

    tab.until(lambda: tab.listed() == members)
    rows = tab.sidebar.get_by_role("list", name="Posts").get_by_role("listitem")
    expect(rows).to_have_count(len(members) - 2)
    expect(rows.first).to_contain_text(re.compile(r"@sample.*Game six of the World.*3 copies"))
    reasons = topic["reasons"]["/profile/sample/post/1"]
    expect(rows.first).to_contain_text(f"Why: {', '.join(reasons)}")
    tab.says(topic["wikipedia"]["summary"])
    link = tab.sidebar.get_by_role("link", name="Wikipedia")
    expect(link).to_have_attribute("href", topic["wikipedia"]["url"])


def choose_detail(tab, detail):
    """Returns the backend's answer, once the sidebar shows it."""
    tab.browser.answers.clear()
    tab.sidebar.get_by_role("radio", name=detail).check()
    [asked] = tab.until(lambda: tab.browser.answered("organize"))
    assert asked.body["detail"] == detail.lower()
    assert asked.body["previous"] == []
    topics = asked.answer["topics"]
    expected = {(topic["label"], len(topic["post_ids"])) for topic in topics}
    tab.until(lambda: {row for row in tab.counts() if row[0] != "Everything else"} == expected)
    return topics


def test_broader_and_finer(browser):
    posts = with_stories()
    tab = browser.open("bluesky", posts, batch=100).organised(len(posts))
    finer, broader = choose_detail(tab, "Finer"), choose_detail(tab, "Broader")
    assert len(broader) < len(finer)


def test_going_back_to_a_detail_gives_its_list_back(browser):
    posts = with_stories()
    tab = browser.open("bluesky", posts[:30]).organised(30)
    tab.add(posts[30:-1])
    tab.organised(len(posts) - 1).rows.first.click()
    tab.rename("Mine")
    tab.button("Clear filter").click()
    tab.look_away()
    normal, before = browser.overview()["topics"], sorted(tab.counts())

    tab.sidebar.get_by_role("radio", name="Broader").check()
    tab.until(lambda: browser.answers[-1].body["detail"] == "broader")
    browser.calls.clear()
    tab.sidebar.get_by_role("radio", name="Normal").check()
    tab.until(lambda: sorted(tab.counts()) == before)
    tab.add(posts[-1:])
    tab.organised(len(posts))

    def outline(topic):
        return {key: topic[key] for key in ("id", "label", "post_ids")}

    [asked] = browser.calls
    assert asked.body["previous"] == [
        outline(topic) | {"subtopics": list(map(outline, topic["subtopics"]))} for topic in normal
    ]


def test_several_topics_and_everything_else(browser):
    posts = mixed(32) + numbered(SUBJECTS["misc"][:5], first=33)
    tab = browser.open("bluesky", posts).organised(37)
    racing, in_racing = tab.topic_holding(about("racing", posts))
    baking, in_baking = tab.topic_holding(about("baking", posts))
    ungrouped = set(map(number_in, browser.overview()["ungrouped"]))

    tab.topic(racing).click()
    tab.topic(baking).click()
    tab.until(lambda: tab.shown() == in_baking)
    tab.topic(racing).click(modifiers=["ControlOrMeta"])
    tab.until(lambda: tab.shown() == in_baking | in_racing)
    tab.sidebar.get_by_role("checkbox").last.check()
    expect(tab.topic("Everything else")).to_have_attribute("aria-pressed", "true")
    tab.until(lambda: tab.shown() == in_baking | in_racing | ungrouped)
    tab.button("Clear filter").click()
    tab.until(lambda: len(tab.shown()) == 37)


def test_search_finds_posts_and_their_topics(browser):
    tab = browser.open("bluesky", mixed(40)).organised(40)
    search = tab.sidebar.get_by_role("searchbox")
    tab.page.evaluate("addEventListener('keydown', () => (window.heard = true), true)")
    search.press_sequentially("YEASTWOOD clint")
    tab.until(lambda: tab.listed() == {"2"})
    expect(tab.rows).to_have_count(1)
    assert not tab.page.evaluate("window.heard"), "The site would take the keys for its shortcuts."
    search.press("Escape")
    tab.organised(40)


@pytest.mark.parametrize("site", ["x", "bluesky", "mastodon"])
def test_search_narrows_the_feed_by_an_authors_shown_name_or_a_topics(browser, site):
    posts = mixed(8, ("racing", "baking"))
    posts[2] |= {"author": "eli", "name": "Eli Søndergaard"}
    tab = browser.open(site, posts).organised(8)
    members = tab.topic_holding(about("baking", posts))[1]
    tab.choose(members)
    tab.rename("Zebras")
    tab.button("Clear filter").click()
    for query, found in (("søndergaard", {"3"}), ("zebras", members)):
        tab.sidebar.get_by_role("searchbox").fill(query)
        tab.until(lambda found=found: tab.shown() == tab.listed() == found)
    tab.says(f"{len(members)} posts found")
    tab.topic("Zebras").click()
    tab.button("Clear filter").click()
    expect(tab.sidebar.get_by_role("searchbox")).to_have_value("")
    tab.until(lambda: len(tab.shown()) == 8)


def test_unread_counts_fall_by_reading_and_by_marking(browser):
    tab = browser.open("bluesky", mixed(40)).organised(40)
    tab.until(lambda: tab.unread() == 32)  # Eight posts fit in the window.
    tab.rows.first.click()
    tab.button("Mark read").click()
    expect(tab.pressed).not_to_contain_text("unread")
    assert tab.unread() > 0


@pytest.mark.parametrize("site", ["x", "bluesky", "mastodon"])
def test_a_topic_opens_at_its_first_post(browser, site):
    posts = mixed(48, ("racing", "baking"))
    tab = browser.open(site, posts, batch=48)
    tab.until(lambda: tab.page.evaluate("scrollY") > 3500 or tab.scroll(700))
    tab.organised(40).choose(about("baking", posts))
    tab.until(lambda: tab.place() and tab.place()[0] == min(tab.listed(), key=int))


@pytest.mark.parametrize("site", ["x", "bluesky", "mastodon"])
def test_a_reply_goes_with_its_parent(browser, site):
    posts = mixed(12, ("racing", "baking"))
    posts[0]["has_reply"] = True
    reply = {"id": "99", "text": "I watched it while my sourdough bread proofed", "reply_to": "1"}
    tab = browser.open(site, [posts[0], reply, *posts[1:]]).organised(8)
    sent = {post["text"]: post for post in browser.sent_posts().values()}
    assert sent[reply["text"]]["context"] == posts[0]["text"]
    assert sent[reply["text"]]["reply_to"] == sent[posts[0]["text"]]["id"]

    together = []
    for row in tab.rows.all():
        row.click()
        tab.organised()
        together.append(tab.shown() & {"1", "99"})
    assert [shown for shown in together if shown] == [{"1", "99"}]


def test_rows_hold_still_under_the_pointer_and_the_selection_lasts(browser):
    tab = browser.open("bluesky", mixed(16, ("baking", "chess"))).organised(16)
    before = [label for label, _ in tab.counts()]
    box = tab.rows.nth(1).bounding_box()
    tab.rows.nth(1).click()
    selected = tab.until(tab.listed)
    assert tab.rows.nth(1).bounding_box()["y"] == box["y"]

    tab.add(mixed(16, ("racing",), first=17))
    tab.organised(32)
    assert [label for label, _ in tab.counts()][:2] == before[:2]
    assert tab.pressed.bounding_box()["y"] == box["y"]
    assert tab.shown() & selected

    tab.look_away()
    tab.until(lambda: tab.counts()[0][0] not in before)


def test_each_tab_of_a_site_has_its_own_topics(browser):
    feeds = {"For you": mixed(8, ("racing", "baking")), "Following": mixed(6, ("chess",), first=50)}
    tab = browser.open("x", feeds).organised(8)
    first = tab.counts()
    tab.rows.first.click()
    shown = tab.until(tab.listed)

    tab.page.get_by_role("tab", name="Following").click()
    tab.until(lambda: tab.gathered() == 6 and len(tab.shown()) == 6)
    expect(tab.pressed).to_have_count(0)
    tab.page.get_by_role("tab", name="For you").click()
    tab.until(lambda: tab.counts() == first and tab.shown() == shown)


def test_each_column_has_its_own_topics_wherever_it_is_moved(browser):
    def column(name, posts):
        rows = "".join(
            f'<article data-id="{post["id"]}" data-post="{post["id"]}"><div class="status" '
            f'data-id="{post["id"]}"><div class="status__content__text">{post["text"]}</div>'
            "</div></article>"
            for post in posts
        )
        return f'<div class="column" aria-label="{name}"><div role="feed">{rows}</div></div>'

    home, local = mixed(12, ("racing", "baking")), mixed(10, ("chess", "space"), first=50)
    columns = column("Home", home) + column("Local", local) + column("Getting started", [])
    html = f'<body class="layout-multiple-columns"><div id="mastodon">{columns}</div></body>'
    tab = browser.open_html(HOMES["mastodon"], html).organised(12)
    tab.sidebar.get_by_label("Column").select_option("Local")
    tab.until(lambda: tab.gathered() == 10)
    label, members = tab.organised().topic_holding(about("chess", local))
    tab.topic(label).click()
    tab.until(lambda: tab.shown() == members | {post["id"] for post in home})

    tab.page.evaluate("""() => {
        const [home, local] = document.querySelectorAll(".column");
        home.before(local);
        const row = local.querySelector("article").cloneNode(true);
        row.dataset.id = row.firstChild.dataset.id = "99";
        local.firstChild.append(row);
    }""")
    tab.until(lambda: tab.gathered() == 11)
    expect(tab.topic(label)).to_have_attribute("aria-pressed", "true")


@pytest.mark.parametrize("site", ["x", "mastodon"])
def test_opening_a_post_and_going_back(browser, site):
    posts = mixed(48, ("racing", "baking"))
    tab = browser.open(site, posts, batch=48)
    tab.scroll_until_gathered(48)
    tab.until(lambda: tab.page.evaluate("scrollY") > 2000 or tab.scroll(700))
    label, _ = tab.organised(48).topic_holding(about("racing", posts))
    tab.topic(label).click()
    tab.frames(30)
    tab.scroll(850)
    tab.frames(20)
    counts, place = tab.counts(), tab.place()

    tab.page.locator(f"[data-post='{place[0]}'] a:has(time)").dispatch_event("click")
    tab.until(lambda: tab.gathered() == 1)
    assert tab.shown() == {place[0]}
    tab.page.go_back()
    tab.until(lambda: tab.counts() == counts and tab.place() == place)
    expect(tab.topic(label)).to_have_attribute("aria-pressed", "true")
