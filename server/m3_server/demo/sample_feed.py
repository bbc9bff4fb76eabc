"""Serves the sample feed on loopback."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

PAGE = Path(__file__).parent / "page"


class _Handler(SimpleHTTPRequestHandler):
    def translate_path(self, path: str) -> str:
        # The page draws a single post from its address.
        return super().translate_path("/index.html" if path.startswith("/posts/") else path)

    def log_message(self, format: str, *args: object) -> None:
        pass


@contextmanager
def serving_feed() -> Iterator[str]:
    """Yields the feed's address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, directory=str(PAGE))) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
