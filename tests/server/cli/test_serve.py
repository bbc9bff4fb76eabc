"""`m3 serve` as a process: pairing, and each failure that a user can meet."""

import json
import os
import shutil
import signal
import socket
import sys
import zipfile
from fnmatch import fnmatch

import psutil
import pytest
from backends import RACING, TEA, m3, serving, wait_for
from small_wikipedia import import_pages

from m3 import M3Error
from m3_server.service.pairing import pair_extensions, upgrade_advice
from m3_server.service.running import pairing_lock
from m3_server.service.token import read_token

PAGES = {"Green tea": "'''Green tea''' is a [[tea]].", "Tea": "'''Tea''' may be [[green tea]]."}


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("parent") / "home") as served:
        yield served


def pairing(home, browser="chromium"):
    return json.loads((home / "extension" / browser / "pairing.json").read_text())


def test_it_listens_on_loopback_only(served):
    connections = psutil.Process(served.process.pid).net_connections()
    assert [c.laddr.ip for c in connections if c.status == "LISTEN"] == ["127.0.0.1"]


@pytest.mark.parametrize("browser", ["chromium", "firefox"])
def test_the_extension_is_paired_for_its_owner_alone(served, browser):
    folder = served.home / "extension" / browser
    assert pairing(served.home, browser) == {"url": served.url, "token": served.token}
    for secret in (served.home, served.home / "token", folder / "pairing.json"):
        assert secret.stat().st_mode & 0o077 == 0
    manifest = json.loads((folder / "manifest.json").read_text())
    assert "externally_connectable" not in manifest
    for exposed in manifest.get("web_accessible_resources", []):
        assert not any(fnmatch("pairing.json", pattern) for pattern in exposed["resources"])


def test_a_renewed_token_replaces_the_old_one_at_once(served):
    renewed = m3(served.home, "token", "--renew").stdout.strip()
    assert served.request("GET", "/v1/status").status_code == 401
    served.token = renewed
    assert served.request("GET", "/v1/status").status_code == 200
    assert pairing(served.home)["token"] == renewed
    with zipfile.ZipFile(archive := served.home / "extension" / "firefox.zip") as firefox:
        assert json.loads(firefox.read("pairing.json"))["token"] == renewed
    assert archive.stat().st_mode & 0o077 == 0
    assert m3(served.home, "token", "--code").stdout == f"{renewed}@127.0.0.1:{served.port}\n"


def test_a_restart_touches_only_the_files_that_differ_from_the_build(tmp_path):
    folder = pair_extensions(tmp_path, "http://127.0.0.1:1", "token")["chromium"]
    before = {path: path.stat().st_ino for path in tmp_path.rglob("*")}
    worker = (folder / "background.js").read_bytes()
    for name in ("background.js", "stale.js"):
        (folder / name).write_text("of an older build")

    pair_extensions(tmp_path, "http://127.0.0.1:1", "token")
    changed = [path for path in tmp_path.rglob("*") if path.stat().st_ino != before.get(path)]
    assert [path.read_bytes() for path in changed] == [worker]


def test_an_upgrade_says_what_to_press(tmp_path):
    assert upgrade_advice(tmp_path) == ""
    folder = pair_extensions(tmp_path / "extension", "http://127.0.0.1:1", "token")["chromium"]
    assert upgrade_advice(tmp_path) == ""
    (folder / "build.json").write_text('{"build": "older"}')
    assert "It reloads itself" in upgrade_advice(tmp_path)
    (folder / "build.json").unlink()  # The first release had none, and cannot reload itself.
    with serving(tmp_path) as served:
        served.request("GET", "/v1/status")
    assert "Press M3's reload button" in served.output


def test_a_token_that_others_could_read_is_replaced(tmp_path):
    (tmp_path / "token").write_text("exposed")
    (tmp_path / "token").chmod(0o644)
    assert len(m3(tmp_path, "token").stdout.strip()) == 64


def test_a_home_that_keeps_no_file_private_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda descriptor: os.fchmod(descriptor, 0o777))
    with pytest.raises(M3Error, match="Set M3_HOME"):
        read_token(tmp_path)


def test_a_body_over_the_limit_is_told_so(served):
    response = served.request("POST", "/v1/organize", data=b" " * 17 * 2**20)
    assert (response.status_code, response.json()["error"]["code"]) == (413, "too_large")


def test_a_second_backend_points_to_the_first_and_leaves_it_paired(served):
    result = m3(served.home, "serve", "--no-download", "--port", served.port)
    assert result.returncode == 1
    assert f"already running at {served.url}" in result.stderr
    with serving(served.home) as second:
        assert pairing(served.home)["url"] == served.url
    assert f"already running at {served.url}" in second.output


def test_of_two_backends_that_start_together_one_pairs(tmp_path):
    with pairing_lock(tmp_path), serving(tmp_path) as second:
        assert not (tmp_path / "extension").exists()
    assert "Another M3 is already starting" in second.output


def test_a_stop_is_clean(tmp_path):
    with serving(tmp_path) as served:
        assert served.organize(TEA).ok
    assert served.process.returncode == 0
    assert "Traceback" not in served.output


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = m3(tmp_path, "serve", "--no-download", "--port", port)
    assert result.returncode == 1
    assert f"Port {port} is in use" in result.stderr
    assert "--port N" in result.stderr


def test_a_missing_model_says_how_to_get_it(tmp_path):
    offline = {"M3_DOWNLOADS": str(tmp_path / "downloads"), "HF_HUB_OFFLINE": "1"}
    with serving(tmp_path, **offline) as served:
        response = served.organize(TEA)
    assert response.status_code == 503
    assert "Connect to the internet" in response.json()["error"]["message"]
    assert "Traceback" not in served.output


def test_a_damaged_index_is_reported_and_an_import_mends_it_without_a_restart(tmp_path):
    import_pages(tmp_path, PAGES)
    shutil.rmtree(next((tmp_path / "wikipedia").glob("index_*")))
    with serving(tmp_path) as served:
        answer = served.organize(TEA + RACING).json()
        assert len(answer["topics"]) == 2
        assert "damaged" in answer["notices"][0]["message"]
        assert "m3 wiki download" in answer["notices"][0]["message"]
        assert served.request("GET", "/v1/status").json()["wikipedia"]["state"] == "failed"

        import_pages(tmp_path, PAGES)
        wait_for(lambda: not served.organize(TEA).json()["notices"])
        assert served.request("GET", "/v1/status").json()["wikipedia"]["state"] == "ready"


def test_the_doctor_names_what_is_missing_and_its_mend(served):
    result = m3(served.home, "doctor")
    (fault,) = [line for line in result.stdout.splitlines() if not line.startswith("ok")]
    assert result.returncode == 1
    assert "m3 wiki download" in fault
    assert f"running at {served.url}" in result.stdout


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux gives threads ids of their own.")
def test_a_stop_that_another_thread_receives_is_obeyed(tmp_path):
    with serving(tmp_path) as served:
        assert served.organize(TEA).ok
        threads = psutil.Process(served.process.pid).threads()
        # The system offers a process's signal first to the thread whose id was given.
        os.kill(next(own.id for own in threads if own.id != served.process.pid), signal.SIGTERM)
        assert served.process.wait(60) == 0
