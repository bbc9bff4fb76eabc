import json

from playwright.sync_api import expect

from e2e.posts import about, mixed, numbered
from e2e.prying import PRY, RENAMED, TYPED, assert_nothing_learnt

MARKUP = '<img src=x onerror="window.ran = true"><script>window.ran = true</script><b>bold</b>'


def test_markup_in_a_post_a_label_or_a_mute_stays_text(browser):
    tab = browser.open(
        "bluesky",
        numbered([f"{MARKUP} sourdough bread {n}" for n in range(4)])
        + mixed(8, ("chess",), first=5),
    )
    label, _ = tab.organised(12).topic_holding({"1"})
    tab.topic(label).click()
    tab.says(f"{MARKUP} sourdough bread 0")
    tab.rename(MARKUP)
    expect(tab.sidebar.locator("img, script, b")).to_have_count(0)
    tab.mute_selection()
    assert MARKUP in tab.until(tab.lines.names)[0]
    assert not tab.page.evaluate("window.ran")


def test_a_page_can_neither_read_nor_change_a_mute(browser):
    posts = mixed(24)
    tab = browser.open("bluesky", posts, prying=True).organised(24)
    tab.topic(tab.topic_holding(about("racing", posts))[0]).click()
    tab.rename(RENAMED)
    tab.mute_selection()
    tab.lines.click("Show")
    tab.until(lambda: any(RENAMED in name and "Hide" in name for name in tab.lines.names()))
    tab.type_mute(TYPED)
    assert_nothing_learnt(tab.page.evaluate(PRY))

    before, shown = browser.stored()["mutes"], tab.shown()
    tab.page.evaluate("id => tamper(id, 'chess')", before["mutes"][0]["id"])
    tab.button("Mute").click()
    tab.says(f"“{TYPED}” is muted")
    *earlier, added = browser.stored()["mutes"]["mutes"]
    assert (earlier, added["name"]) == (before["mutes"], TYPED)
    assert tab.shown() == shown
    assert_nothing_learnt(tab.page.evaluate(PRY))


def test_a_page_cannot_see_the_token(browser, backend):
    browser.store(pairing={"url": backend.url, "token": backend.token})
    tab = browser.open("bluesky", mixed(16), prying=True).organised(16)
    assert backend.token not in tab.page.evaluate(PRY)["text"]
    assert backend.port not in json.dumps(
        tab.page.evaluate("performance.getEntries().map((e) => e.name)")
    )

    page = browser.open_html("https://x.com/home", "<p>No policy stops this page.</p>").page
    page.route("**/free", lambda route: route.fulfill(body="", content_type="text/html"))
    page.goto("https://x.com/free")
    fetch = "url => fetch(url).then((response) => response.text(), () => 'refused')"
    for file in ("pairing.json", "topics.html"):
        assert page.evaluate(fetch, browser.address(file)) == "refused"
