"""Serves the welcome page and what it shows."""

import hmac
from collections.abc import Callable
from pathlib import Path

from flask import Blueprint, Response, abort, g, jsonify, send_from_directory

from m3_server.service.engine import Engine
from m3_server.service.pairing import copies_folder, paired_extensions
from m3_server.welcome.first_visit import welcome_key

PAGE = Path(__file__).parent / "page"
_POLICY = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"


def welcome_routes(home: Path, engine: Engine, current_token: Callable[[], str]) -> Blueprint:
    routes = Blueprint("welcome", __name__, url_prefix="/welcome/<key>")
    has_connected = False

    def check(key: str) -> None:
        if not hmac.compare_digest(key.encode(), welcome_key(current_token()).encode()):
            abort(404, "This address is out of date. `m3 doctor` prints the welcome page's.")

    @routes.after_app_request
    def notice_extension(response: Response) -> Response:
        nonlocal has_connected
        has_connected |= g.get("seal") is not None  # Scripts send the token as it is.
        return response

    @routes.get("/state")
    def state(key: str) -> Response:
        check(key)
        extensions = paired_extensions(copies_folder(home))
        return jsonify(
            extensions={browser: str(path) for browser, path in extensions.items()},
            connected=has_connected,
            model=engine.model_status(),
            wikipedia=engine.wikipedia_status(),
        )

    @routes.get("/")
    @routes.get("/<name>")
    def file(key: str, name: str = "index.html") -> Response:
        check(key)
        # Windows takes types from its registry, where .js is often plain text.
        kind = "text/javascript" if name.endswith(".js") else None
        response = send_from_directory(PAGE, name, mimetype=kind)
        response.headers["Content-Security-Policy"] = _POLICY
        response.headers["Referrer-Policy"] = "no-referrer"
        return response

    return routes
