"""What every site's adapter must do, on pages written to that site's markup."""

import pytest
from playwright.sync_api import expect

from e2e.browser import HOMES, MASTODON_HOST
from e2e.posts import about, mixed

CONTEXTS = {
    "x": {"quote", "card", "alt", "poll"},
    "bluesky": {"quote", "card", "alt"},
    "mastodon": {"quote", "card", "alt", "poll"},
    "facebook": {"quote", "alt"},
    "threads": {"quote", "card", "alt"},
    "reddit": {"alt"},
}
WITH_ADVERTS = {"x", "facebook", "threads", "reddit"}
MESSAGES = {
    "x": "https://x.com/messages/1-2",
    "bluesky": "https://bsky.app/messages/1",
    "mastodon": f"https://{MASTODON_HOST}/conversations",
    "facebook": "https://www.facebook.com/messages/t/1",
    "threads": "https://www.threads.com/messages/",
    "reddit": "https://www.reddit.com/message/inbox",
}
EXTRAS = {"quote": "Quoted words", "card": "Card title", "alt": "Described picture"}
LINK = "https://paper.example/story?id=1"
ODD_ROWS = [
    '<div data-testid="feedItem-by-x" aria-posinset="1" data-pressable-container></div>',
    '<article data-testid="tweet" data-id="odd"><div class="status"><a href="http://["><time></time>'
    "</a></div><shreddit-post></shreddit-post></article>",
]


@pytest.mark.parametrize("site", HOMES)
def test_reads_filters_and_restores(browser, site):
    posts = mixed(9, ("racing", "baking", "chess"))
    posts[1]["link"] = LINK
    posts[0] |= EXTRAS | {"poll": ["First choice", "Second choice"]}
    advert = [{"id": "90", "text": "Buy our mattress", "ad": True}] * (site in WITH_ADVERTS)
    odd = [{"id": "91", "html": html} for html in ODD_ROWS]
    tab = browser.open(site, [posts[0], *odd, *advert, *posts[1:]])
    tab.scroll_until_gathered(9)
    tab.organised(9)

    sent = {post["text"].removesuffix(LINK): post for post in browser.sent_posts().values()}
    assert set(sent) == {post["text"] for post in posts}
    assert all("sample" in post["author"] for post in sent.values())
    words = EXTRAS | {"poll": "Second choice"}
    context = sent[posts[0]["text"]]["context"]
    assert {kind for kind, text in words.items() if text in context} == CONTEXTS[site]
    assert "Decoy" not in context
    links = {text: post["links"] for text, post in sent.items() if "links" in post}
    assert links.pop(posts[1]["text"]) == [LINK]
    cards = [link.split("/")[2] for link in links.pop(posts[0]["text"], [])]
    assert cards == ["news.example"] * ("card" in CONTEXTS[site])
    assert links == {}

    tab.rows.first.click()
    members = tab.until(tab.listed)
    tab.until(lambda: tab.shown() and tab.shown() == members & tab.on_page())
    assert any(members <= about(subject, posts) for subject in ("racing", "baking", "chess"))
    tab.page.keyboard.press("Escape")
    tab.until(lambda: tab.shown() == tab.on_page())


@pytest.mark.parametrize("site", HOMES)
def test_reads_nothing_on_a_page_of_messages(browser, site):
    tab = browser.open(site, mixed(6), url=MESSAGES[site])
    expect(tab.page.locator("m3-sidebar")).to_be_attached()
    tab.until(tab.shown)
    tab.frames(20)
    assert browser.sent_posts() == {}
    expect(tab.sidebar).to_have_count(0)


def test_a_direct_post_in_a_mastodon_feed_is_never_read(browser):
    posts = mixed(24)
    for index in (1, 20):  # One is in view. The other becomes a placeholder that looks like any.
        posts[index] |= {"text": "Between us only", "direct": True}
    tab = browser.open("mastodon", posts).organised(22)
    tab.rows.first.click()
    tab.until(lambda: tab.shown() == tab.listed())
    assert not {"2", "21"} & browser.sent_posts().keys()
    assert not any("Unread body" in post["text"] for post in browser.sent_posts().values())


def test_text_behind_a_warning_shows_only_while_the_warning_is_open(browser):
    old_markup = """<article data-id="9" data-post="9"><div class="status" data-id="9">
        <div class="status__content"><p><span>Race result</span>
        <button class="status__content__spoiler-link">Show more</button></p>
        <div class="status__content__text">Ferrari won after all</div></div>
        <div class="media-gallery"><img alt="The winner"></div></div></article>"""
    posts = [{"id": "9", "html": old_markup}, {"id": "10", "text": "Hidden", "warning": "Spoiler"}]
    tab = browser.open("mastodon", posts + mixed(8)).organised(10)
    assert browser.sent_posts()["9"] == {"id": "9", "text": "Race result"}
    assert browser.sent_posts()["10"]["text"] == "Spoiler"

    toggle = "body => body.classList.toggle('status__content__text--visible')"
    body = tab.page.locator("[data-post='9'] .status__content__text")
    body.evaluate(toggle)
    tab.until(lambda: browser.sent_posts()["9"]["text"] == "Ferrari won after all")
    tab.sidebar.get_by_role("searchbox").fill("after all")
    tab.says("Ferrari won after all")
    body.evaluate(toggle)
    expect(tab.sidebar).not_to_contain_text("Ferrari won")


def mastodon_5_post(number, classes, warning=""):
    return f"""<article data-id="boost{number}"><article data-id="boost{number}" data-variant="feed"
        class="{classes}"><header><a title="@ada" href="/@ada">Ada</a>
        <a href="/@ada/{number}"><time datetime="2026-01-02">1h</time></a></header>
        {warning}<div id="body{number}" {"inert" * bool(warning)}><div lang="en">Body {number}</div>
        </div></article></article>"""


def test_mastodon_5_reads_only_what_is_surely_no_message_and_not_behind_a_warning(browser):
    root = "_comp_status__root focusable"
    warning = (
        "<div aria-controls=body5 data-interactive-post-content>Result<button>Show</button></div>"
    )
    rows = [
        mastodon_5_post(1, root),
        mastodon_5_post(2, f"{root} _comp_status__isMessage"),
        mastodon_5_post(3, f"{root} _comp_status__isRenamed"),
        mastodon_5_post(4, "_comp_moved__root focusable"),
        mastodon_5_post(5, root, warning),
    ]
    html = f'<div id="mastodon"><div role="feed">{"".join(rows)}</div></div>'
    tab = browser.open_html(HOMES["mastodon"], html)
    assert browser.until(browser.sent_posts) == {
        "1": {"id": "1", "text": "Body 1", "author": "@ada"},
        "5": {"id": "5", "text": "Result", "author": "@ada"},
    }
    tab.page.evaluate("body5.inert = false")
    browser.until(lambda: browser.sent_posts()["5"]["text"] == "Result\n\nBody 5")


def test_the_second_front_end_of_x(browser):
    html = """<article data-tweet-id="7"><a href="/sample/status/7">1h</a>
        <div dir="auto" class="whitespace-pre-wrap">Outer <img alt="🏁"></div>
        <article data-tweet-id="8"><div dir="auto" class="whitespace-pre-wrap">Inner</div></article>
        </article>"""
    browser.open_html(HOMES["x"], html)
    assert browser.until(browser.sent_posts) == {
        "7": {"id": "7", "text": "Outer 🏁", "author": "@sample", "context": "Inner"}
    }


def test_says_when_nothing_can_be_read(browser):
    tab = browser.open_html(HOMES["x"], "<main><section>A post in new markup</section></main>")
    textless = browser.open("bluesky", [{"id": str(number)} for number in range(6)])
    tab.says("X has changed its markup")
    textless.says("Bluesky has changed its markup")
