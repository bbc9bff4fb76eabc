"""Times the extension in Chromium, against a real backend on the Wikipedia in M3_HOME.

    python scripts/benchmarks/sidebar.py POSTS

POSTS is gzipped JSON Lines with a `text` field, and at least 4,400 different posts.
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

from playwright.sync_api import sync_playwright

from m3.base.home import default_home

sys.path.insert(0, str(Path(__file__).parents[2] / "tests"))

from backends import serving
from e2e.browser import Browser, launch
from e2e.posts import numbered
from e2e.tab import Tab

BATCH = 20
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
    window.filteredAt = new Promise((resolve) => {
        const painted = () => requestAnimationFrame(() => setTimeout(() => resolve(Date.now())));
        new MutationObserver((_, observer) => (observer.disconnect(), painted()))
            .observe(document.body, { subtree: true, attributeFilter: ["data-m3"] });
    });
}"""
SCROLL = """async (goal) => {
    const last = () => Number([...document.querySelectorAll("[data-post]")].at(-1)?.dataset.post);
    while (!(last() >= goal)) {
        scrollBy(0, 800);
        await new Promise((resume) => setTimeout(resume, 50));
    }
}"""


def spread(times: list[float]) -> str:
    return f"median {median(times):.0f} ms, slowest {max(times):.0f} ms"


def click_times(tab: Tab) -> list[float]:
    times = []
    for index in range(15):
        tab.page.evaluate(WATCH_FEED)
        start = tab.rows.nth(index % tab.rows.count()).evaluate(CLICK)
        times.append(tab.page.evaluate("filteredAt") - start)
        tab.page.keyboard.press("Escape")
        tab.frames(15)
    return times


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
    print(f"Click to filtered feed, {len(posts)} posts in the page: {spread(click_times(tab))}")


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
    print(f"  Click to filtered feed: {spread(click_times(tab))}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("posts", type=Path)
    with gzip.open(parser.parse_args().posts, "rt", encoding="utf-8") as lines:
        texts = list(dict.fromkeys(json.loads(line)["text"] for line in lines))
    if len(texts) < 4400:
        parser.error(f"that file has only {len(texts):,} different posts")

    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        # A home of its own, so that the everyday extension keeps its pairing.
        home = Path(scratch) / "home"
        home.mkdir()
        (home / "wikipedia").symlink_to(default_home() / "wikipedia")
        with (
            serving(home) as backend,
            launch(playwright, shutil.which("chromium"), backend, Path(scratch)) as browser,
        ):
            time_reading(browser, texts[:340])
            for site, size in (("x", 4000), ("bluesky", 2000)):
                browser.reset()
                time_scrolling(browser, site, texts[400 : 400 + size])


if __name__ == "__main__":
    main()
