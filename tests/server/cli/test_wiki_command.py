"""`m3 wiki`, and what a kill or a full disk leaves behind."""

import resource
import signal
import subprocess
import sys

import pytest
from backends import environment, m3
from dump_mirror import running_mirror
from filelock import FileLock
from small_wikipedia import generated_pages, import_pages, write_dump

from m3.wikipedia import indexes
from m3.wikipedia.opening import open_wikipedia

NEW = {"New": "A hamlet.", **generated_pages(1500)}
# The real importer, killed as it starts a step or, for "swap", with the new index complete.
KILLED_IMPORT = """
import os, signal, sys
from pathlib import Path
from m3.wikipedia.importing.importer import import_dumps

def kill_if(due):
    if due:
        os.kill(os.getpid(), signal.SIGKILL)

home, dump, moment = sys.argv[1:]
sys.addaudithook(lambda event, _: kill_if(event == "os.rename" and moment == "swap"))
import_dumps(
    Path(home), [Path(dump)], progress=lambda step, done, _: kill_if(done and step == moment)
)
"""


@pytest.fixture
def home(tmp_path):
    return import_pages(tmp_path / "home", {"Old": "A hamlet."})


@pytest.fixture(scope="module")
def dump(tmp_path_factory):
    return write_dump(tmp_path_factory.mktemp("dump") / "new.xml.bz2", NEW)


def hamlet(home):
    wikipedia = open_wikipedia(home)
    [[hit]] = wikipedia.search.search([["hamlet"]])
    return wikipedia.store.title(hit.concept)


def index_count(home):
    return len(indexes.index_folders(indexes.wikipedia_folder(home)))


def test_import_and_status(tmp_path, dump):
    assert "m3 wiki download" in m3(tmp_path, "wiki", "status").stdout
    imported = m3(tmp_path, "wiki", "import", dump)
    assert "1,501 articles" in imported.stdout
    assert "Reading pages" in imported.stderr
    status = m3(tmp_path, "wiki", "status").stdout
    for fact in ("samplewiki", "new.xml.bz2", "2026-01-01", "1,501", " MB", "version 1"):
        assert fact in status


def test_a_truncated_dump_or_a_failed_write_leaves_the_old_index(home, dump, tmp_path):
    (tmp_path / "cut.xml").write_bytes(write_dump(tmp_path / "whole.xml", NEW).read_bytes()[:-99])
    truncated = m3(home, "wiki", "import", tmp_path / "cut.xml")
    # A limit on the size of files fails a write just as a full disk does.
    full = subprocess.run(
        [sys.executable, "-m", "m3_server", "wiki", "import", dump],
        env=environment(home),
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000)),
    )
    for result, cause in ((truncated, "is truncated"), (full, "Cannot write the index")):
        assert result.returncode == 1
        assert cause in result.stderr
        assert result.stderr.endswith("The old index is still in use.\n")
    assert (hamlet(home), index_count(home)) == ("Old", 1)


def test_a_killed_import(home, dump):
    for moment in ("Reading pages", "Following links", "Indexing", "swap"):
        # Its workers hold the same standard error, so this returns only once they have gone too.
        killed = subprocess.run(
            [sys.executable, "-c", KILLED_IMPORT, home, dump, moment], capture_output=True
        )
        assert (killed.returncode, killed.stderr) == (-signal.SIGKILL, b"")
        assert hamlet(home) == "Old"
        assert m3(home, "wiki", "import", dump).returncode == 0
        assert (hamlet(home), index_count(home)) == ("New", 1)
        import_pages(home, {"Old": "A hamlet."})


@pytest.mark.parametrize(
    ("moment", "signal_number", "resumed"),
    [
        ("is busy", signal.SIGKILL, [False]),
        ("Downloading", signal.SIGKILL, [True]),
        ("Downloading", signal.SIGINT, [True]),
        ("Waiting for another import", signal.SIGKILL, []),
    ],
)
def test_a_killed_download(home, dump, moment, signal_number, resumed):
    with running_mirror() as mirror:
        mirror.publish_classic("simplewiki", dump.read_bytes())
        mirror.faults.append({"is busy": (429, "600"), "Downloading": "hang"}.get(moment))
        with (
            FileLock(indexes.wikipedia_folder(home) / "import.lock"),
            subprocess.Popen(
                [sys.executable, "-m", "m3_server", "wiki", "download"],
                env=environment(home, M3_DUMPS_URL=mirror.url),
                stderr=subprocess.PIPE,
                text=True,
                # A shell makes its background jobs ignore SIGINT.
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            ) as download,
        ):
            assert any(moment in line for line in download.stderr)
            download.send_signal(signal_number)
            assert "Traceback" not in download.stderr.read()
        assert hamlet(home) == "Old"
        second = m3(home, "wiki", "download", M3_DUMPS_URL=mirror.url)
        assert "kB to download" in second.stdout
        assert hamlet(home) == "New"
        assert ["Range" in request for request in mirror.dump_requests()[1:]] == resumed
