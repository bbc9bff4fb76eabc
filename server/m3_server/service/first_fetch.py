"""The first download and import, in a process of its own so that requests stay quick.

It reports on standard output, a JSON list a line, and ends when nobody reads that any more.
"""

import json
import os
import sys
import threading
import time
from pathlib import Path

from m3.base.errors import M3Error
from m3_server import DEFAULT_WIKI


def main(home: Path) -> None:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if sys.platform != "win32":
        os.nice(10)
    from m3.wikipedia.download.downloader import download_wiki
    from m3.wikipedia.search.choice import EMBEDDED

    try:
        download_wiki(
            home,
            DEFAULT_WIKI,
            search=EMBEDDED,  # The server loads its own Solr, if it has one.
            replace=False,
            announce=lambda plan: _report("plan", plan),
            progress=lambda *progress: _report("progress", *progress),
        )
    except (M3Error, OSError) as error:
        _report("failure", str(error))


def _report(*message: object) -> None:
    try:
        sys.stdout.buffer.write(json.dumps(message).encode() + b"\n")
        sys.stdout.buffer.flush()
    except OSError:
        os._exit(1)


def _end_with_parent() -> None:
    # Not by waiting on standard input: on Windows, that hangs the import of NumPy.
    while True:
        time.sleep(0.5)
        _report("alive")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
    os._exit(0)  # A normal exit aborts if the other thread is in the middle of a report.
