"""The rows besides topics: stories, followed subjects, links and authors."""

from playwright.sync_api import expect

from e2e.posts import about, mixed, numbered, with_stories
from e2e.tab import number_in


def test_a_subject_opens_to_its_stories_and_each_filters(browser):
    posts = with_stories()
    tab = browser.open("bluesky", posts, batch=100).organised(len(posts))
    subject = next(topic for topic in browser.overview()["topics"] if topic["subtopics"])
    story = subject["subtopics"][0]
    row = tab.stories.filter(has_text=story["headline"])
    row.click()
    tab.until(lambda: tab.shown() == tab.listed() == set(map(number_in, story["post_ids"])))
    tab.topic(subject["label"]).click()
    tab.until(lambda: tab.shown() == set(map(number_in, subject["post_ids"])))

    opener = tab.button(f"Stories in {subject['label']}")
    opener.click()
    expect(row).to_have_count(0)
    opener.click()
    expect(row).to_be_visible()


def test_a_followed_subject_is_pinned_on_every_site(browser):
    posts = mixed(16) + mixed(12, ("baking",), first=17)
    tab = browser.open("bluesky", posts).organised(28)
    label = tab.choose(about("chess", posts))
    tab.button("Follow").click()
    tab.look_away()
    expect(tab.rows.first).to_contain_text(f"{label} 4 posts, followed")

    lone = numbered([f"{label} tonight"], first=50)
    other = browser.open("mastodon", mixed(6, ("baking",)) + lone)
    other.until(lambda: other.counts()[:1] == [(label, 1)])
    other.rows.first.click()
    other.until(lambda: other.shown() == {"50"})
    other.button("Unfollow").click()
    expect(other.topic(label)).to_have_count(0)

    other.button("Follow a subject…").click()
    other.sidebar.get_by_label("Subject to follow").fill("sourdough")
    other.button("Follow").click()
    expect(browser.options().get_by_role("button", name="Unfollow sourdough")).to_be_visible()


def test_links_and_loud_authors_filter_and_fold(browser):
    posts = [post | {"author": f"person{post['id']}"} for post in mixed(24)]
    for post in posts[::2]:
        post["author"] = "loud"
    for post, tracking in ((posts[1], ""), (posts[5], "?utm_source=feed")):
        post["link"] = f"https://paper.example/story{tracking}"
    loud = {post["id"] for post in posts[::2]}
    tab = browser.open("bluesky", posts).organised(24)

    tab.topic("paper.example/story").click()
    tab.until(lambda: tab.shown() == {"2", "6"})
    tab.topic("@loud").click()
    tab.until(lambda: tab.shown() == loud)
    tab.button("Fold").click()
    tab.until(lambda: tab.shown() == tab.on_page() - loud)
    assert tab.lines.names()[0] == "Folded: @loud Show"
    assert "mutes" not in browser.stored()
    tab.button("Unfold").click()
    tab.until(lambda: len(tab.shown()) == 24)
    tab.sidebar.get_by_text("Loud authors").click()
    expect(tab.topic("@loud")).to_have_count(0)
