"""Times the extension in Chromium, against a real backend on the Wikipedia in M3_HOME.

    python -m scripts.benchmarks.sidebar POSTS... [--clicks]

POSTS are gzipped JSON Lines with a `text` field, and hold at least 4,400 different posts.
`--clicks` needs 2,000, and times only filtering, following and muting.
"""

import argparse
import gzip
import json
import shutil
import sys
import tempfile
from bisect import bisect
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import Locator, sync_playwright

from m3.base.home import default_home

sys.path.insert(0, str(Path(__file__).parents[2] / "tests"))

from backends import serving
from e2e.browser import Browser, launch
from e2e.posts import numbered
from e2e.tab import Tab

BATCH = 20
CLICKS = 11
# The sidebar is a frame of its own, so these pairs time on the clock that both share.
ADD = "(posts) => { const start = Date.now(); site.add(posts); return start }"
WATCH_ROWS = """(sidebar, goal) => {
    const placed = () => [...sidebar.querySelectorAll(".topics > ul > li > .line .count")]
        .reduce((sum, count) => sum + Number(count.textContent), 0);
    window.placedAt = (async () => {
        while (placed() < goal) await new Promise(requestAnimationFrame);
        return Date.now();
    })();
}"""
CLICK = "(row) => { const start = Date.now(); row.click(); return start }"
WATCH_FEED = """() => {
    window.changedAt = new Promise((resolve) => {
        const painted = () => requestAnimationFrame(() => setTimeout(() => resolve(Date.now())));
        new MutationObserver((_, observer) => (observer.disconnect(), painted()))
            .observe(document.body, { subtree: true, attributeFilter: ["data-m3"] });
    });
}"""
WATCH_FOLLOWED = """(sidebar) => {
    window.followedAt = (async () => {
        while (!sidebar.querySelector(".title svg")) await new Promise(requestAnimationFrame);
        return Date.now();
    })();
}"""
SCROLL = """async (goal) => {
    const top = () => document.querySelector(`[data-post="${goal}"]`)?.getBoundingClientRect().top;
    while (!(top() < innerHeight)) {
        scrollBy(0, 800);
        for (let frames = 3; frames--; ) await new Promise(requestAnimationFrame);
    }
}"""


def spread(times: list[float]) -> str:
    return f"median {median(times):.0f} ms, slowest {max(times):.0f} ms"


def time_to_feed(tab: Tab, button: Locator) -> float:
    handle = button.element_handle()
    tab.page.evaluate(WATCH_FEED)
    start = handle.evaluate(CLICK)
    elapsed = tab.page.evaluate("changedAt") - start
    tab.frames(20)  # The page settles, and the sidebar draws the rest of its posts.
    return elapsed


def time_to_follow(tab: Tab) -> float:
    handle = tab.button("Follow").element_handle()
    tab.sidebar.evaluate(WATCH_FOLLOWED)
    start = handle.evaluate(CLICK)
    return tab.sidebar.evaluate("() => followedAt") - start


def matching_time(tab: Tab) -> float:
    """Of the call that checks the whole feed against a new subject."""
    [call] = tab.until(lambda: tab.browser.answered("match"))
    tab.browser.answers.remove(call)
    tab.frames(20)
    return call.request.timing["responseEnd"]


def time_filtering(tab: Tab, when: str) -> None:
    clicks, clears = [], []
    for index in range(CLICKS):
        clicks.append(time_to_feed(tab, tab.rows.nth(index % tab.rows.count())))
        clears.append(time_to_feed(tab, tab.button("Clear filter")))
    print(f"  Click to filtered feed{when}: {spread(clicks)}. Clearing it: {spread(clears)}")


def time_clicks(tab: Tab) -> None:
    time_filtering(tab, "")
    time_to_feed(tab, tab.rows.nth(1))
    print(f"  Follow: {time_to_follow(tab):.0f} ms, and {matching_time(tab):.0f} ms in the backend")
    time_to_feed(tab, tab.rows.nth(2))
    tab.button("Mute").click()
    muting = time_to_feed(tab, tab.button("For good"))
    print(f"  Mute: {muting:.0f} ms, and {matching_time(tab):.0f} ms in the backend")
    time_filtering(tab, ", with both")


def time_reading(browser: Browser, texts: list[str]) -> None:
    posts = numbered(texts)
    tab = browser.open("bluesky", posts[:40]).organised(40)
    times = []
    for known in range(40, len(posts), BATCH):
        tab.sidebar.evaluate(WATCH_ROWS, known + BATCH)
        start = tab.page.evaluate(ADD, posts[known : known + BATCH])
        times.append(tab.sidebar.evaluate("() => placedAt") - start)
    print(f"{BATCH} new posts to the sidebar, 40 to {len(posts)} known: {spread(times)}")
    calls = [call.request for call in browser.answered("organize")][-len(times) :]
    print(f"  Of that, the backend: {spread([call.timing['responseEnd'] for call in calls])}")


def heap_megabytes(tab: Tab) -> float:
    devtools = tab.browser.context.new_cdp_session(tab.page)
    devtools.send("HeapProfiler.collectGarbage")
    return devtools.send("Runtime.getHeapUsage")["usedSize"] / 1e6


def main_thread_tasks(events: list[dict[str, Any]]) -> list[dict[str, Any]]:
    names = (event for event in events if event["name"] == "thread_name")
    main = {(name["pid"], name["tid"]) for name in names if "RendererMain" in name["args"]["name"]}
    return [e for e in events if e["name"] == "RunTask" and (e["pid"], e["tid"]) in main]


def running_our_script(
    tasks: list[dict[str, Any]], events: list[dict[str, Any]]
) -> list[dict[str, Any]]:
    calls = (event for event in events if event["name"] == "FunctionCall")
    ours = sorted(c["ts"] for c in calls if "-extension:" in c["args"]["data"].get("url", ""))
    return [t for t in tasks if bisect(ours, t["ts"]) < bisect(ours, t["ts"] + t.get("dur", 0))]


def longest(tasks: list[dict[str, Any]]) -> str:
    wall, cpu = (max(task.get(key, 0) for task in tasks) / 1000 for key in ("dur", "tdur"))
    return f"{wall:.0f} ms ({cpu:.0f} ms of CPU), of {len(tasks):,}"


def time_scrolling(browser: Browser, site: str, texts: list[str]) -> None:
    tab = browser.open(site, numbered(texts), batch=BATCH).organised()
    chromium = browser.context.browser
    categories = ["disabled-by-default-devtools.timeline", "devtools.timeline"]
    chromium.start_tracing(page=tab.page, categories=categories)
    heaps = []
    for goal in range(1000, len(texts) + 1, 1000):
        tab.page.evaluate(SCROLL, goal)
        tab.organised()
        if goal == 2000:
            events = json.loads(chromium.stop_tracing())["traceEvents"]
        if goal >= 2000:
            heaps.append(f"{heap_megabytes(tab):.1f} MB at {goal:,}")
    tasks = main_thread_tasks(events)
    print(f"Scrolling 2,000 posts on {site}: longest task {longest(tasks)}")
    print(f"  Of those that run the content script: {longest(running_our_script(tasks, events))}")
    print(f"  JavaScript heap: {', '.join(heaps)}")


def time_full_feed(browser: Browser, site: str, texts: list[str]) -> None:
    """Every post has been in the window, as after a long read."""
    tab = browser.open(site, numbered(texts), batch=len(texts))
    tab.page.evaluate(SCROLL, len(texts))
    tab.organised(len(texts)).frames(20)
    print(f"{len(texts):,} posts on {site}")
    time_clicks(tab)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("posts", type=Path, nargs="+")
    parser.add_argument("--clicks", action="store_true")
    arguments = parser.parse_args()
    lines = b"\n".join(gzip.decompress(path.read_bytes()) for path in arguments.posts).splitlines()
    texts = list(dict.fromkeys(json.loads(line)["text"] for line in lines if line))
    if len(texts) < (2000 if arguments.clicks else 4400):
        parser.error(f"there are only {len(texts):,} different posts")

    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        # A home of its own, so that the everyday extension keeps its pairing.
        home = Path(scratch) / "home"
        home.mkdir()
        (home / "wikipedia").symlink_to(default_home() / "wikipedia")
        with (
            serving(home, "--no-browser") as backend,
            launch(playwright, shutil.which("chromium"), backend, Path(scratch)) as browser,
        ):
            if not arguments.clicks:
                time_reading(browser, texts[:340])
                for site, size in (("x", 4000), ("bluesky", 2000)):
                    browser.reset()
                    time_scrolling(browser, site, texts[400 : 400 + size])
            for site in ("x", "bluesky"):
                browser.reset()
                time_full_feed(browser, site, texts[:2000])


if __name__ == "__main__":
    main()
