"""The adapters on pages saved from the real sites."""

import json
import re

import pytest

from e2e.browser import HOMES, MASTODON_HOST

# For the pages with no answer key: the posts that are not adverts or quotes, and words from one.
COUNTS = {
    "x/home-2026-04-bouncer": (5, "Can You"),
    "x/home-2024-12-b": (11, "$KWEEN"),
    "x/profile-2025-05": (2, ""),
    "x/post-2025-10": (1, "Shutdown"),
    "x/post-quote-2025-10": (1, "additional commentary"),
    "x/post-quote-video-2025-10": (1, ""),
    "x/longform-article-2026-02": (1, "obsidian"),
    "facebook/search-2025-12": (3, ""),
    "facebook/post-2025-11": (1, ""),
    "facebook/dialog-2026-01": (1, ""),
    "threads/profile-2024-11": (9, "i think im right?"),
    "reddit/old-listing-2024-10": (27, "Friday Daily Thread"),
}
MASTODON_PAGES = [
    *(f"rendered-4.8a-home-{state}" for state in ("all-light", "cw-open", "top", "scrolled")),
    *(f"rebuilt-5.0-home-{state}" for state in ("all", "scrolled")),
    *(
        f"{build}-{page}"
        for build in ("rendered-4.8a", "rebuilt-5.0")
        for page in ("deck", "thread")
    ),
]
BLUESKY_PAGES = {
    "home": (61, ""),
    "second-tab": (30, ""),
    "thread-over-home": (2, "profile/bram.example.com/post/3lwmockpost2d"),
    "profile": (30, "profile/ada.example.com"),
    "search-dark": (7, "search?q=a"),
}
RENDERED = """() => [...document.querySelectorAll(
    ".status:not(.status--is-quote) > .status__info .status__relative-time,"
    + ".detailed-status__datetime, ._comp_status_header__date"
)].map((link) => link.pathname.split("/").pop())"""


def open_saved(browser, shared, name, url):
    return browser.open_html(url, (shared / "sites" / f"{name}.html").read_text("utf-8"))


def answer_key(shared, site):
    return json.loads((shared / "sites" / site / "served-posts.json").read_text("utf-8"))


def words(text):
    return " ".join(text.split())


def assert_context(post, expected):
    card, quote = expected["card"] or {}, expected["quote"] or {}
    parts = [card.get("title"), card.get("description"), quote.get("text")]
    parts += expected.get("poll_options") or []
    parts += [] if expected.get("labels") else expected["image_alts"]
    for part in filter(None, parts):
        assert part in post["context"]
    assert post.get("links", []) == ([card["url"]] if card else [])
    if expected["kind"] == "plain":
        assert "context" not in post


@pytest.mark.parametrize("name", COUNTS)
def test_stated_counts(browser, shared, name):
    count, sample = COUNTS[name]
    tab = open_saved(browser, shared, name, HOMES[name.split("/")[0]])
    posts = browser.until(browser.sent_posts).values()
    assert len(posts) == tab.gathered() == count
    assert all(post["author"] for post in posts)
    assert sum(not post["text"] for post in posts) <= (name == "x/home-2024-12-b")  # A bare video.
    assert any(sample in words(post["text"]) for post in posts)
    assert not any(post.get("context") == "Image" for post in posts)
    if name == "x/post-2025-10":
        assert [post["links"] for post in posts] == [["https://whitehouse.gov/"]]


@pytest.mark.parametrize("name", MASTODON_PAGES)
def test_mastodon_answer_key(browser, shared, name):
    key = {post["id"]: post for post in answer_key(shared, "mastodon")}
    url = f"https://{MASTODON_HOST}/{'deck/' * name.endswith('deck')}home"
    tab = open_saved(browser, shared, f"mastodon/{name}", url)
    browser.until(browser.sent_posts)
    rendered = {id_ for id_ in tab.page.evaluate(RENDERED) if key[id_]["visibility"] != "direct"}
    if name.endswith("deck"):
        tab.sidebar.get_by_label("Column").select_option("Live feeds")
    browser.until(lambda: browser.sent_posts().keys() == rendered)

    for id_, post in browser.sent_posts().items():
        expected = key[id_]
        is_closed = expected["content_warning"] and not name.endswith("cw-open")
        text = f"{expected['content_warning'] or ''} {'' if is_closed else expected['text']}"
        assert words(post["text"]) == words(text)
        assert post["author"] == f"@{expected['author']}"
        assert_context(post, expected)


@pytest.mark.parametrize("name", BLUESKY_PAGES)
def test_bluesky_answer_key(browser, shared, name):
    key = {post["path"]: post for post in answer_key(shared, "bluesky")}
    count, path = BLUESKY_PAGES[name]
    tab = open_saved(browser, shared, f"bluesky/rendered-1.132-{name}", HOMES["bluesky"] + path)
    browser.until(lambda: len(browser.sent_posts()) >= count)
    assert len(browser.sent_posts()) == tab.gathered() == count

    for id_, post in browser.sent_posts().items():
        expected = key[id_]
        text = "" if "!warn" in expected["labels"] else expected["text"]
        if expected["card"]:
            text = re.sub(r"\S+\.\.\.$", expected["card"]["url"], text)
        assert post["text"] == text
        assert post["author"] == f"@{expected['author']}"
        assert_context(post, expected)
        if expected["kind"] == "reply":
            assert post["context"] == "Should night buses run every ten minutes?"
