"""A running backend: its first download, a new index, and its private Solr."""

import re

import psutil
import requests
from backends import RACING, TEA, first_run, m3, serving, wait_for
from dump_mirror import running_mirror
from small_wikipedia import generated_pages, import_pages, write_dump

PAGES = {"Green tea": "'''Green tea''' is brewed from leaves.", "Monza": "A Grand Prix track."}


def state(served, wanted):
    status = served.request("GET", "/v1/status").json()["wikipedia"]
    return status if status["state"] == wanted else None


def notices(served, *texts, method="auto"):
    overview = served.organize([*TEA, *RACING, *texts], method=method).json()
    assert overview["topics"]
    return [notice["code"] for notice in overview["notices"]]


def test_the_first_run_serves_while_it_fetches_wikipedia(tmp_path):
    dump = write_dump(tmp_path / "dump.xml.bz2", PAGES | generated_pages(1500)).read_bytes()
    with running_mirror() as mirror:
        mirror.publish_classic("simplewiki", dump)
        mirror.faults.append("hang")
        with first_run(tmp_path / "home", M3_DUMPS_URL=mirror.url) as served:
            wait_for(lambda: (state(served, "downloading") or {}).get("progress"))
            assert "kB to download" in state(served, "downloading")["message"]
            assert notices(served) == ["no_wikipedia"]
            mirror.released.set()
            wait_for(lambda: state(served, "ready"))
            assert notices(served) == []
    assert re.search(r"(?s)Simple English.*to download.*Downloading: \d+%.*is ready", served.log)


def test_the_first_fetch_ends_with_a_killed_backend(tmp_path):
    with running_mirror() as mirror:
        mirror.publish_classic("simplewiki", b"a dump")
        mirror.faults.append("hang")
        with first_run(tmp_path, M3_DUMPS_URL=mirror.url) as served:
            wait_for(mirror.hanging.is_set)
            [fetch] = psutil.Process(served.process.pid).children()
            served.process.kill()
            wait_for(lambda: not fetch.is_running() or fetch.status() == psutil.STATUS_ZOMBIE)


def test_with_no_network_it_says_so_and_takes_an_index_imported_later(tmp_path):
    with first_run(tmp_path) as served:
        assert "Cannot reach" in wait_for(lambda: state(served, "failed"))["message"]
        assert notices(served) == ["no_wikipedia"]
        for pages in ({"Tea": "A drink."}, PAGES):
            import_pages(tmp_path, pages)
            count = f" {len(pages)} article"
            wait_for(lambda count=count: count in (state(served, "ready") or {}).get("message", ""))
        assert notices(served) == []
    assert served.log.count("Cannot reach") == 1


def java_of(served):
    children = psutil.Process(served.process.pid).children(recursive=True)
    return next(child for child in children if child.name() == "java")


def test_the_private_solr(tmp_path):
    import_pages(tmp_path, PAGES)
    with serving(tmp_path, "--solr") as served:
        assert notices(served, "The zqsecret harbour festival", method="m3") == []
        java = java_of(served)
        [listener] = [c.laddr for c in java.net_connections() if c.status == psutil.CONN_LISTEN]
        assert listener.ip.removeprefix("::ffff:") == "127.0.0.1"
        for path in ("solr/admin/cores", "api/cores", "solr/m3/select?q=*:*"):
            assert requests.get(f"http://127.0.0.1:{listener.port}/{path}").status_code == 401
        assert (tmp_path / "solr").stat().st_mode & 0o077 == 0

        assert "private Solr, which holds" in m3(tmp_path, "wiki", "status").stdout
        assert java_of(served) == java, "another command shares it, and leaves it running"

        java.kill()
        java.wait(60)
        assert notices(served, "The zqsecret river festival", method="m3") == ["search_unavailable"]
        assert notices(served, "The zqsecret music festival", method="m3") == []

        java = java_of(served)
        served.process.kill()
        wait_for(lambda: not java.is_running())
    written = (path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    assert not any(b"zqsecret" in content for content in written)
    assert "zqsecret" not in served.output
