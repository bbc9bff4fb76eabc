"""Who may call the backend. Every guard runs before the body is read."""

import hmac
import re
from collections.abc import Callable

from flask import Flask, Response, g, request
from flask_cors import CORS

from m3_server.http.contract import RefusedError
from m3_server.http.sealing import CHALLENGE, Seal

# Each install of an extension has an origin of its own, so only the token tells ours from others.
EXTENSION_ORIGIN = re.compile(r"(chrome|moz)-extension://[a-z0-9-]+\Z")
LOOPBACK_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?\Z", re.IGNORECASE)


def guard(app: Flask, current_token: Callable[[], str]) -> None:
    CORS(
        app,
        origins=[EXTENSION_ORIGIN],
        methods=["GET", "POST"],
        allow_headers=["Authorization", "Content-Type"],
        expose_headers=["Content-Disposition"],
        allow_private_network=True,
        always_send=False,
        max_age=7200,
    )

    @app.before_request
    def check_host() -> None:
        # A site can point its own name at 127.0.0.1, but cannot change the name that is sent.
        if not LOOPBACK_HOST.match(request.headers.get("Host", "")):
            raise RefusedError(403, "forbidden_host", "The Host must be 127.0.0.1 or localhost.")

    @app.before_request
    def check_origin() -> None:
        # CORS alone would hide the answer from a page, but still do the work.
        if request.origin is not None and not EXTENSION_ORIGIN.match(request.origin):
            raise RefusedError(403, "forbidden_origin", "Web pages may not call M3.")

    @app.before_request
    def check_token() -> None:
        if request.method == "OPTIONS" or request.endpoint in ("health", None):
            return
        if request.blueprint == "welcome":  # Its address holds a key of its own.
            return
        scheme, _, offered = request.headers.get("Authorization", "").partition(" ")
        expected, seal = current_token(), None
        if scheme.lower() == "sealed":
            seal = _seal(expected, offered.partition(".")[0])
            expected = f"{seal.challenge}.{seal.secret('caller').hex()}"
        matches = hmac.compare_digest(offered.encode(), expected.encode())
        if scheme.lower() not in ("bearer", "sealed") or not matches:
            raise RefusedError(
                401,
                "unauthorized",
                "Not paired. Load the extension from the folder that `m3 serve` names, "
                "or send `Authorization: Bearer TOKEN` with the token that `m3 token` prints.",
            )
        g.seal = seal

    @app.after_request
    def seal_answer(response: Response) -> Response:
        if seal := g.get("seal"):
            response.set_data(seal.close("answer", response.get_data()))
            response.content_type = "application/octet-stream"
        return response


def request_body() -> bytes:
    """In clear, whether or not it came sealed."""
    seal: Seal | None = g.get("seal")
    return seal.open("request", request.get_data()) if seal else request.get_data()


def proof(token: str) -> dict[str, str]:
    """Shows a caller who sent a challenge that the holder of this port knows the token."""
    challenge = request.args.get("challenge", "")
    if not CHALLENGE.fullmatch(challenge):
        return {}
    return {"proof": _seal(token, challenge).secret("proof").hex()}


def _seal(token: str, challenge: str) -> Seal:
    # The socket's own port. The one in the Host header is for a relay to choose.
    return Seal(token, request.environ["SERVER_PORT"], challenge)
