import re
import subprocess
import sys
from contextlib import contextmanager

import pytest
import requests
from backends import environment
from playwright.sync_api import expect

from e2e.posts import SUBJECTS
from e2e.tab import sidebar_of


@contextmanager
def demo(home, *arguments):
    """Yields what it printed, up to how to stop it."""
    command = [sys.executable, "-m", "m3_server", "demo", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment(home)) as run:
        try:
            printed = ""
            while "Ctrl-C" not in printed:
                printed += (line := run.stdout.readline())
                assert line, printed
            yield printed
        finally:
            run.terminate()
    assert run.returncode == 0


@pytest.mark.skipif(sys.platform == "win32", reason="The browser is wrapped in a shell script.")
def test_the_demo_opens_a_browser_with_topics(playwright, chromium_path, tmp_path):
    program = chromium_path or playwright.chromium.executable_path
    windowless = tmp_path / "chromium"
    windowless.write_text(
        f'#!/bin/sh\nexec "{program}" "$@" --headless --remote-debugging-port=0 '
        f'--host-resolver-rules="MAP * ~NOTFOUND, EXCLUDE 127.0.0.1" 2>"{tmp_path}/log"\n'
    )
    windowless.chmod(0o755)
    with demo(tmp_path / "home", "--browser", windowless) as printed:
        assert "open in a browser window" in printed
        address = re.search(r"ws://\S+", (tmp_path / "log").read_text())[0]
        [page] = playwright.chromium.connect_over_cdp(address).contexts[0].pages
        sidebar = sidebar_of(page)
        sidebar.locator("[aria-pressed]").nth(5).wait_for(timeout=60_000)
        sidebar.locator("[aria-pressed]").first.click()
        size = int(sidebar.locator("[aria-pressed=true] .count").inner_text())
        expect(page.locator("article:visible")).to_have_count(size)
    assert not (tmp_path / "home" / "extension").exists(), (
        "The everyday pairing must stay as it is."
    )


def test_with_no_usable_browser_it_says_how_to_load_the_extension(tmp_path):
    with demo(tmp_path, "--browser", tmp_path / "no-such-firefox") as printed:
        assert "Could not start" in printed
        assert "Load unpacked" in printed
        url = re.search(r"http://127\S+", printed)[0]
        with requests.Session() as session:
            session.trust_env = False
            assert session.get(f"{url}posts.json").json() == SUBJECTS
