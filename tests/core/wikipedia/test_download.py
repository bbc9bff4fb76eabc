import bz2
import shutil
import time
from datetime import date, timedelta
from email.utils import formatdate
from types import SimpleNamespace

import pytest
from dump_mirror import running_mirror
from small_wikipedia import dump_xml

from m3.base.errors import InputError, M3Error
from m3.wikipedia.download import files
from m3.wikipedia.download.downloader import download_wiki
from m3.wikipedia.download.dump_server import DumpServer
from m3.wikipedia.download.releases import newest_release, wiki_name
from m3.wikipedia.opening import open_wikipedia

CONTENT = bytes(range(256)) * 2048


@pytest.fixture
def mirror(monkeypatch):
    with running_mirror() as running:
        monkeypatch.setenv("M3_DUMPS_URL", running.url)
        yield running


@pytest.fixture
def pauses(monkeypatch):
    taken = []
    monkeypatch.setattr(time, "sleep", taken.append)
    return taken


def ignore(*_):
    pass


def fetch(folder):
    server = DumpServer(ignore)
    paths = files.download_files(server, newest_release(server, "xxwiki"), folder, ignore)
    return [path.read_bytes() for path in paths]


@pytest.mark.parametrize("name", ["pages-articles", "pages-articles-multistream"])
@pytest.mark.parametrize("dated_folder", [True, False])
def test_the_classic_layout(mirror, tmp_path, name, dated_folder):
    mirror.publish_classic("xxwiki", CONTENT, name=name, dated_folder=dated_folder)
    mirror.publish_export("xxwiki", [b"larger"], date.today())
    assert fetch(tmp_path) == [CONTENT]
    assert mirror.requests[0]["User-Agent"].startswith("m3-timeline/")


def test_the_newest_complete_export_replaces_a_classic_dump_that_has_stopped(mirror, tmp_path):
    mirror.publish_classic("xxwiki", b"stale", date.today() - timedelta(days=400))
    for days, parts in ((60, [b"older"]), (30, [b"one", b"two"]), (0, [b"unfinished"])):
        mirror.publish_export("xxwiki", parts, date.today() - timedelta(days=days), days > 0)
    assert fetch(tmp_path) == [b"one", b"two"]


def test_a_broken_connection_resumes(mirror, tmp_path, pauses):
    mirror.publish_classic("xxwiki", CONTENT)
    mirror.faults += ["break", "break", "ignore range"]
    assert fetch(tmp_path) == [CONTENT]
    ranges = [request.get("Range") for request in mirror.dump_requests()]
    assert ranges == [None, "bytes=262144-", "bytes=393216-"]


def test_a_later_run_resumes_unless_the_dump_has_changed(mirror, tmp_path, pauses):
    for content, expected_range in ((CONTENT, "bytes=262144-"), (CONTENT[::-1], None)):
        mirror.publish_classic("xxwiki", CONTENT)
        mirror.faults += ["break"] + ["nothing"] * 5
        with pytest.raises(M3Error, match="keeps breaking"):
            fetch(tmp_path / str(expected_range))
        mirror.publish_classic("xxwiki", content)
        assert fetch(tmp_path / str(expected_range)) == [content]
        assert mirror.dump_requests()[-1].get("Range") == expected_range


def test_retry_after_is_honoured(mirror, tmp_path, pauses):
    mirror.publish_classic("xxwiki", CONTENT)
    mirror.faults += [(429, "7"), (503, formatdate(time.time() + 600, usegmt=True))]
    assert fetch(tmp_path) == [CONTENT]
    assert pauses == [7, pytest.approx(600, abs=60)]


def test_a_server_that_stays_busy(mirror, tmp_path, pauses):
    mirror.publish_classic("xxwiki", CONTENT)
    mirror.faults += [(503, "1")] * 5
    with pytest.raises(M3Error, match="HTTP 503"):
        fetch(tmp_path)
    assert pauses == [1] * 4


def test_a_busy_server_that_names_no_pause_is_asked_ever_more_slowly(mirror, tmp_path, pauses):
    mirror.publish_classic("xxwiki", CONTENT)
    mirror.faults += [(502, "0")] * 4
    assert fetch(tmp_path) == [CONTENT]
    assert pauses == [2, 4, 8]


def test_a_wrong_checksum_keeps_nothing(mirror, tmp_path):
    mirror.publish_classic("xxwiki", CONTENT)
    mirror.faults.append("corrupt")
    with pytest.raises(M3Error, match="checksum"):
        fetch(tmp_path)
    assert not list(tmp_path.rglob("*.bz2"))


def test_free_disk_is_checked_first(mirror, tmp_path, monkeypatch):
    mirror.publish_classic("xxwiki", CONTENT)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=600_000))
    with pytest.raises(M3Error, match=r"need 2\.6 MB of disk space.*600\.0 kB free"):
        fetch(tmp_path)
    assert not mirror.dump_requests()


def test_names(mirror, tmp_path):
    assert {wiki_name(name) for name in ("de", "DEwiki", "de.wikipedia.org")} == {"dewiki"}
    with pytest.raises(InputError, match="looks like"):
        wiki_name("../de")
    with pytest.raises(M3Error, match="no complete dump of xxwiki"):
        fetch(tmp_path)


def test_a_block_is_not_called_a_wrong_name(mirror, tmp_path):
    mirror.publish_classic("xxwiki", CONTENT)
    mirror.faults.append((403, ""))
    for mirror.blocks_everyone in (False, True):
        with pytest.raises(M3Error, match=r"refuses this download \(HTTP 403\).*M3_CONTACT"):
            fetch(tmp_path)


def test_a_mirror_may_say_403_of_what_it_lacks(mirror, tmp_path):
    mirror.absent_status = 403
    mirror.publish_classic("xxwiki", CONTENT, dated_folder=False)
    assert fetch(tmp_path) == [CONTENT]


def test_a_contact_is_sent_as_text(mirror, tmp_path, monkeypatch):
    monkeypatch.setenv("M3_CONTACT", "zoë@mail.example\nX: y")
    mirror.publish_classic("xxwiki", CONTENT)
    fetch(tmp_path)
    assert "(zo%C3%AB@mail.example%0AX:%20y; fetches" in mirror.requests[0]["User-Agent"]


def test_parts_become_one_index_and_are_deleted(mirror, tmp_path):
    parts = [bz2.compress(dump_xml({title: "Text."}).encode()) for title in ("Tea", "Cake")]
    mirror.publish_export("xxwiki", parts, "2026-12-01")
    download_wiki(tmp_path, "xx")
    wikipedia = open_wikipedia(tmp_path)
    assert (wikipedia.store.article_count, wikipedia.manifest.dump_date) == (2, "2026-12-01")
    assert not list(tmp_path.rglob("*.bz2"))
