"""When the welcome page opens, and who may see it. tests/e2e has the page itself."""

import os
import sys

import pytest
from backends import serving, wait_for

from m3_server.welcome.first_visit import welcome_key, welcome_url


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
def test_it_opens_once_on_a_screen_at_the_usual_priority(tmp_path):
    home, opened, browser = tmp_path / "home", tmp_path / "opened", tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1 $(nice)" >> "{opened}"\n')
    browser.chmod(0o755)
    headless = {"BROWSER": str(browser), "DISPLAY": "", "WAYLAND_DISPLAY": ""}
    desktop = headless | {"WAYLAND_DISPLAY": "a-screen"}

    with serving(home, **headless), serving(tmp_path / "other", "--no-browser", **desktop):
        pass
    with serving(home, **desktop) as first:
        wait_for(opened.exists)
    with serving(home, **desktop) as later:
        later.request("GET", "/v1/status")
    page = welcome_url(first.url, first.token)
    assert opened.read_text() == f"{page} {os.nice(0)}\n"
    assert page in first.output


def test_it_needs_its_key_and_tells_nothing_of_the_token(tmp_path):
    with serving(tmp_path) as served:
        key = welcome_key(served.token)

        def get(path, **headers):
            return served.request("GET", path, {"Authorization": "", **headers})

        for name in ("", "state", "welcome.js"):
            answer = get(f"/welcome/{key}/{name}")
            assert answer.ok
            assert served.token not in answer.text
            assert get(f"/welcome/guessé/{name}").status_code == 404
            assert get(f"/welcome/{key}/{name}", Origin="https://page.example").status_code == 403
        assert get("/v1/status", Authorization=f"Bearer {key}").status_code == 401

        assert served.request("GET", "/v1/status").ok
        assert not get(f"/welcome/{key}/state").json()["connected"], "a script is no extension"
