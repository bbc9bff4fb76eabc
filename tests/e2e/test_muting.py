import json
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from e2e.posts import about, mixed, mute, numbered

PIT_STOP = "Ferrari threw the race away with a slow pit stop"
POLE = "Pole position for McLaren at the Formula One Grand Prix"
CHESS = "I lost at chess again"


def import_file(options, content):
    file = {"name": "mutes.json", "mimeType": "application/json", "buffer": content}
    options.locator("[type=file]").set_input_files(file)


def test_muting_a_topic_folds_its_posts_and_stores_none_of_their_words(browser):
    posts = mixed(32)
    tab = browser.open("bluesky", posts).organised(32)
    label, members = tab.topic_holding(about("racing", posts))
    tab.topic(label).click()
    tab.mute_selection("For a day")

    tab.until(lambda: not tab.shown() & members and about("baking", posts) <= tab.shown())
    expect(tab.topic(label)).to_have_count(0)
    assert label in tab.lines.names()[0]
    assert tab.lines.hosts.first.bounding_box()["height"] < 48
    [saved] = browser.stored()["mutes"]["mutes"]
    assert saved.keys() == {"id", "name", "hints", "until", "members"}
    left = datetime.fromisoformat(saved["until"]) - datetime.now(UTC)
    assert timedelta(hours=23) < left < timedelta(days=1)

    tab.button("Unmute").click()
    tab.until(lambda: len(tab.shown()) == 32)


def test_a_typed_subject_matches_by_meaning_on_every_site(browser):
    tab = browser.open("bluesky", mixed(4, ("baking",)))
    tab.type_mute("Formula One")
    tab.sidebar.get_by_label("How long").select_option("For good")
    tab.button("Mute").click()
    tab.says("is muted for good")

    for site in ("x", "mastodon", "reddit"):
        other = browser.open(site, [*numbered([PIT_STOP]), *mixed(4, ("baking",), first=2)])
        expect(other.lines.hosts).to_have_count(1)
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
    expect(tab.lines.hosts).to_have_count(2)
    assert tab.shown() == {"1", "3"}


def test_a_name_at_the_end_of_a_long_post_or_quote_is_caught(browser):
    long = "The bread rose slowly on the kitchen table. " * 120
    posts = numbered([f"{long} Zanzibar", "Worth reading", long])
    posts[1]["quote"] = f"{long} Zanzibar"
    tab = browser.open("bluesky", posts)
    tab.type_mute("Zanzibar")
    tab.says("It would catch 2 posts here")
    tab.button("Mute").click()
    tab.until(lambda: tab.shown() == {"3"})


def test_a_reply_is_freed_with_its_parent(browser):
    browser.store(mutes={"mutes": [mute("chess")]})
    reply = {"id": "2", "text": "Thanks for the soup recipe", "reply_to": "1"}
    tab = browser.open("bluesky", [*numbered([CHESS]), reply])
    tab.button("Muted: chess, 2 posts").click()
    tab.button("Not this subject").first.click()
    tab.until(lambda: tab.shown() == {"1", "2"})


@pytest.mark.parametrize("site", ["bluesky", "mastodon"])
def test_a_muted_topic_stays_folded_whatever_is_done_with_the_sidebar(browser, site):
    posts = mixed(32)
    tab = browser.open(site, posts).organised(32)
    chess, in_chess = tab.topic_holding(about("chess", posts))
    racing, in_racing = tab.topic_holding(about("racing", posts))
    tab.topic(racing).click()
    tab.button("Merge").click()
    tab.sidebar.get_by_label("Merge with").select_option(label=chess)
    tab.button("Save").click()
    tab.rename("Sourdough bread")  # The name of other posts, which must stay.
    tab.mute_selection()

    def is_folded(page):
        return about("baking", posts) <= page.shown() and not page.shown() & (in_racing | in_chess)

    tab.until(lambda: is_folded(tab))
    tab.says("Muted: Sourdough bread")
    tab.sidebar.get_by_role("radio", name="Finer").check()
    tab.until(lambda: browser.answered("organize")[-1].body["detail"] == "finer")
    assert is_folded(tab)
    tab.page.reload()
    tab.until(lambda: is_folded(tab))
    tab.button("Collapse sidebar").click()
    browser.until(lambda: "settings" in browser.stored())
    tab.page.reload()
    tab.until(lambda: is_folded(tab))

    later = numbered([f"{racing} again tonight", f"{chess} again tonight"], first=50)
    second = browser.open(site, later + posts)
    second.until(lambda: is_folded(second) and not second.shown() & {"50", "51"})


def test_a_line_says_why_opens_and_can_be_put_right_for_good(browser):
    browser.store(mutes={"mutes": [mute("Formula One")]})
    tab = browser.open("bluesky", [*numbered([PIT_STOP]), *mixed(8, ("baking",), first=3)])
    [line] = tab.until(tab.lines.names)
    assert line.startswith("Muted: Formula One")
    assert tab.until(lambda: browser.answered("match"))[0].answer["matches"][0]["reason"] in line
    expect(tab.sidebar).not_to_contain_text("pit stop")

    tab.lines.click("Show")
    assert "1" in tab.shown()
    tab.lines.click("Hide")
    assert "1" not in tab.shown()

    tab.lines.click("Not this subject")
    tab.until(lambda: "1" in tab.shown())
    tab.page.reload()
    tab.until(tab.shown)
    tab.add(numbered([POLE], first=20))
    tab.until(lambda: "20" in tab.on_page() - tab.shown())
    assert "1" in tab.shown()


def test_a_run_of_muted_posts_shares_a_line_or_leaves_no_trace(browser):
    browser.store(mutes={"mutes": [mute("Formula One"), mute("chess")]})
    reply = {"id": "9", "text": "So true", "reply_to": "1"}
    first, second, bread, last = numbered([PIT_STOP, CHESS, "Sourdough for lunch", POLE])
    tab = browser.open("bluesky", [first, reply, second, bread, last])
    tab.until(lambda: tab.shown() == {"3"})
    run, single = tab.lines.names()
    assert run == "3 muted posts: Formula One, chess Show"
    assert single.startswith("Muted: Formula One")
    tab.lines.click("chess Show")
    assert tab.shown() == {"1", "9", "2", "3"}

    browser.options().get_by_label("Muted posts").select_option("Leave no trace")
    tab.page.bring_to_front()
    expect(tab.lines.hosts).to_have_count(0)
    assert tab.shown() == {"3"}
    tab.button("Muted: chess, 1 post").click()
    expect(tab.sidebar.get_by_role("list", name="Muted posts")).to_contain_text(CHESS)
    tab.button("Not this subject").click()
    tab.until(lambda: tab.shown() == {"2", "3"})


def test_a_feed_of_muted_posts_does_not_load_for_ever(browser):
    browser.store(mutes={"mutes": [mute("chess")]})
    tab = browser.open("bluesky", numbered([CHESS] * 400), batch=20)
    tab.says("Muted: chess, 40 posts")
    tab.frames(60)
    assert tab.loads() == 2


def test_typing_a_mute_shows_what_it_would_catch(browser):
    tab = browser.open("bluesky", [*numbered([CHESS]), *mixed(6, ("baking",), first=2)])
    tab.type_mute("chess")
    tab.says("It would catch 1 post here")
    expect(tab.sidebar.get_by_role("list", name="Would be muted")).to_contain_text(CHESS)
    assert len(tab.shown()) == 7
    assert "mutes" not in browser.stored()


@pytest.mark.parametrize(
    ("site", "origin", "caught"),
    [
        ("bluesky", "@ada", {"2", "5"}),
        ("reddit", "u/ada", {"2", "5"}),
        ("bluesky", "news.example", {"2", "7"}),
    ],
)
def test_muting_a_posts_author_or_site(browser, site, origin, caught):
    posts = mixed(16)
    posts[1] |= {"text": "Worth reading", "author": "ada", "card": "The news"}
    posts[4]["author"] = "ada"
    posts[5]["author"] = "adam"
    posts[6]["card"] = "More news"
    tab = browser.open(site, posts).organised(16)
    tab.sidebar.get_by_role("searchbox").fill("Worth reading")
    tab.until(lambda: tab.listed() == {"2"})
    tab.button("Mute author or site").click()
    tab.button(f"Mute {origin}…").click()
    tab.button("Mute").click()
    tab.button("Clear filter").click()
    assert tab.until(lambda: browser.stored().get("mutes"))["mutes"][0]["name"] == origin
    tab.until(lambda: tab.on_page() - tab.shown() == caught)


def test_importing_or_retyping_a_mute_loses_nothing_of_it(browser):
    saved = mute("F1", hints=["Formula One"], alias="Cars", members=["a1"], spared=["b2"])
    browser.store(mutes={"mutes": [saved]})
    options = browser.options()
    older = {"version": 1, "mutes": [{"name": "F1", "hints": [], "until": "2999-01-01T00:00:00Z"}]}
    import_file(options, json.dumps(older).encode())
    expect(options.get_by_text("Imported 1 mute.")).to_be_visible()
    assert browser.stored()["mutes"]["mutes"] == [saved]

    for typed, name in (("F1", "F1"), ("https://www.example.com/news", "example.com")):
        options.get_by_label("Subject to mute").fill(typed)
        options.get_by_role("button", name="Mute", exact=True).click()
        expect(options.get_by_text(f"“{name}” is muted for a week")).to_be_visible()
    retyped, domain = browser.stored()["mutes"]["mutes"]
    assert retyped["until"]
    assert retyped | {"until": None} == saved
    assert domain["name"] == "example.com"


def test_an_expired_mute_does_nothing(browser):
    browser.store(mutes={"mutes": [mute("Formula One", "2020-01-01T00:00:00Z"), mute("chess")]})
    tab = browser.open("bluesky", numbered([PIT_STOP, CHESS]))
    expect(tab.lines.hosts).to_have_count(1)
    assert tab.shown() == {"1"}


def test_options_list_export_remove_and_import(browser):
    topic = mute("F1", alias="Formula One")
    saved = [topic, mute("Fußball", "2999-01-01T00:00:00.000Z")]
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
