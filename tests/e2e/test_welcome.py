"""A first start, as its welcome page shows it."""

import re
from pathlib import Path

from backends import first_run
from dump_mirror import running_mirror
from playwright.sync_api import expect
from small_wikipedia import generated_pages, write_dump

from e2e.browser import EXTENSION, launch
from m3_server.welcome.first_visit import welcome_url

AXE = EXTENSION / "node_modules" / "axe-core" / "axe.min.js"
FIREFOX_ON_A_MAC = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10.15) Gecko/20100101 Firefox/150.0"


def copied_path(page):
    page.get_by_role("button", name="Copy the path").click()
    expect(page.get_by_text("Copied")).to_be_visible()
    return Path(page.evaluate("navigator.clipboard.readText()"))


def test_from_the_first_start_to_three_ticks(playwright, chromium_path, tmp_path):
    dump = write_dump(tmp_path / "dump.xml.bz2", generated_pages(1500)).read_bytes()
    with (
        running_mirror() as mirror,
        playwright.chromium.launch(executable_path=chromium_path) as plain,
    ):
        mirror.publish_classic("simplewiki", dump)
        mirror.faults.append("hang")
        with first_run(tmp_path / "Zoë <b>", M3_DUMPS_URL=mirror.url) as served:

            def visit(**options):
                page = plain.new_page(permissions=["clipboard-read", "clipboard-write"], **options)
                page.goto(welcome_url(served.url, served.token))
                expect(page.locator("#path")).not_to_be_empty()
                assert page.get_by_role("img").evaluate("picture => picture.naturalWidth")
                page.evaluate(AXE.read_text("utf-8"))
                assert page.evaluate("axe.run()")["violations"] == []
                return page

            page = visit(user_agent=FIREFOX_ON_A_MAC, color_scheme="dark")
            expect(page.locator("ol")).to_contain_text(re.compile("about:debugging.*⇧⌘G", re.S))
            assert copied_path(page) == served.home / "extension" / "firefox.zip"

            page = visit()
            expect(page.get_by_text("Load Temporary Add-on")).to_be_hidden()
            assert copied_path(page) == served.home / "extension" / "chromium"
            expect(page.get_by_label("Wikipedia")).to_have_attribute(
                "value", re.compile(r"0\.[1-9]")
            )
            expect(page.locator("#extension")).to_contain_text("Waiting")

            mirror.released.set()
            with launch(playwright, chromium_path, served, tmp_path):
                expect(page.locator("#extension")).to_contain_text("Connected")
            expect(page.locator("#checklist .ready")).to_have_count(3)
            expect(page.get_by_text("Now open your timeline")).to_be_visible()
            assert served.token not in page.content()
        expect(page.get_by_role("alert")).to_contain_text("M3 has stopped")
