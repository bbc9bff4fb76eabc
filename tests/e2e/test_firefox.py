"""The main path in real Firefox, and what its store checks."""

import json
import os
import subprocess
import sys
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from e2e import exports
from e2e.browser import EXTENSION, PATIENCE_SECONDS, POLICY, site_file
from e2e.posts import about, mixed
from e2e.prying import PRY, RENAMED, TYPED, assert_nothing_learnt
from e2e.tab import SHOWN, number_in

POSTS = mixed(60)


class MastodonServer(BaseHTTPRequestHandler):
    def do_GET(self):
        setup = {"name": "mastodon", "feeds": {"Home": POSTS}, "batch": 30, "prying": True}
        kind, body = site_file(self.path, setup | self.server.setup)
        self.send_response(200)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Security-Policy", POLICY)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def feed_url(request):
    with ThreadingHTTPServer(("127.0.0.1", 0), MastodonServer) as server:
        server.setup = getattr(request, "param", {})
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/home"
        server.shutdown()


@pytest.fixture
def firefox(request, firefox_prefix, backend, tmp_path):
    is_private = getattr(request, "param", None) == "private"
    options = webdriver.FirefoxOptions()
    options.binary_location = str(next(firefox_prefix.glob("bin/*/**/firefox")))
    options.add_argument("--headless")
    # Every name resolves to this computer, so that Firefox's own errands go nowhere.
    options.set_preference("network.dns.forceResolve", "127.0.0.1")
    options.set_preference("network.proxy.type", 0)
    options.set_preference("browser.privatebrowsing.autostart", is_private)
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(tmp_path))
    service = webdriver.FirefoxService(str(firefox_prefix / "bin" / "geckodriver"))
    with webdriver.Firefox(options, service) as driver:
        driver.set_window_size(1280, 900)
        addon = {"path": str(backend.home / "extension" / "firefox.zip"), "temporary": True}
        driver.execute("INSTALL_ADDON", addon | {"allowPrivateBrowsing": True})
        yield driver


class Reader:
    def __init__(self, driver, url):
        self.driver = driver
        driver.get(url)

    def until(self, condition):
        wait = WebDriverWait(self.driver, PATIENCE_SECONDS, 0.05, [WebDriverException])
        return wait.until(lambda _: condition())

    def frame(self):
        host = self.driver.find_element(By.TAG_NAME, "m3-sidebar")
        return host.shadow_root.find_element(By.CSS_SELECTOR, "iframe")

    @contextmanager
    def in_sidebar(self):
        self.driver.switch_to.frame(self.frame())
        try:
            yield self.driver
        finally:
            self.driver.switch_to.default_content()

    def click(self, path):
        def attempt():
            with self.in_sidebar() as sidebar:
                sidebar.find_element(By.XPATH, path).click()
            return True

        self.until(attempt)

    def press(self, name):
        self.click(f"//button[normalize-space()='{name}' or @aria-label='{name}']")

    def type(self, *keys):
        with self.in_sidebar() as sidebar:
            webdriver.ActionChains(sidebar).send_keys(*keys).perform()

    def read(self, selector, field="textContent"):
        script = "return [...document.querySelectorAll(arguments[0])].map((e) => e[arguments[1]])"
        with self.in_sidebar() as sidebar:
            return sidebar.execute_script(script, selector, field)

    def shown(self):
        return set(self.driver.execute_script(f"return ({SHOWN})()"))

    def listed(self):
        return set(map(number_in, self.read(".posts a", "href")))


def test_the_main_path_in_firefox(firefox, feed_url):
    reader = Reader(firefox, feed_url)
    until, shown, listed = reader.until, reader.shown, reader.listed
    reader.click("//button[@aria-pressed]")
    first = until(lambda: shown() == listed() and shown())
    until(lambda: firefox.execute_script("return document.activeElement === document.body"))
    assert any(first <= about(subject, POSTS) for subject in ("racing", "baking", "space", "chess"))
    with reader.in_sidebar() as inside:
        sidebar = inside.find_element(By.TAG_NAME, "aside")
        assert (sidebar.aria_role, sidebar.accessible_name) == ("complementary", "Topics")
    frame, feed = reader.frame().rect, firefox.find_element(By.TAG_NAME, "main").rect
    assert feed["x"] + feed["width"] <= frame["x"]
    assert frame["width"] == 300

    firefox.execute_script("scrollTo(0, 2500)")
    until(lambda: firefox.execute_script("return scrollY") < 2000)
    assert firefox.execute_script("return site.loads") == 1
    reader.press("Load more")
    until(lambda: listed() - first and shown() == listed())

    reader.type(Keys.ESCAPE)
    until(lambda: len(shown()) == 60)
    reader.press("Mute a subject…")
    reader.type(Keys.TAB, "chess", Keys.ENTER)
    until(lambda: firefox.find_elements(By.TAG_NAME, "m3-stub") and len(shown()) < 60)
    reader.press("Collapse sidebar")
    until(lambda: not reader.read("[aria-pressed]"))


def rename_and_mute_a_topic(reader):
    reader.click("//button[@aria-pressed]")
    reader.until(lambda: reader.shown() == reader.listed())
    reader.press("Rename")
    reader.type(RENAMED, Keys.ENTER)
    reader.press("Mute")
    reader.press("For good")


def test_a_page_can_neither_read_nor_change_a_mute_in_firefox(firefox, feed_url):
    reader = Reader(firefox, feed_url)
    rename_and_mute_a_topic(reader)
    [line, *_] = reader.until(lambda: firefox.find_elements(By.TAG_NAME, "m3-stub"))
    webdriver.ActionChains(firefox).click(line).perform()
    reader.press("Mute a subject…")
    reader.type(Keys.TAB, TYPED)
    assert_nothing_learnt(firefox.execute_script(f"return {PRY}"))

    muted, shown = reader.read(".muted li"), reader.shown()
    assert RENAMED in muted[0]
    firefox.execute_script("tamper(arguments[0], 'chess')", RENAMED)
    reader.press("Mute")
    reader.until(lambda: f"“{TYPED}” is muted" in reader.read("aside")[0])
    assert (reader.read(".muted li"), reader.shown()) == (muted, shown)
    assert_nothing_learnt(firefox.execute_script(f"return {PRY}"))


EXPORTED = {"name": "bluesky", "feeds": {"Home": exports.POSTS}, "batch": 100, "without_m3": True}


@pytest.mark.parametrize("feed_url", [EXPORTED], indirect=True, ids=["stories"])
def test_an_export_matches_the_sidebar_in_firefox(firefox, feed_url, tmp_path):
    reader = Reader(firefox, feed_url)
    counts = ".topics > ul > li > .line .count"
    reader.until(lambda: sum(map(int, reader.read(counts))) == len(exports.POSTS))
    for number, choice in enumerate(exports.CHOICES, start=1):
        reader.press("Export")
        reader.press(choice)
        reader.until(lambda n=number: sum(f.stat().st_size > 0 for f in tmp_path.iterdir()) == n)
        reader.until(lambda: not list(tmp_path.glob("*.part")))
    with reader.in_sidebar() as sidebar:
        outline = sidebar.execute_script(f"return ({exports.OUTLINE})()")
    exports.assert_matches({f.name: f.read_text("utf-8") for f in tmp_path.iterdir()}, outline)


@pytest.mark.parametrize(
    ("firefox", "is_kept"), [("normal", True), ("private", False)], indirect=["firefox"]
)
def test_a_private_window_keeps_nothing(firefox, feed_url, is_kept):
    reader = Reader(firefox, feed_url)
    rename_and_mute_a_topic(reader)
    reader.until(lambda: RENAMED in "".join(reader.read(".muted li")))
    firefox.refresh()
    reader.until(lambda: reader.read("[aria-pressed]"))
    [text] = reader.read("aside")
    assert [RENAMED in text, "new since" in text, "Private window" not in text] == [is_kept] * 3


def node(*arguments):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    environment = {**os.environ, "PATH": path, "NO_UPDATE_NOTIFIER": "1"}
    return subprocess.run(
        arguments, cwd=EXTENSION, env=environment, capture_output=True, encoding="utf-8"
    )


def test_web_ext_lint_finds_no_error():
    lint = node("node_modules/.bin/web-ext", "lint", "-s", ".output/firefox-mv3", "-o", "json")
    assert json.loads(lint.stdout)["errors"] == []
