"""A loopback server that behaves as Wikimedia's dump server does, faults included."""

import hashlib
import threading
from collections import deque
from contextlib import contextmanager, suppress
from datetime import date
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Mirror:
    def __init__(self):
        self.url = ""
        self.files = {}
        self.requests = []
        self.faults = deque()
        """Each spoils one GET of a dump: see `_Handler._send_dump`."""
        self.blocks_everyone = False
        self.absent_status = 404
        self.hanging = threading.Event()
        self.released = threading.Event()

    def publish_classic(self, wiki, dump, day=None, name="pages-articles", dated_folder=True):
        day = f"{day or date.today():%Y%m%d}"
        if dated_folder:
            self.files[f"/{wiki}/{day}/{wiki}-{day}-{name}.xml.bz2"] = dump
        self.files[f"/{wiki}/latest/{wiki}-latest-{name}.xml.bz2"] = dump
        self.files[f"/{wiki}/latest/{wiki}-latest-sha1sums.txt"] = (
            f"{'0' * 40}  {wiki}-{day}-pages-articles-multistream-index.txt.bz2\n"
            f"{hashlib.sha1(dump).hexdigest()}  {wiki}-{day}-{name}.xml.bz2\n"
        ).encode()

    def publish_export(self, wiki, parts, day, complete=True):
        root = f"/other/mediawiki_content_current/{wiki}/"
        self.files[root] = self.files.get(root, b"") + f'<a href="{day}/">{day}/</a>\n'.encode()
        sums = ""
        for number, part in enumerate(parts):
            name = f"{wiki}-{day}-p{number}p{number + 1}.xml.bz2"
            self.files[f"{root}{day}/xml/bzip2/{name}"] = part
            sums += f"{hashlib.sha256(part).hexdigest()}  {name}\n"
        if complete:
            self.files[f"{root}{day}/xml/bzip2/SHA256SUMS"] = sums.encode()

    def dump_requests(self):
        return [r for r in self.requests if r["method"] == "GET" and r["path"].endswith(".bz2")]


@contextmanager
def running_mirror():
    mirror = Mirror()
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.mirror = mirror
        mirror.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield mirror
        finally:
            mirror.released.set()
            server.shutdown()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        mirror = self.server.mirror
        mirror.requests.append({"method": self.command, "path": self.path, **self.headers})
        content = mirror.files.get(self.path)
        if mirror.blocks_everyone or self.headers.get("User-Agent", "python").startswith("python"):
            self._send(403)
        elif content is None:
            self._send(mirror.absent_status)
        elif self.command == "GET" and self.path.endswith(".bz2"):
            with suppress(ConnectionError):
                self._send_dump(content, mirror.faults.popleft() if mirror.faults else None)
        else:
            self._send(200, content)

    do_HEAD = do_GET

    def log_message(self, *_):
        pass

    def _send_dump(self, content, fault):
        if isinstance(fault, tuple):  # A status, and its Retry-After.
            self._send(fault[0], headers={"Retry-After": fault[1]})
            return
        if fault == "corrupt":
            content = content[::-1]
        status, headers, size = 200, {}, len(content)
        if "Range" in self.headers and fault != "ignore range":
            start = int(self.headers["Range"].removeprefix("bytes=").rstrip("-"))
            status, content = 206, content[start:]
            headers["Content-Range"] = f"bytes {start}-{size - 1}/{size}"
        sent = {"break": len(content) // 2, "hang": len(content) // 2, "nothing": 0}.get(fault)
        self._send(status, content, headers, sent)
        if fault == "hang":
            self.server.mirror.hanging.set()
            self.server.mirror.released.wait()
            self.wfile.write(content[sent:])

    def _send(self, status, content=b"", headers=None, sent=None):
        self.send_response(status)
        for name, value in {"Content-Length": len(content), **(headers or {})}.items():
            self.send_header(name, str(value))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(content[:sent])
