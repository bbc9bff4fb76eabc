"""Chromium with the real extension. Nothing that it does leaves loopback."""

import json
import re
import shutil
import time
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect

from e2e.calls import Call
from e2e.tab import Tab

PAGES = Path(__file__).parent / "pages"
EXTENSION = Path(__file__).parents[2] / "extension"
MASTODON_HOST = "mastodon.example"
HOMES = {
    "x": "https://x.com/home",
    "bluesky": "https://bsky.app/",
    "mastodon": f"https://{MASTODON_HOST}/home",
    "facebook": "https://www.facebook.com/",
    "threads": "https://www.threads.com/",
    "reddit": "https://www.reddit.com/",
}
PATIENCE_SECONDS = 60
# As strict as Mastodon's.
POLICY = (
    "default-src 'none'; script-src 'self'; font-src 'self'; style-src 'self'; "
    "style-src-attr 'unsafe-inline'"
)

expect.set_options(timeout=PATIENCE_SECONDS * 1000)


def site_file(path, setup):
    """The content type and body of a test site's file. Any other path is its page."""
    if path == "/setup.js":
        return "text/javascript", f"window.setup = {json.dumps(setup)}"
    if path == "/prying.js" and not setup.get("prying"):
        return "text/javascript", ""
    if re.fullmatch(r"/\w+\.(js|css)", path):
        kind = "text/css" if path.endswith("css") else "text/javascript"
        return kind, (PAGES / path[1:]).read_text("utf-8")
    return "text/html", (PAGES / "site.html").read_text("utf-8")


class Browser:
    def __init__(self, context, folder):
        self.context, self.folder = context, folder
        self.token = json.loads((folder / "pairing.json").read_text())["token"]
        # The calls that carried posts, and those of them that were answered or given up.
        self.calls, self.answers, self.given_up = [], [], []
        context.set_default_timeout(PATIENCE_SECONDS * 1000)
        context.route(re.compile(r"^https?://(?!127\.0\.0\.1[:/])"), lambda route: route.abort())
        context.on("request", partial(self._note, self.calls))
        context.on("requestfinished", partial(self._note, self.answers))
        context.on("requestfailed", partial(self._note, self.given_up))
        worker = next(iter(context.service_workers), None) or context.wait_for_event(
            "serviceworker"
        )
        self.id = urlsplit(worker.url).hostname
        # Kept open, to reach the extension's storage even while its worker is stopped.
        self.control = context.pages[0]
        self.control.goto(self.address("manifest.json"))

    def _note(self, calls, request):
        if request.method == "POST" and "/v1/" in request.url:
            calls.append(Call(request, self.token))

    def address(self, page):
        return f"chrome-extension://{self.id}/{page}"

    def pair(self, url, token):
        self.token = token
        (self.folder / "pairing.json").write_text(json.dumps({"url": url, "token": token}))

    def store(self, **records):
        versioned = {key: {"version": 1, **record} for key, record in records.items()}
        self.control.evaluate("records => chrome.storage.local.set(records)", versioned)

    def stored(self):
        return self.control.evaluate("chrome.storage.local.get(null)")

    def reset(self):
        for page in self.context.pages:
            if page != self.control:
                page.close()
        # A round trip, so that the worker has sent whatever the closed pages asked of it.
        self.control.evaluate("""() => new Promise((resolve) => {
            const port = chrome.runtime.connect();
            port.onMessage.addListener(() => resolve(port.disconnect()));
            port.postMessage({ endpoint: "status" });
        })""")
        self.control.evaluate("chrome.storage.local.clear()")
        for calls in (self.calls, self.answers, self.given_up):
            calls.clear()

    def options(self):
        page = self.context.new_page()
        page.goto(self.address("options.html"))
        return page

    def accept_prompt_for(self, pattern):
        """No test can click the browser's own prompt, so the answer is given beforehand."""
        page = self.context.new_page()
        page.goto("chrome://extensions")
        page.evaluate(
            "([id, host]) => chrome.developerPrivate.addHostPermission(id, host)",
            [self.id, pattern],
        )
        page.close()

    def click_toolbar_button(self, tab):
        """Returns the popup. Playwright cannot drive the real one, so this is a copy in a tab."""
        popup = self.context.new_page()
        tab.page.bring_to_front()
        devtools = self.context.browser.new_browser_cdp_session()
        tabs = devtools.send("Target.getTargets", {"filter": [{"type": "tab"}]})["targetInfos"]
        [target] = [info["targetId"] for info in tabs if info["url"] == tab.page.url]
        devtools.send("Extensions.triggerAction", {"id": self.id, "targetId": target})
        devtools.detach()
        popup.goto(self.address("popup.html"))
        return popup

    def add_server(self, host):
        self.accept_prompt_for(f"https://{host}/*")
        options = self.options()
        options.get_by_label("Mastodon server").fill(host)
        options.get_by_role("button", name="Add server").click()
        registered = "chrome.scripting.getRegisteredContentScripts()"
        self.until(lambda: host in json.dumps(self.control.evaluate(registered)))
        options.close()

    def open(self, site, posts, url=None, width=None, **setup):
        """`posts` is one feed, or a feed for each of the site's tabs."""
        feeds = posts if isinstance(posts, dict) else {"Home": posts}
        setup = {"name": site, "feeds": feeds, **setup}
        return self._serve(url or HOMES[site], lambda path: site_file(path, setup), width)

    def open_html(self, url, html):
        return self._serve(url, lambda _: ("text/html", html))

    def _serve(self, url, file_at, width=None):
        def answer(route):
            kind, body = file_at(urlsplit(route.request.url).path)
            headers = {"Content-Type": f"{kind}; charset=utf-8", "Content-Security-Policy": POLICY}
            route.fulfill(body=body, headers=headers)

        page = self.context.new_page()
        if width:
            page.set_viewport_size({"width": width, "height": 800})
        page.route(f"{urlsplit(url).scheme}://{urlsplit(url).netloc}/**", answer)
        page.goto(url)
        return Tab(page, self)

    def sent_posts(self):
        """The latest form of every post that the extension sent to the backend."""
        return {post["id"]: post for call in self.calls for post in call.body["posts"]}

    def answered(self, endpoint):
        return [call for call in self.answers if call.endpoint == endpoint]

    def overview(self):
        calls = self.answered("organize")
        return calls[-1].answer if calls else {"topics": [], "ungrouped": []}

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (result := condition()):
            assert time.monotonic() < deadline, "The condition never held."
            self.control.wait_for_timeout(25)
        return result


@contextmanager
def launch(playwright, executable, backend, scratch):
    """On a copy of the extension that the backend paired, with a profile under `scratch`."""
    folder = scratch / "extension"
    shutil.copytree(backend.home / "extension" / "chromium", folder, dirs_exist_ok=True)
    context = playwright.chromium.launch_persistent_context(
        scratch / "profile",
        executable_path=executable,
        channel=None if executable else "chromium",
        viewport={"width": 1280, "height": 800},
        args=[
            f"--disable-extensions-except={folder}",
            f"--load-extension={folder}",
            "--disable-background-networking",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        ],
    )
    try:
        yield Browser(context, folder)
    finally:
        context.close()
