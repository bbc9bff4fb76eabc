"""The main path in real Firefox, and what its store checks."""

import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from e2e.browser import EXTENSION, PATIENCE_SECONDS, POLICY, site_file
from e2e.posts import about, mixed
from e2e.tab import SHOWN, number_in

POSTS = mixed(60)


class MastodonServer(BaseHTTPRequestHandler):
    def do_GET(self):
        kind, body = site_file(
            self.path, {"name": "mastodon", "feeds": {"Home": POSTS}, "batch": 30}
        )
        self.send_response(200)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Security-Policy", POLICY)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def feed_url():
    with ThreadingHTTPServer(("127.0.0.1", 0), MastodonServer) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/home"
        server.shutdown()


@pytest.fixture
def firefox(firefox_prefix, backend):
    options = webdriver.FirefoxOptions()
    options.binary_location = str(next(firefox_prefix.glob("bin/*/**/firefox")))
    options.add_argument("--headless")
    # Every name resolves to this computer, so that Firefox's own errands go nowhere.
    options.set_preference("network.dns.forceResolve", "127.0.0.1")
    options.set_preference("network.proxy.type", 0)
    service = webdriver.FirefoxService(str(firefox_prefix / "bin" / "geckodriver"))
    with webdriver.Firefox(options, service) as driver:
        driver.set_window_size(1280, 900)
        driver.install_addon(str(backend.home / "extension" / "firefox"), temporary=True)
        yield driver


def test_the_main_path_in_firefox(firefox, feed_url):
    def until(condition):
        return WebDriverWait(firefox, PATIENCE_SECONDS, 0.05).until(lambda _: condition())

    def find(selector):
        sidebar = firefox.find_element(By.TAG_NAME, "m3-sidebar").shadow_root
        return sidebar.find_elements(By.CSS_SELECTOR, selector)

    def shown():
        return set(firefox.execute_script(f"return ({SHOWN})()"))

    def listed():
        script = """return [...document.querySelector("m3-sidebar").shadowRoot
            .querySelectorAll(".posts a")].map((link) => link.href)"""
        return set(map(number_in, firefox.execute_script(script)))

    firefox.get(feed_url)
    until(lambda: find("[aria-pressed]"))[0].click()
    first = until(lambda: shown() == listed() and shown())
    assert any(first <= about(subject, POSTS) for subject in ("racing", "baking", "space", "chess"))
    [sidebar], feed = find("aside"), firefox.find_element(By.TAG_NAME, "main")
    assert (sidebar.aria_role, sidebar.accessible_name) == ("complementary", "Topics")
    assert feed.rect["x"] + feed.rect["width"] <= sidebar.rect["x"]
    assert sidebar.rect["width"] == 300

    firefox.execute_script("scrollTo(0, 2500)")
    until(lambda: firefox.execute_script("return scrollY") < 2000)
    assert firefox.execute_script("return site.loads") == 1
    find(".reach button")[0].click()
    until(lambda: listed() - first and shown() == listed())

    webdriver.ActionChains(firefox).send_keys(Keys.ESCAPE).perform()
    until(lambda: len(shown()) == 60)
    find("footer .quiet")[0].click()
    webdriver.ActionChains(firefox).send_keys(Keys.TAB, "chess", Keys.ENTER).perform()
    until(lambda: firefox.find_elements(By.TAG_NAME, "m3-stub") and len(shown()) < 60)
    find(".toggle")[0].click()
    until(lambda: not find("[aria-pressed]"))


def node(*arguments):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    environment = {**os.environ, "PATH": path, "NO_UPDATE_NOTIFIER": "1"}
    return subprocess.run(
        arguments, cwd=EXTENSION, env=environment, capture_output=True, encoding="utf-8"
    )


def test_web_ext_lint_finds_no_error():
    lint = node("node_modules/.bin/web-ext", "lint", "-s", ".output/firefox-mv3", "-o", "json")
    assert json.loads(lint.stdout)["errors"] == []
