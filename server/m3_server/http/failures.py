"""Every failure as `{"error": {"code", "message"}}`."""

import logging
import traceback

from flask import Flask, Response, jsonify
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from m3.base.errors import InputError, M3Error
from m3_server.http.contract import MAX_BODY_BYTES, RefusedError
from m3_server.service.scheduler import AbandonedError

log = logging.getLogger("m3")


def report_failures(app: Flask) -> None:
    @app.errorhandler(RefusedError)
    def refused(error: RefusedError) -> Response:
        response = _failure(error.status, error.code, str(error))
        if error.status == 401:
            response.headers["WWW-Authenticate"] = "Bearer"
        return response

    @app.errorhandler(InputError)
    def unusable(error: InputError) -> Response:
        return _failure(400, "invalid_request", str(error))

    @app.errorhandler(M3Error)
    def unavailable(error: M3Error) -> Response:
        return _failure(503, "unavailable", str(error))

    @app.errorhandler(AbandonedError)
    def abandoned(_: AbandonedError) -> Response:
        return _failure(499, "abandoned", "The caller hung up.")  # Nobody reads it.

    @app.errorhandler(RequestEntityTooLarge)
    def too_large(_: RequestEntityTooLarge) -> Response:
        return _failure(413, "too_large", f"The body is over {MAX_BODY_BYTES // 2**20} MB.")

    @app.errorhandler(HTTPException)
    def misdirected(error: HTTPException) -> Response:
        code = error.name.lower().replace(" ", "_")
        response = _failure(error.code or 400, code, error.description or error.name)
        response.headers.extend(header for header in error.get_headers() if header[0] == "Allow")
        return response

    @app.errorhandler(Exception)
    def crashed(error: Exception) -> Response:
        # An exception's message may quote a post, so only its type and frames are logged.
        frames = "".join(traceback.format_tb(error.__traceback__))
        log.error("A request failed with %s:\n%s", type(error).__name__, frames)
        message = "M3 failed on this request. Run `m3 doctor`; the backend's output says where."
        return _failure(500, "internal_error", message)


def _failure(status: int, code: str, message: str) -> Response:
    response = jsonify(error={"code": code, "message": message})
    response.status_code = status
    return response
