import json

import pytest
from backends import TEA, as_posts

from m3_server.http.sealing import Seal

CHALLENGE = "0123456789abcdef" * 2
SEAL = Seal("the-token", "80", CHALLENGE)
BODY = json.dumps({"posts": as_posts(TEA)}).encode()


def organize(client, seal, body):
    credentials = f"Sealed {seal.challenge}.{seal.secret('caller').hex()}"
    return client.post("/v1/organize", data=body, headers={"Authorization": credentials})


@pytest.fixture
def stranger(backend_app):
    return backend_app.test_client()


def test_the_proof_is_for_the_port_that_is_listened_on(stranger):
    relayed = {"HTTP_HOST": "127.0.0.1:8733"}
    answer = stranger.get(f"/v1/health?challenge={CHALLENGE}", environ_overrides=relayed)
    assert answer.json["proof"] == SEAL.secret("proof").hex()


def test_a_sealed_call_gets_the_same_answer_sealed(stranger, client):
    answer = organize(stranger, SEAL, SEAL.close("request", BODY))
    assert b"tea" not in answer.data.lower()
    clear = client.post("/v1/organize", data=BODY).json
    assert "tea" in clear["topics"][0]["label"].lower()
    assert json.loads(SEAL.open("answer", answer.data)) == clear


@pytest.mark.parametrize(
    "seal", [Seal("guess", "80", CHALLENGE), Seal("the-token", "81", CHALLENGE)]
)
def test_another_token_or_port_is_refused(stranger, seal):
    assert organize(stranger, seal, seal.close("request", BODY)).status_code == 401


def test_a_proof_opens_no_door(stranger):
    proof = stranger.get(f"/v1/health?challenge={CHALLENGE}").json["proof"]
    for credentials in (f"Sealed {CHALLENGE}.{proof}", f"Bearer {proof}"):
        assert stranger.get("/v1/status", headers={"Authorization": credentials}).status_code == 401


@pytest.mark.parametrize("body", [b"", BODY, SEAL.close("answer", BODY)], ids=range(3))
def test_overheard_credentials_carry_no_other_body(stranger, body):
    answer = organize(stranger, SEAL, body)
    assert json.loads(SEAL.open("answer", answer.data))["error"]["code"] == "invalid_request"
