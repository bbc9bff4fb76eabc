import hmac
import io

import pytest

from m3.organizer import Organizer

CHROMIUM = "chrome-extension://abcdefghijklmnopabcdefghijklmnop"
FIREFOX = "moz-extension://0b1e7c52-8f4e-4b52-9a67-1c2d3e4f5a6b"
PREFLIGHT = {
    "Access-Control-Request-Method": "POST",
    "Access-Control-Request-Headers": "authorization",
}


@pytest.mark.parametrize("path", ["/v1/organize", "/v1/match", "/v1/export"])
@pytest.mark.parametrize(
    ("headers", "status", "code"),
    [
        ({"Origin": "https://page.example"}, 403, "forbidden_origin"),
        ({"Origin": "http://localhost"}, 403, "forbidden_origin"),
        ({"Origin": "null"}, 403, "forbidden_origin"),
        ({"Origin": f"{CHROMIUM}.page.example"}, 403, "forbidden_origin"),
        ({"Host": "rebound.example:8733"}, 403, "forbidden_host"),
        ({"Host": "localhost.rebound.example"}, 403, "forbidden_host"),
        ({"Origin": CHROMIUM, "Authorization": ""}, 401, "unauthorized"),
        ({"Authorization": "Bearer "}, 401, "unauthorized"),
        ({"Authorization": "Bearer the-tokem"}, 401, "unauthorized"),
        ({"Authorization": "Bearer thé-token"}, 401, "unauthorized"),
    ],
)
def test_strangers_are_refused_before_the_body_is_read(client, path, headers, status, code):
    body = io.BytesIO(b'{"posts": []}')
    response = client.post(path, input_stream=body, headers=headers)
    assert (response.status_code, response.json["error"]["code"]) == (status, code)
    assert body.tell() == 0


def test_only_health_needs_no_token(backend_app):
    stranger = backend_app.test_client()
    assert stranger.get("/v1/health").json.keys() == {"status", "version", "api"}
    assert stranger.get("/v1/status").status_code == 401
    assert stranger.get("/v1/health", headers={"Host": "rebound.example"}).status_code == 403


@pytest.mark.parametrize(
    ("origin", "allowed"), [(CHROMIUM, CHROMIUM), (FIREFOX, FIREFOX), ("https://x.example", None)]
)
def test_only_extensions_pass_a_preflight(backend_app, origin, allowed):
    headers = PREFLIGHT | {"Origin": origin}
    response = backend_app.test_client().options("/v1/organize", headers=headers)
    assert response.headers.get("Access-Control-Allow-Origin") == allowed


def test_the_token_is_compared_in_constant_time(client, monkeypatch):
    monkeypatch.setattr(hmac, "compare_digest", lambda offered, token: False)
    assert client.get("/v1/status").status_code == 401


def test_a_crash_is_logged_without_the_post(client, monkeypatch, caplog):
    def crash(self, posts, **options):
        raise KeyError(posts[0].text)

    monkeypatch.setattr(Organizer, "organize", crash)
    response = client.post("/v1/organize", json={"posts": [{"id": "1", "text": "zqmarker"}]})
    assert response.json["error"]["code"] == "internal_error"
    assert "KeyError" in caplog.text
    assert "zqmarker" not in caplog.text + response.text
