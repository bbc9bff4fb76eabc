"""Times `m3 wiki import`, and fills "Wikipedia" in docs/figures.md.

    python scripts/benchmarks/wikipedia_import.py parser DUMP_FOLDER
    python scripts/benchmarks/wikipedia_import.py growth DUMP_FOLDER [--times 10]

`parser` compares it with mwparserfromhell alone. `growth` imports one renamed copy of the dump,
then many, both as plain XML. Temporary files go to TMPDIR, and need 80 times the bz2 size.
"""

import argparse
import os
import re
import resource
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import mwparserfromhell
import psutil

from m3.wikipedia.importing.dump import pieces

NAMES = re.compile(r'<title>[^<]+|<redirect title="[^"]+|\[\[[^][|#\n<]+')
OPENING = """
import sys, time
from pathlib import Path
start = time.perf_counter()
from m3.wikipedia.opening import open_wikipedia
wikipedia = open_wikipedia(Path(sys.argv[1]))
wikipedia.store.spot(["new", "york"]), wikipedia.search.search([["new", "york"]])
print(f"opened and first asked in {time.perf_counter() - start:.2f} s, imports included")
"""


def children_seconds() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def timed_import(dumps: list[Path], home: Path) -> tuple[float, float]:
    """Wall and processor seconds."""
    start, before, peak = time.perf_counter(), children_seconds(), 0
    command = [sys.executable, "-m", "m3_server", "wiki", "import", "--no-solr", *dumps]
    process = psutil.Popen(command, env=os.environ | {"M3_HOME": str(home)})
    while process.poll() is None:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        time.sleep(0.2)
    if process.returncode:
        sys.exit(process.returncode)
    wall, processor = time.perf_counter() - start, children_seconds() - before
    size = sum(path.stat().st_size for path in home.rglob("*"))
    print(
        f"import: {wall:.0f} s, {processor:.0f} s of processor, "
        f"peak memory of all processes {peak / 1e9:.2f} GB, index {size / 1e9:.2f} GB",
        flush=True,
    )
    subprocess.run([sys.executable, "-c", OPENING, home], check=True)
    return wall, processor


def against_parser(dumps: list[Path], scratch: Path) -> None:
    ours, our_processor = timed_import(dumps, scratch)
    wall = processor = 0.0
    for dump in dumps:
        for piece in pieces(dump):
            texts = [page.text for page in piece.pages()]
            start, before = time.perf_counter(), time.process_time()
            for text in texts:
                mwparserfromhell.parse(text).strip_code()
            wall += time.perf_counter() - start
            processor += time.process_time() - before
    print(f"parse and strip_code: {wall:.0f} s, {processor:.0f} s of processor")
    print(f"ratio: {ours / wall:.2f}; of processor time {our_processor / processor:.2f}")


def write_copy(dumps: list[Path], suffix: str, path: Path) -> None:
    """Every title, link and category gets the suffix, so that the index truly grows."""
    with path.open("w", encoding="utf-8") as file:
        file.write("<mediawiki>")
        for dump in dumps:
            for piece in pieces(dump):
                file.write(NAMES.sub(rf"\g<0> {suffix}", piece.xml))
        file.write("</mediawiki>")


def growth(dumps: list[Path], scratch: Path, times: int) -> None:
    copies = [scratch / f"{number}.xml" for number in range(times)]
    write_copy(dumps, "zq0", copies[0])
    for number, copy in enumerate(copies[1:], 1):
        with copies[0].open("rb") as source, copy.open("wb") as file:
            while lines := source.readlines(2**24):
                file.write(b"".join(lines).replace(b" zq0", b" zq%d" % number))
    once = timed_import(copies[:1], scratch / "once")
    many = timed_import(copies, scratch / "many")
    print(f"growth: {many[0] / once[0]:.1f} times; of processor time {many[1] / once[1]:.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["parser", "growth"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--times", type=int, default=10)
    options = parser.parse_args()
    dumps = sorted(options.folder.glob("*.xml*"))
    with TemporaryDirectory() as scratch:
        if options.measure == "parser":
            against_parser(dumps, Path(scratch))
        else:
            growth(dumps, Path(scratch), options.times)


if __name__ == "__main__":
    main()
