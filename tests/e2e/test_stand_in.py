"""Another program on the backend's port."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

import pytest
from backends import serving

from e2e.posts import mixed, mute
from m3_server.http.sealing import Seal

HEALTH = {"status": "ok", "version": "0.1.0", "api": 1}
POSTS = mixed(24)


class Recorder(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.heard.append((self.path, f"{self.headers}".encode() + body))
        is_health = self.path.startswith("/v1/health")
        forged = {"matches": [], "topics": [], "ungrouped": [], "copies": [], "notices": []}
        answer = self.server.health(self.path, self.server.server_port) if is_health else forged
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    def do_POST(self):
        self.do_GET()

    def log_message(self, *_):
        pass


@contextmanager
def stand_in(health, port=0):
    with ThreadingHTTPServer(("127.0.0.1", port), Recorder) as server:
        server.health, server.heard = health, []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def routes_asked(server):
    return {urlsplit(path).path for path, _ in server.heard}


def assert_nothing_private(server, token):
    heard = b"".join(path.encode() + content for path, content in server.heard)
    for secret in (token, "miscarriage", *(post["text"][:12] for post in POSTS)):
        assert secret.encode() not in heard


@pytest.fixture(autouse=True)
def muted(browser):
    browser.store(mutes={"mutes": [mute("miscarriage")]})


def test_one_that_takes_the_port_in_mid_sitting_and_repeats_a_proof(browser, tmp_path):
    with serving(tmp_path) as real:
        browser.pair(real.url, real.token)
        tab = browser.open("bluesky", POSTS[:16]).organised(16)
        overheard = real.request("GET", f"/v1/health?challenge={browser.calls[-1].seal.challenge}")
    with stand_in(lambda *_: overheard.json(), int(real.port)) as server:
        tab.add(POSTS[16:])
        tab.says(f"Not paired with the program on port {real.port}")
    assert_nothing_private(server, real.token)


def test_one_that_relays_the_challenge_to_the_backend_on_another_port(browser, backend):
    def relay(path, port):
        return backend.request("GET", path, headers={"Host": f"127.0.0.1:{port}"}).json()

    with stand_in(relay) as server:
        browser.pair(f"http://localhost:{server.server_port}", backend.token)
        browser.open("bluesky", POSTS).says("has not proved that it is your M3")
    assert routes_asked(server) == {"/v1/health"}
    assert_nothing_private(server, backend.token)


def test_one_that_takes_the_port_between_a_proof_and_its_request(browser, backend):
    def as_the_backend_did_a_moment_ago(path, port):
        [challenge] = parse_qs(urlsplit(path).query)["challenge"]
        return HEALTH | {"proof": Seal(backend.token, str(port), challenge).secret("proof").hex()}

    with stand_in(as_the_backend_did_a_moment_ago) as server:
        browser.pair(f"http://127.0.0.1:{server.server_port}", backend.token)
        tab = browser.open("bluesky", POSTS)
        tab.until(lambda: {"/v1/organize", "/v1/match"} <= routes_asked(server))
        tab.says("has not proved that it is your M3")
    assert_nothing_private(server, backend.token)
