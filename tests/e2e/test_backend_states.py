"""What the sidebar says about the backend, and how it outlasts losing it."""

import json
import socket

import psutil
import pytest
from backends import serving
from playwright.sync_api import expect

from e2e.calls import Call
from e2e.posts import mixed, mute


@pytest.fixture
def freeze(backend):
    """A frozen backend still accepts connections, and answers none."""
    process = psutil.Process(backend.process.pid)
    yield process
    process.resume()


def test_a_silent_backend_is_reported_even_on_the_collapsed_tab(browser, freeze):
    browser.store(mutes={"mutes": [mute("chess")]})
    tab = browser.open("bluesky", mixed(16))
    tab.says("Muted: chess")
    tab.button("Collapse sidebar").click()
    freeze.suspend()
    tab.says("Not muting")
    tab.button("Expand sidebar").click()
    tab.says("The backend has stopped answering")
    tab.says("New posts show unchecked")
    freeze.resume()
    expect(tab.sidebar).not_to_contain_text("Not muting")


@pytest.mark.parametrize(("endpoint", "warnings"), [("organize", 0), ("match", 1)])
def test_only_a_refusal_to_match_stops_muting(browser, endpoint, warnings):
    def refuse(route):
        error = json.dumps({"error": {"message": "Too large."}}).encode()
        route.fulfill(
            status=413, body=Call(route.request, browser.token).seal.close("answer", error)
        )

    browser.store(mutes={"mutes": [mute("chess")]})
    browser.context.route(f"**/v1/{endpoint}", refuse)
    try:
        tab = browser.open("bluesky", mixed(16))
        tab.says("Too large.")
        expect(tab.sidebar.get_by_text("Not muting.")).to_have_count(warnings)
    finally:
        browser.context.unroute(f"**/v1/{endpoint}")


def test_a_call_ends_once_its_answer_is_unwanted(browser):
    tab = browser.open("bluesky", mixed(16)).organised(16)
    browser.context.route("**/v1/organize", lambda _: None)  # Each call hangs.
    try:
        tab.sidebar.get_by_role("radio", name="Broader").check()
        tab.until(lambda: browser.calls[-1].body["detail"] == "broader")
        tab.sidebar.get_by_role("radio", name="Finer").check()
        tab.until(lambda: browser.calls[-1].body["detail"] == "finer")
        tab.page.close()
        browser.until(lambda: len(browser.given_up) == 2)
        assert [call.body["detail"] for call in browser.given_up] == ["broader", "finer"]
    finally:
        browser.context.unroute("**/v1/organize")


def test_the_backend_stops_in_mid_scroll_and_comes_back(browser, tmp_path):
    with serving(tmp_path) as first:
        browser.pair(first.url, first.token)
        tab = browser.open("x", mixed(60), batch=20).organised(8)
        tab.says("m3 wiki download")  # This backend has no Wikipedia, and its answers say so.
    tab.scroll_until_gathered(30)
    tab.says("The backend is not running")
    tab.says("m3 serve")
    assert tab.shown() == tab.on_page()
    popup = browser.context.new_page()
    popup.goto(browser.address("popup.html"))
    expect(popup.get_by_role("status")).to_contain_text("The backend is not running")

    with serving(tmp_path, "--port", first.port):
        expect(popup.get_by_role("status")).to_contain_text("running and paired")
        popup.close()
        tab.organised(30)
        expect(tab.sidebar).not_to_contain_text("not running")


def test_a_saved_address_that_no_longer_answers_is_named(browser):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unused.getsockname()[1]}"
        browser.store(pairing={"url": url, "token": ""})
        tab = browser.open("bluesky", mixed(8))
        tab.says(f"Nothing answers at {url}")
        tab.says("saved in Options")


def test_the_worker_stops_in_mid_scroll(browser):
    tab = browser.open("x", mixed(60), batch=20).organised(8)
    devtools = browser.context.new_cdp_session(browser.control)
    states = []
    devtools.on("ServiceWorker.workerVersionUpdated", lambda event: states.append(str(event)))
    devtools.send("ServiceWorker.enable")
    tab.scroll(700)
    devtools.send("ServiceWorker.stopAllWorkers")
    tab.until(lambda: any("'stopped'" in state for state in states))
    devtools.detach()
    tab.scroll_until_gathered(30)
    tab.organised(30)
    expect(tab.sidebar).not_to_contain_text("not running")


def test_pairing_by_hand(browser, backend):
    (browser.folder / "pairing.json").unlink()  # As in a store's copy.
    browser.store(pairing={"url": backend.url, "token": "wrong"})
    tab = browser.open("bluesky", mixed(16))
    tab.says("Not paired")

    options = browser.options()
    expect(options.get_by_label("Address")).to_have_value(backend.url)
    options.get_by_label("Pairing token").fill(f" {backend.token} ")
    options.get_by_label("Address").fill("http://backend.example:8733")
    options.get_by_role("button", name="Save").click()
    expect(options.get_by_text("must be on this computer")).to_be_visible()
    options.get_by_label("Address").fill(f"127.0.0.1:{backend.port}/")
    options.get_by_role("button", name="Save").click()
    expect(options.get_by_text("running and paired")).to_be_visible()
    options.close()
    tab.organised(16)


@pytest.mark.parametrize(
    ("api", "advice"), [(0, "backend's version is too old"), (2, "extension's version is too old")]
)
def test_a_version_mismatch_says_what_to_update(browser, answering, api, advice):
    answering("/v1/health", lambda _: {"api": api})
    browser.open("bluesky", mixed(8)).says(advice)
    assert browser.sent_posts() == {}


def test_wikipedia_progress_and_a_remote_solr(browser, answering):
    downloading = {"state": "downloading", "progress": 0.425, "message": "It is 330 MB."}
    answering("/v1/status", lambda _: {"wikipedia": downloading, "remote_solr": "solr.example"})
    tab = browser.open("bluesky", mixed(16)).organised(16)
    tab.says("Downloading Wikipedia: 42%. It adds background articles")
    tab.says("sent to the Solr server at solr.example")

    browser.answers.clear()
    answering("/v1/status", lambda _: {})
    expect(tab.sidebar).not_to_contain_text("Downloading")
    # The same posts are organised again, now with Wikipedia.
    tab.until(lambda: browser.answered("organize"))
