"""A page with the sidebar on it, and what a reader does there."""

import re

from playwright.sync_api import expect

from e2e.fold_lines import FoldLines

SHOWN = """() => [...document.querySelectorAll("[data-post]")]
    .filter((post) => post.checkVisibility()).map((post) => post.dataset.post)"""
FIRST_IN_VIEW = """() => {
    const post = [...document.querySelectorAll("[data-post]")]
        .find((post) => post.checkVisibility() && post.getBoundingClientRect().bottom > 0);
    return post && [post.dataset.post, Math.round(post.getBoundingClientRect().top)];
}"""
COUNTS = """(rows) => rows.map((row) =>
    [row.querySelector(".label").textContent, Number(row.querySelector(".count").textContent)])"""
FRAMES = "async (n) => { while (n--) await new Promise(requestAnimationFrame) }"


def number_in(text):
    return re.search(r"\d+$", text)[0]


def sidebar_of(page):
    return page.frame_locator("m3-sidebar iframe").get_by_role("complementary", name="Topics")


class Tab:
    def __init__(self, page, browser):
        self.page, self.browser, self.until = page, browser, browser.until
        self.sidebar = sidebar_of(page)
        self.lines = FoldLines(page)
        # The topics, without their stories and without the links and authors below them.
        self.rows = self.sidebar.locator(".topics > ul > li > .line > [aria-pressed]")
        self.stories = self.sidebar.locator(".stories [aria-pressed]")
        self.pressed = self.sidebar.get_by_role("button", pressed=True)

    def button(self, name):
        return self.sidebar.get_by_role("button", name=name, exact=True)

    def topic(self, label):
        escaped = re.escape(label).replace("/", r"\/")
        return self.sidebar.get_by_role("button", name=re.compile(rf"^{escaped} \d+ post")).first

    def counts(self):
        self.sidebar.wait_for()
        return [tuple(row) for row in self.rows.evaluate_all(COUNTS)]

    def unread(self):
        found = (re.search(r"(\d+) unread", name) for name in self.rows.all_text_contents())
        return sum(int(unread[1]) for unread in found if unread)

    def gathered(self):
        total = self.sidebar.locator(".total").inner_text()
        return int(re.sub(r"\D", "", total) or 0)

    def organised(self, at_least=1):
        """Waits until every gathered post is in a row of the sidebar."""
        self.until(lambda: at_least <= sum(size for _, size in self.counts()) == self.gathered())
        return self

    def topic_holding(self, post_ids):
        """The label and posts of the backend's topic that has most of these."""
        topics = [
            (topic["label"], {number_in(post_id) for post_id in topic["post_ids"]})
            for topic in self.browser.overview()["topics"]
        ]
        return max(topics, key=lambda topic: len(topic[1] & post_ids))

    def choose(self, post_ids):
        """Selects the topic that has most of these. Returns its label."""
        label, _ = self.topic_holding(post_ids)
        self.topic(label).click()
        expect(self.topic(label)).to_have_attribute("aria-pressed", "true")
        return label

    def selected_by_backend(self):
        """The posts that the backend's latest answer puts under the pressed topic's label."""
        label = self.pressed.locator(".label").inner_text()
        topics = self.browser.overview()["topics"]
        return {number_in(id_) for t in topics if t["label"] == label for id_ in t["post_ids"]}

    def shown(self):
        return set(self.page.evaluate(SHOWN))

    def on_page(self):
        posts = self.page.locator("[data-post]")
        return set(posts.evaluate_all("posts => posts.map((post) => post.dataset.post)"))

    def listed(self):
        links = self.sidebar.get_by_role("list", name="Posts").locator("a")
        return {number_in(url) for url in links.evaluate_all("links => links.map((a) => a.href)")}

    def place(self):
        return self.page.evaluate(FIRST_IN_VIEW)

    def loads(self):
        return self.page.evaluate("site.loads")

    def add(self, posts):
        self.page.evaluate("posts => site.add(posts)", posts)

    def frames(self, number):
        self.page.evaluate(FRAMES, number)

    def look_away(self):
        """By way of the header: a frame is not told when a test's pointer jumps out of it."""
        self.sidebar.get_by_role("heading", name="Topics").hover()
        self.page.mouse.move(400, 400)

    def scroll(self, distance):
        self.page.mouse.move(500, 400)
        self.page.mouse.wheel(0, distance)
        self.frames(4)

    def scroll_until_gathered(self, size):
        self.until(lambda: self.gathered() >= size or self.scroll(700))

    def rename(self, name):
        self.button("Rename").click()
        self.sidebar.get_by_label("New name").fill(name)
        self.button("Save").click()
        expect(self.pressed).to_contain_text(name)

    def mute_selection(self, duration="For good"):
        self.button("Mute").click()
        self.button(duration).click()
        expect(self.pressed).to_have_count(0)

    def type_mute(self, name):
        self.button("Mute a subject…").click()
        self.sidebar.get_by_label("Subject to mute").press_sequentially(name)

    def says(self, text):
        expect(self.sidebar).to_contain_text(text)
