"""Runs the app under waitress, on loopback only."""

import errno
import logging
import socket
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any
from wsgiref.types import WSGIApplication

from m3.base.errors import M3Error
from m3.base.system import check_cpp_runtime
from m3.wikipedia.search.choice import USUAL, SearchChoice
from m3_server.http.contract import MAX_BODY_BYTES
from m3_server.service.engine import Engine
from m3_server.service.pairing import pair_extensions
from m3_server.service.token import read_token

LOOPBACK = "127.0.0.1"
CONNECTIONS = 100
# A body a little over the limit is read, so that its sender hears why. A huge one is cut off.
_READ_BYTES = 4 * MAX_BODY_BYTES


@dataclass(frozen=True)
class Backend:
    home: Path
    url: str

    def pair(self, into: Path) -> dict[str, Path]:
        """Ready-paired copies of the extension under `into`, by browser."""
        return pair_extensions(into, self.url, read_token(self.home))


@contextmanager
def running_backend(
    home: Path, port: int = 0, search: SearchChoice = USUAL, *, download: bool = False
) -> Iterator[Backend]:
    """Serves from a thread until the block ends. Port 0 takes any free port."""
    check_cpp_runtime()
    engine = Engine(home, search, download=download)
    with listen(port) as listener, closing(engine):
        read_token(home)
        engine.start()
        # Imported only now, so that early requests queue at the socket and models load meanwhile.
        from m3_server.http.app import create_app
        from m3_server.welcome.routes import welcome_routes

        app = create_app(engine, current_token := partial(read_token, home))
        app.register_blueprint(welcome_routes(home, engine, current_token))
        with _serving(app, listener):
            yield Backend(home, f"http://{LOOPBACK}:{listener.getsockname()[1]}")


def listen(port: int) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        remedy = "choose another port with `--port N`."
        if error.errno == errno.EADDRINUSE:
            raise M3Error(
                f"Port {port} is in use. Stop the program that has it, or {remedy}"
            ) from None
        raise M3Error(f"Cannot listen on port {port} ({error.strerror}): {remedy}") from None


@contextmanager
def _serving(app: WSGIApplication, listener: socket.socket) -> Iterator[None]:
    from waitress import create_server, wasyncore

    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    channels: dict[int, Any] = {}
    server = create_server(
        app,
        map=channels,
        sockets=[listener],
        connection_limit=CONNECTIONS,
        # One each, so that none queues here, where the scheduler and health could not pass it.
        threads=CONNECTIONS,
        # Otherwise a busy connection is not read, and a caller's hanging up goes unseen.
        channel_request_lookahead=1,
        ident="m3",
        max_request_body_size=_READ_BYTES,
        # Past these sizes waitress would spool a body, and so posts, to a temporary file.
        inbuf_overflow=2 * _READ_BYTES,
        outbuf_overflow=2**31,
        recv_bytes=2**18,
        asyncore_loop_timeout=30,
    )
    thread = threading.Thread(target=server.run, name="http", daemon=True)
    thread.start()
    try:
        yield
    finally:
        server.task_dispatcher.shutdown(timeout=2)
        server.trigger.pull_trigger(lambda: wasyncore.close_all(channels))
        thread.join(2)
