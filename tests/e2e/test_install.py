"""The extension as a store installs it, and as an upgrade replaces it."""

import json

from backends import m3, wait_for
from playwright.sync_api import expect

from e2e.browser import EXTENSION, launch
from e2e.posts import mixed


def test_a_stores_copy_opens_its_options_and_one_paste_pairs_it(
    playwright, chromium_path, backend, tmp_path
):
    build = EXTENSION / ".output" / "chrome-mv3"
    with playwright.chromium.launch_persistent_context(
        tmp_path,
        executable_path=chromium_path,
        channel=None if chromium_path else "chromium",
        args=[
            f"--disable-extensions-except={build}",
            # Until it is paired it would ask the usual port, which a developer's own M3 may hold.
            f"--host-resolver-rules=MAP *:{backend.port} 127.0.0.1, MAP * ~NOTFOUND",
        ],
    ) as context:

        def opened():
            context.pages[0].wait_for_timeout(25)
            return [page for page in context.pages if page.url.endswith("options.html")]

        [options] = wait_for(opened)
        options.get_by_label("Pairing token").fill(m3(backend.home, "token", "--code").stdout)
        expect(options.get_by_text("running and paired")).to_be_visible()


def test_after_an_upgrade_it_reloads_itself(playwright, chromium_path, backend, tmp_path):
    with launch(playwright, chromium_path, backend, tmp_path) as browser:
        settings = browser.context.new_page()
        settings.goto("chrome://extensions")
        settings.locator("#devMode").click()  # As it is for whoever loaded the folder.
        browser.control = settings  # The extension's own pages close when it reloads.
        tab = browser.open("bluesky", mixed(30))
        expect(tab.sidebar.locator("[aria-pressed]").first).to_be_visible()

        build = json.loads((browser.folder / "build.json").read_text())["build"]
        with (browser.folder / "content-scripts" / "timeline.js").open("a") as script:
            script.write(";document.documentElement.dataset.build = 'new'")
        for file in (browser.folder / "background.js", browser.folder / "build.json"):
            file.write_text(file.read_text("utf-8").replace(build, "new"), "utf-8")
        browser.open("x", mixed(5))  # Any call to the backend will do.
        expect(tab.page.locator("m3-sidebar")).to_have_count(0)

        wait_for(lambda: tab.page.reload() and tab.page.locator("[data-build=new]").count())
        expect(tab.sidebar.locator("[aria-pressed]").first).to_be_visible()


def test_the_firefox_build_declares_that_posts_leave_the_add_on():
    manifest = json.loads((EXTENSION / ".output" / "firefox-mv3" / "manifest.json").read_text())
    declared = manifest["browser_specific_settings"]["gecko"]["data_collection_permissions"]
    assert set(declared["required"]) == {"websiteContent", "personalCommunications"}
