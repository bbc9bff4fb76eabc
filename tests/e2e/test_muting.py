import json
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from e2e.posts import about, mixed, numbered

PIT_STOP = "Ferrari threw the race away with a slow pit stop"


def mute(name, until=None):
    return {"id": name.lower(), "name": name, "hints": [], "until": until}


def stubs(tab):
    return tab.page.locator("m3-stub")


def import_file(options, content):
    file = {"name": "mutes.json", "mimeType": "application/json", "buffer": content}
    options.locator("[type=file]").set_input_files(file)


def test_muting_a_topic_folds_its_posts_and_stores_only_the_subject(browser):
    posts = mixed(32)
    tab = browser.open("bluesky", posts).organised(32)
    label, members = tab.topic_holding(about("racing", posts))
    tab.topic(label).click()
    tab.button("Mute").click()
    tab.button("For a day").click()

    tab.until(lambda: not tab.shown() & members and about("baking", posts) <= tab.shown())
    expect(tab.topic(label)).to_have_count(0)
    expect(stubs(tab).first).to_contain_text(f"Muted: {label}")
    assert stubs(tab).first.bounding_box()["height"] < 48
    [saved] = browser.stored()["mutes"]["mutes"]
    assert saved.keys() == {"id", "name", "hints", "until"}
    left = datetime.fromisoformat(saved["until"]) - datetime.now(UTC)
    assert timedelta(hours=23) < left < timedelta(days=1)

    tab.button("Unmute").click()
    tab.until(lambda: len(tab.shown()) == 32)


def test_a_typed_subject_matches_by_meaning_on_every_site(browser):
    tab = browser.open("bluesky", mixed(4, ("baking",)))
    tab.button("Mute a subject…").click()
    tab.sidebar.get_by_label("Subject to mute").fill("Formula One")
    tab.sidebar.get_by_label("How long").select_option("For good")
    tab.button("Mute").click()
    tab.says("is muted for good")

    for site in ("x", "mastodon", "reddit"):
        other = browser.open(site, [*numbered([PIT_STOP]), *mixed(4, ("baking",), first=2)])
        expect(stubs(other)).to_have_count(1)
        assert other.shown() == {"2", "3", "4", "5"}


def test_whole_words_inflections_addresses_and_cards(browser):
    browser.store(mutes={"mutes": [mute("cat")]})
    posts = numbered(
        [
            "Which category should this invoice go in?",
            "Both of my cats are asleep on the radiator",
            "The quarterly report is at https://files.example/cat/report",
            "Worth reading",
        ]
    )
    posts[3]["card"] = "Why your cat ignores you"
    tab = browser.open("bluesky", posts)
    expect(stubs(tab)).to_have_count(2)
    assert tab.shown() == {"1", "3"}


def test_a_stub_says_why_opens_and_can_be_put_right(browser):
    browser.store(mutes={"mutes": [mute("Formula One")]})
    reply = {"id": "2", "text": "So true", "reply_to": "1"}
    tab = browser.open("bluesky", [*numbered([PIT_STOP]), reply, *mixed(8, ("baking",), first=3)])
    expect(stubs(tab)).to_have_count(2)
    matched = next(call for call in browser.answers if call.url.endswith("/match"))
    reason = matched.response().json()["matches"][0]["reason"]
    expect(stubs(tab).first).to_contain_text(reason)
    expect(tab.sidebar).not_to_contain_text("pit stop")

    stubs(tab).first.get_by_role("button", name="Show").click()
    assert "1" in tab.shown()
    stubs(tab).first.get_by_role("button", name="Hide").click()
    assert "1" not in tab.shown()

    stubs(tab).first.get_by_role("button", name="Not this subject").click()
    tab.add(numbered(["Pole position for McLaren at the Formula One Grand Prix"], first=20))
    tab.until(lambda: "20" in tab.on_page() - tab.shown())
    assert "1" in tab.shown()


def test_an_expired_mute_does_nothing(browser):
    browser.store(mutes={"mutes": [mute("Formula One", "2020-01-01T00:00:00Z"), mute("chess")]})
    tab = browser.open("bluesky", numbered([PIT_STOP, "I lost at chess again"]))
    expect(stubs(tab)).to_have_count(1)
    assert tab.shown() == {"1"}


def test_options_list_export_remove_and_import(browser):
    saved = [mute("Formula One"), mute("Fußball", "2999-01-01T00:00:00.000Z")]
    browser.store(mutes={"mutes": saved})
    options = browser.options()
    expect(options.get_by_role("button", name="Remove")).to_have_count(2)
    with options.expect_download() as download:
        options.get_by_role("button", name="Export mutes").click()
    exported = download.value.path().read_text("utf-8")
    for name in ("Formula One", "Fußball"):
        options.get_by_role("button", name=f"Remove {name}").click()
    browser.until(lambda: browser.stored()["mutes"]["mutes"] == [])

    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        browser.store(mutes={"mutes": []})
        import_file(options, exported.replace("\n", "\r\n").encode(encoding))
        browser.until(lambda: browser.stored()["mutes"]["mutes"] == saved)
    expect(options.get_by_text("Imported 2 mutes.")).to_be_visible()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("cats\ndogs", "not JSON"),
        ('{"mutes": [{"name": "Fußball"}]}', "Save it as UTF-8"),
        ("null", 'no list called "mutes"'),
        (json.dumps({"version": 2, "mutes": []}), "newer version"),
        (
            json.dumps({"mutes": [{"name": "tea"}, {"name": " "}]}),
            'Mute 2 in that file needs a "name"',
        ),
        (json.dumps({"mutes": [{"name": "tea", "until": "03/04/2030"}]}), '"until" to be a date'),
    ],
)
def test_a_bad_file_changes_nothing(browser, content, message):
    browser.store(mutes={"mutes": [mute("chess")]})
    options = browser.options()
    import_file(options, content.encode("cp1252"))
    expect(options.get_by_text(message)).to_be_visible()
    assert browser.stored()["mutes"]["mutes"] == [mute("chess")]


def test_mutes_from_a_newer_release_are_never_overwritten(browser):
    newer = {"version": 2, "rules": ["something new"]}
    browser.store(mutes=newer)
    options = browser.options()
    expect(options.get_by_role("alert")).to_contain_text("newer version")
    options.get_by_label("Subject to mute").fill("tea")
    options.get_by_role("button", name="Mute", exact=True).click()
    expect(options.get_by_text("newer version")).to_have_count(2)
    assert browser.stored()["mutes"] == newer
