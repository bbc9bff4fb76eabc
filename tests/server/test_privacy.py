"""A sitting with a marker word in the posts, watched for writes and outside connections."""

import json

import psutil
import pytest
from backends import RACING, TEA, as_posts, serving
from small_wikipedia import import_pages

from m3 import Organizer
from m3.wikipedia.search.solr import launch

MARKER = "zqmarkerword"
# waitress looks up its default address, 0.0.0.0, even when it is handed a socket.
THIS_COMPUTER = {"localhost", "127.0.0.1", "::1", "0.0.0.0"}
PAGES = {
    "Green tea": "'''Green tea''' is a [[tea]] made from leaves.",
    "Ferrari": "'''Ferrari''' races in the Grand Prix at [[Monza]].",
}
WATCHED_BACKEND = """
import json, os, sys

def watch(event, details):
    if event == "socket.connect" and isinstance(details[1], tuple):
        seen = "host", details[1][0]
    elif event in ("socket.getaddrinfo", "socket.gethostbyname"):
        seen = "host", details[0]
    elif event == "tempfile.mkstemp" or event == "open" and details[2] & os.O_RDWR:
        seen = "scratch", str(details[0])
    else:
        return
    os.write(record, json.dumps(seen).encode() + b"\\n")

record = os.open(os.environ["RECORD"], os.O_WRONLY | os.O_CREAT | os.O_APPEND)
sys.addaudithook(watch)
from m3_server.cli import main
main()
"""


def sit(served):
    texts = [f"{text}, with {MARKER} tea #{MARKER}" for text in TEA + RACING]
    for method in ("auto", "m3"):
        response = served.organize(texts, method=method)
        assert response.json()["topics"]
        assert response.json()["notices"] == []
        assert response.headers["Cache-Control"] == "no-store"
    posts = as_posts(texts)
    subjects = [{"id": "s", "name": f"{MARKER} tea"}]
    matched = served.request("POST", "/v1/match", json={"posts": posts, "subjects": subjects})
    assert matched.json()["matches"]
    assert served.organize(texts, method=MARKER).status_code == 400
    assert served.request("POST", f"/{MARKER}", data=MARKER).status_code == 404


@pytest.mark.parametrize("search", ["--no-solr", "--solr"])
def test_posts_reach_no_file_no_log_and_no_other_host(tmp_path, search):
    home, scratch, record = tmp_path / "home", tmp_path / "scratch", tmp_path / "record"
    scratch.mkdir()
    import_pages(home, PAGES)
    set_up = Organizer.load(home)
    set_up.warm_up()
    set_up.organize(TEA, method="m3")
    if search == "--solr":
        launch.install(home)

    # Native libraries pass the hook unseen, but their telemetry is queued in the user's folder.
    user = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "TMPDIR"], str(scratch))
    launcher = ("-c", WATCHED_BACKEND)
    with serving(home, search, launcher=launcher, RECORD=str(record), **user) as served:
        sit(served)
        # A web server likes to spool large bodies to files that have no name.
        before = record.read_text()
        large = {"posts": as_posts([f"{MARKER} " * 7000] * 30), "topics": [], "format": "csv"}
        assert len(served.request("POST", "/v1/export", json=large).content) > 2**21
        assert "scratch" not in record.read_text().removeprefix(before)

        backend = psutil.Process(served.process.pid)
        programs = [backend, *backend.children(recursive=True)]
        assert ("java" in [program.name() for program in programs]) == (search == "--solr")
        peers = {c.raddr.ip for p in programs for c in p.net_connections() if c.raddr}

    asked = {
        host for kind, host in map(json.loads, record.read_text().splitlines()) if kind == "host"
    }
    assert asked, "the hook saw nothing"
    assert {host.removeprefix("::ffff:") for host in asked | peers} <= THIS_COMPUTER
    assert [path for path in scratch.rglob("*") if path.is_file()] == []
    assert MARKER not in served.output
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert [path for path in files if MARKER.encode() in path.read_bytes().lower()] == []
