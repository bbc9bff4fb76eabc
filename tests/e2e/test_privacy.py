import json

from playwright.sync_api import expect

from e2e.browser import launch
from e2e.posts import mixed, numbered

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
    tab.button("Rename").click()
    tab.sidebar.get_by_label("New name").fill(MARKUP)
    tab.button("Save").click()
    expect(tab.pressed).to_contain_text(MARKUP)
    expect(tab.sidebar.locator("img, script, b")).to_have_count(0)
    tab.button("Mute").click()
    tab.button("For good").click()
    expect(tab.page.locator("m3-stub").first).to_contain_text(MARKUP)
    expect(tab.page.locator("m3-stub").locator("img, script, b")).to_have_count(0)
    assert not tab.page.evaluate("window.ran")


def test_a_page_cannot_see_the_token_or_unrelated_mutes(browser, backend):
    secret = {"id": "knitting", "name": "knitting", "hints": [], "until": None}
    browser.store(pairing={"url": backend.url, "token": backend.token}, mutes={"mutes": [secret]})
    tab = browser.open("bluesky", mixed(16)).organised(16)
    seen = tab.page.evaluate("""() => JSON.stringify([
        document.documentElement.outerHTML,
        document.querySelector("m3-sidebar").shadowRoot.innerHTML,
        { ...localStorage }, { ...sessionStorage }, performance.getEntries(),
    ])""")
    assert backend.token not in seen
    assert backend.port not in json.dumps(
        tab.page.evaluate("performance.getEntries().map((e) => e.name)")
    )
    assert "knitting" not in seen

    page = browser.open_html("https://x.com/home", "<p>No policy stops this page.</p>").page
    page.route("**/free", lambda route: route.fulfill(body="", content_type="text/html"))
    page.goto("https://x.com/free")
    fetch = "url => fetch(url).then((response) => response.text(), () => 'refused')"
    assert page.evaluate(fetch, browser.address("pairing.json")) == "refused"


def test_no_post_reaches_the_disk(playwright, chromium_path, backend, tmp_path):
    marker = "zanzibarquokka"
    posts = mixed(24)
    posts[5]["text"] += f" {marker}"
    posts[5]["card"] = marker
    with launch(playwright, chromium_path, backend, tmp_path) as own:
        tab = own.open("bluesky", posts).organised(24)
        assert any(marker in post["text"] for post in own.sent_posts().values())
        label, _ = tab.topic_holding({"6"})
        tab.topic(label).click()
        tab.button("Mute").click()
        tab.button("For a week").click()
        expect(tab.page.locator("m3-stub").first).to_be_visible()
        tab.button("Collapse sidebar").click()
        own.until(lambda: own.stored().keys() == {"mutes", "settings"})

    files = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    assert any(b'"hints"' in content for path, content in files.items() if "profile" in path.parts)
    for encoded in (marker.encode(), marker.encode("utf-16-le")):
        assert [path for path, content in files.items() if encoded in content] == []
