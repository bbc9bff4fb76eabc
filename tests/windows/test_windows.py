"""A day on Windows. On Linux, `scripts/windows` runs this under Wine."""

import ctypes
import json
import os
import socket
import subprocess
import sys
import threading

import pytest
from backends import RACING, TEA, Served, first_run, m3, serving, wait_for
from dump_mirror import running_mirror
from small_wikipedia import import_pages, write_dump

from m3.base.system import replace_file
from m3_server.demo.browsers import open_browser
from m3_server.service.running import paired_backend

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="run scripts/windows")

PAGES = {"Green tea": "'''Green tea''' is brewed from leaves.", "Monza": "A Grand Prix track."}
QUAKE = [
    "Сильное землетрясение на Камчатке",
    "Землетрясение на Камчатке: объявлена угроза цунами",
    "На Камчатке после землетрясения ждут цунами",
]
RUN_KEY = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Run"


@pytest.fixture(scope="module", autouse=True)
def desktop():
    """Wine starts it for the first program that asks, and it then holds that program's pipes."""
    ctypes.windll.user32.GetDesktopWindow()


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("w") / "Зоя M"


def wikipedia(served):
    status = served.request("GET", "/v1/status").json()["wikipedia"]
    assert status["state"] != "failed", status
    return status["message"]


def test_a_first_fetch_then_an_import_while_serving_then_the_doctor(home, tmp_path):
    with running_mirror() as mirror:
        mirror.publish_classic("simplewiki", write_dump(tmp_path / "a.bz2", PAGES).read_bytes())
        with first_run(home, M3_DUMPS_URL=mirror.url) as served:
            wait_for(lambda: "2 articles" in wikipedia(served))
            overview = served.organize(TEA + RACING).json()
            assert (len(overview["topics"]), overview["notices"]) == (2, [])

            dump = write_dump(tmp_path / "b.xml", PAGES | {"Камчатка": "A peninsula."})
            imported = m3(home, "wiki", "import", dump)
            assert imported.returncode == 0, imported.stderr
            wait_for(lambda: "3 articles" in wikipedia(served))
            wait_for(lambda: len(list(home.glob("wikipedia/index_*"))) == 1)
            assert served.organize(TEA + RACING).json()["notices"] == []

            doctor = m3(home, "doctor")
            assert doctor.returncode == 0, doctor.stdout + doctor.stderr
            assert home.name in doctor.stdout
    assert "Traceback" not in served.log


def test_any_script_goes_down_a_pipe(home):
    result = m3(home, "organize", "-", stdin="\n".join(QUAKE + TEA))
    assert any(post in result.stdout for post in QUAKE), result.stdout + result.stderr


@pytest.mark.skipif("WINEPREFIX" in os.environ, reason="Java needs a function that Wine 8 lacks")
def test_the_private_solr(tmp_path):
    home = import_pages(tmp_path / "Зоя M", PAGES)
    with serving(home, "--solr") as served:
        overview = served.organize(TEA + RACING, method="m3").json()
        assert (bool(overview["topics"]), overview["notices"]) == (True, [])


def test_autostart_by_its_key(home):
    def registered():
        query = subprocess.run(["reg", "query", RUN_KEY, "/v", "M3"], capture_output=True)
        return b"" if query.returncode else query.stdout

    if registered():
        pytest.skip("this user's own M3 starts at login")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    try:
        result = m3(home, "autostart", "on", "--no-download", "--port", port)
        assert result.returncode == 0, result.stderr
        assert b"pythonw.exe" in registered()
        assert "Autostart is on" in m3(home, "autostart", "status").stdout
        assert Served(home, paired_backend(home), None).organize(TEA).ok
    finally:
        m3(home, "autostart", "off")
    assert (registered(), paired_backend(home)) == (b"", None)
    output = (home / "serve.log").read_text("utf-8")
    assert "listening" in output
    assert "Traceback" not in output


@pytest.fixture
def no_cpp_runtime():
    if "WINEPREFIX" not in os.environ:
        pytest.skip("only Wine can hide a library")
    override = [r"HKCU\Software\Wine\DllOverrides", "/v", "*msvcp140", "/f"]
    subprocess.run(["reg", "add", *override, "/d", "disabled"], check=True)
    yield
    subprocess.run(["reg", "delete", *override], check=True)


@pytest.mark.parametrize("command", ["doctor", "serve --port 0", "organize -"])
def test_a_missing_cpp_runtime_is_named(home, no_cpp_runtime, command):
    result = m3(home, *command.split(), stdin="\n".join(TEA))
    assert result.returncode == 1
    assert "winget install Microsoft.VCRedist" in (result.stdout + result.stderr).splitlines()[-1]
    assert "Traceback" not in result.stderr


def test_a_file_that_is_being_read_is_replaced_when_the_reader_is_done(tmp_path):
    for name in ("old", "new"):
        (tmp_path / name).write_text(name)
    threading.Timer(0.1, (tmp_path / "old").open().close).start()
    replace_file(tmp_path / "new", tmp_path / "old")
    assert (tmp_path / "old").read_text() == "new"


CHROME = """
import json, msvcrt, pathlib, sys
[handles] = [flag.partition("=")[2] for flag in sys.argv if "io-pipes" in flag]
reading, writing = (msvcrt.open_osfhandle(int(handle), 0) for handle in handles.split(","))
with open(reading, "rb", 0) as asked, open(writing, "wb", 0) as answers:
    while message := asked.read(4096):
        with pathlib.Path(__file__).with_name("asked").open("ab") as log:
            log.write(message)
        answers.write(json.dumps({"result": {"targetInfos": []}}).encode() + bytes(1))
"""


def test_the_demo_hands_chrome_the_extension_over_its_pipes(tmp_path):
    """No Chrome runs under Wine, so a script takes the pipes as Chrome does."""
    (tmp_path / "chrome.py").write_text(CHROME)
    (chrome := tmp_path / "chrome.cmd").write_text(f'@"{sys.executable}" "%~dp0chrome.py" %*')
    with open_browser(str(chrome), "about:blank", {"chromium": tmp_path}, tmp_path / "profile"):
        first = json.loads((tmp_path / "asked").read_bytes().partition(b"\0")[0])
    assert (first["method"], first["params"]) == (
        "Extensions.loadUnpacked",
        {"path": str(tmp_path)},
    )
