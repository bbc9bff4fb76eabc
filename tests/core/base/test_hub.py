"""Model downloads, against a hub of our own. Its client reads the environment only at import."""

import hashlib
import os
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from backends import wait_for

from m3.base.errors import M3Error
from m3.base.hub import HubModel, check_model, download_progress, fetch_model

WEIGHTS = b"weights" * 100
REVISION = "ab" * 20
MODEL = HubModel("maker/model", REVISION, {"onnx/weights": hashlib.sha256(WEIGHTS).hexdigest()})
FETCH = f"""
import pathlib, sys
from m3.base.hub import HubModel, M3Error, fetch_model
try:
    fetch_model({MODEL!r}, pathlib.Path(sys.argv[1]))
except M3Error as error:
    sys.exit(str(error))
"""


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.asked.append((self.path, self.headers["Authorization"]))
        self.send_response(200)
        self.send_header("X-Repo-Commit", REVISION)
        self.send_header("ETag", "tag")
        self.send_header("Content-Length", str(len(self.server.content)))
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        self.wfile.write(self.server.content[:-1])
        self.server.may_finish.wait()
        self.wfile.write(self.server.content[-1:])


@pytest.fixture
def hub():
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.asked, server.content = [], WEIGHTS
        server.may_finish = threading.Event()
        server.may_finish.set()
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def fetch(port, downloads):
    hub = {"HF_ENDPOINT": f"http://127.0.0.1:{port}", "HF_TOKEN": "hf_saved", "HF_HUB_OFFLINE": "0"}
    command = [sys.executable, "-c", FETCH, downloads]
    return subprocess.run(command, env=os.environ | hub, capture_output=True, text=True)


def test_a_model_is_fetched_once_at_its_revision_without_the_token(hub, tmp_path):
    assert fetch(hub.server_port, tmp_path).returncode == 0
    assert set(hub.asked) == {(f"/maker/model/resolve/{REVISION}/onnx/weights", None)}
    hub.asked.clear()
    assert fetch(hub.server_port, tmp_path).returncode == 0
    assert not hub.asked

    (weights,) = tmp_path.rglob("weights")
    assert weights == fetch_model(MODEL, tmp_path) / "onnx" / "weights"
    check_model(MODEL, tmp_path)
    weights.write_bytes(bytes(len(WEIGHTS)))
    with pytest.raises(M3Error, match="weights is damaged"):
        check_model(MODEL, tmp_path)


def test_a_download_under_way_is_measured(hub, tmp_path, monkeypatch):
    address = f"http://127.0.0.1:{hub.server_port}/{{repo_id}}/resolve/{{revision}}/{{filename}}"
    monkeypatch.setattr("huggingface_hub.constants.HUGGINGFACE_CO_URL_TEMPLATE", address)
    hub.content = bytes(25 * 2**20)  # The client writes 10 MB at a time.
    model = HubModel("maker/model", REVISION, {"large": hashlib.sha256(hub.content).hexdigest()})
    hub.may_finish.clear()
    with ThreadPoolExecutor(1) as thread:
        fetched = thread.submit(fetch_model, model, tmp_path)
        try:
            wait_for(lambda: download_progress()[0] or fetched.done())
            done, total = download_progress()
        finally:
            hub.may_finish.set()
    assert 0 < done < total == len(hub.content)
    assert download_progress() == (0, 0)


def test_a_file_with_other_contents_is_not_kept(hub, tmp_path):
    hub.content = b"something else"
    assert "does not match its checksum" in fetch(hub.server_port, tmp_path).stderr
    assert not list(tmp_path.rglob("weights*"))


def test_with_no_network_there_is_one_line(tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        (line,) = fetch(deaf.getsockname()[1], tmp_path).stderr.splitlines()
    assert "Connect to the internet" in line
