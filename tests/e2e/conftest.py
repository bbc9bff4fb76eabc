import json
import os
from pathlib import Path

import pytest
from backends import serving
from playwright.sync_api import sync_playwright
from small_wikipedia import import_pages

from e2e.browser import MASTODON_HOST, launch
from e2e.calls import Call
from e2e.posts import SUBJECTS
from e2e.wikipedia import PAGES
from m3.base import conda


@pytest.fixture(scope="package")
def backend(tmp_path_factory):
    with serving(import_pages(tmp_path_factory.mktemp("home"), PAGES)) as served:
        served.organize(SUBJECTS["racing"]).raise_for_status()  # Waits for the models.
        yield served


@pytest.fixture(scope="package")
def playwright():
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="package")
def running_browser(playwright, chromium_path, backend, tmp_path_factory):
    with launch(playwright, chromium_path, backend, tmp_path_factory.mktemp("browser")) as browser:
        browser.add_server(MASTODON_HOST)
        yield browser


@pytest.fixture
def browser(running_browser, backend):
    running_browser.reset()
    running_browser.pair(backend.url, backend.token)
    yield running_browser
    running_browser.reset()


@pytest.fixture
def answering(browser):
    """Changes fields of the real backend's answers, for states that a test cannot bring about."""
    patterns = set()

    def answer(route, changes):
        real = route.fetch()
        if "/v1/health" in route.request.url:
            return route.fulfill(json=real.json() | changes(real.json()))
        seal = Call(route.request, browser.token).seal
        given = json.loads(seal.open("answer", real.body()))
        return route.fulfill(body=seal.close("answer", json.dumps(given | changes(given)).encode()))

    def change(path, changes):
        patterns.add(pattern := f"**{path}*")
        browser.context.unroute(pattern)
        browser.context.route(pattern, lambda route: answer(route, changes))

    yield change
    for pattern in patterns:
        browser.context.unroute(pattern)


@pytest.fixture(scope="package")
def firefox_prefix():
    prefix = Path(os.environ["M3_DOWNLOADS"]) / "firefox"
    conda.install(["firefox", "geckodriver"], prefix)
    return prefix
