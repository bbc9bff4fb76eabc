"""Times each file reader, each writer, and the report in a browser.

The files' texts are written again in each format. Fills "Files" in docs/figures.md.
"""

import argparse
import csv
import gc
import gzip
import io
import itertools
import json
import shutil
import tempfile
import time
import timeit
import zipfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from arro3.core import Array, DataType, Table
from arro3.io import write_parquet
from openpyxl import Workbook
from playwright.sync_api import sync_playwright

from m3 import Organizer, Overview, Topic
from m3.formats import read_posts, write_result

SIZES = (200, 20_000)
TOPICS = 200

Records = list[dict[str, str]]


def as_csv(rows: Records) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([rows[0], *(row.values() for row in rows)])
    return text.getvalue().encode()


def as_workbook(rows: Records) -> bytes:
    book, content = Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    for row in [rows[0], *(row.values() for row in rows)]:
        sheet.append(list(row))
    book.save(content)
    return content.getvalue()


def as_parquet(rows: Records) -> bytes:
    columns = [Array([row[name] for row in rows], DataType.string()) for name in rows[0]]
    content = io.BytesIO()
    write_parquet(Table.from_arrays(columns, names=list(rows[0])), content)
    return content.getvalue()


def as_x_archive(rows: Records) -> bytes:
    tweets = [{"tweet": row | {"id_str": row["id"]}} for row in rows]
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("data/tweets.js", f"window.YTD.tweets.part0 = {json.dumps(tweets)}")
    return content.getvalue()


def as_mastodon(rows: Records) -> bytes:
    statuses = [row | {"content": f"<p>{row['text']}</p>", "account": {}} for row in rows]
    return json.dumps(statuses).encode()


def as_bluesky(rows: Records) -> bytes:
    feed = [{"post": {"uri": row["id"], "record": row}} for row in rows]
    return json.dumps({"feed": feed}).encode()


FILES: dict[str, Callable[[Records], bytes]] = {
    "lines.txt": lambda rows: "\n".join(row["text"] for row in rows).encode(),
    "table.csv": as_csv,
    "table.csv.gz": lambda rows: gzip.compress(as_csv(rows)),
    "table.xlsx": as_workbook,
    "table.parquet": as_parquet,
    "lines.jsonl": lambda rows: "\n".join(map(json.dumps, rows)).encode(),
    "x.zip": as_x_archive,
    "mastodon.json": as_mastodon,
    "bluesky.json": as_bluesky,
}


def timed(title: str, work: Callable[[], object], tries: int = 1) -> None:
    seconds = min(timeit.repeat(work, gc.enable, repeat=tries, number=1))
    print(f"  {title:22}{seconds:7.3f} s")


def measure(rows: Records, folder: Path, organizer: Organizer) -> None:
    for name, write in FILES.items():
        (folder / name).write_bytes(write(rows))
        timed(f"read {name}", partial(read_posts, folder / name), tries=5)
    # Writers cost the same whatever the topics are, so the posts are simply dealt out.
    ids = [row["id"] for row in rows]
    overview = Overview([Topic(str(n), f"Topic {n}", ids[n::TOPICS]) for n in range(TOPICS)], [])
    reading = read_posts(folder / "table.csv")
    for name in ("out.json", "out.csv", "out.html"):
        timed(f"write {name}", partial(write_result, folder / name, reading, overview, organizer))
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        timed("open the report", partial(page.goto, (folder / "out.html").as_uri()))
        assert page.locator("#posts li").count(), "The report was not drawn by then."
        timed("search the report", partial(page.fill, "#search", "the"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, help="posts, in any format that M3 reads")
    texts = [post.text for post in read_posts(parser.parse_args().files).posts]
    texts = ["".join(c if c.isprintable() else " " for c in text) for text in texts]
    organizer = Organizer.load()
    organizer.warm_up()
    for size in SIZES:
        print(f"{size:,} posts")
        rows = [
            {"id": str(n), "text": text, "author": f"sample_{n % 500}"}
            | {"created_at": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(1.7e9 + n * 999))}
            for n, text in enumerate(itertools.islice(itertools.cycle(texts), size))
        ]
        with tempfile.TemporaryDirectory() as folder:
            measure(rows, Path(folder), organizer)


if __name__ == "__main__":
    main()
