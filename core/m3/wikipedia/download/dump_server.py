"""Asks the dump server politely: one connection, a proper name, and pauses when told to."""

import os
from importlib.metadata import version
from urllib.parse import quote, urlsplit

import requests
from requests.adapters import HTTPAdapter
from urllib3 import BaseHTTPResponse, Retry

from m3.base.errors import M3Error
from m3.base.progress import Progress

WIKIMEDIA = "https://dumps.wikimedia.org"
TRIES = 5
_TIMEOUTS = (10, 60)
_BUSY = {429, 500, 502, 503, 504}
_ABSENT = {403, 404, 410}
"""Some mirrors say 403 of a file that they lack, so the search for a dump goes on."""


class Unreachable(M3Error):
    """There is no network, or no server."""


class DumpServer:
    def __init__(self, progress: Progress) -> None:
        self.url = (os.environ.get("M3_DUMPS_URL") or WIKIMEDIA).rstrip("/")
        self.host = urlsplit(self.url).hostname or self.url
        self._has_refused = False
        self._session = requests.Session()
        self._session.headers["Accept-Encoding"] = "identity"
        self._session.headers["User-Agent"] = _user_agent()
        adapter = HTTPAdapter(max_retries=_retries_while_busy(self.host, progress))
        for scheme in ("http://", "https://"):
            self._session.mount(scheme, adapter)

    def request(self, method: str, path: str, start: int = 0) -> requests.Response | None:
        """None if there is no such file. The body is not read yet."""
        headers = {"Range": f"bytes={start}-"} if start else {}
        try:
            response = self._session.request(
                method, f"{self.url}/{path}", headers=headers, stream=True, timeout=_TIMEOUTS
            )
        except requests.RequestException:
            raise Unreachable(f"Cannot reach {self.host}. Check the network.") from None
        if response.ok or response.status_code == 416:
            return response
        response.close()
        self._has_refused |= response.status_code == 403
        if response.status_code in _ABSENT:
            return None
        raise M3Error(f"{self.host} answered HTTP {response.status_code}. Try again later.")

    def text(self, path: str) -> str:
        """Empty if there is no such file."""
        response = self.request("GET", path)
        try:
            return response.text if response else ""
        except requests.RequestException:
            raise Unreachable(f"The connection to {self.host} broke. Try again.") from None

    def size(self, path: str) -> int | None:
        if (response := self.request("HEAD", path)) is None:
            return None
        with response:
            return int(response.headers.get("Content-Length", 0))

    def lack(self, explanation: str) -> M3Error:
        """The error for something that was not found, which a refusal explains better."""
        if self._has_refused:
            return M3Error(
                f"{self.host} refuses this download (HTTP 403). Wikimedia blocks some networks, "
                "and programs that give no contact: set M3_CONTACT to your email address, try "
                "another network, or fetch the dump with a browser and run `m3 wiki import FILE`."
            )
        return M3Error(f"{self.host} {explanation}")

    def close(self) -> None:
        self._session.close()


def _user_agent() -> str:
    contact = quote(os.environ.get("M3_CONTACT", "").strip(), safe="@+:/")
    about = [contact, "fetches a dump once, to name timeline topics offline"]
    return (
        f"m3-timeline/{version('m3-timeline')} ({'; '.join(filter(None, about))}) "
        f"{requests.utils.default_user_agent()}"
    )


def _retries_while_busy(host: str, progress: Progress) -> Retry:
    class Announced(Retry):
        def sleep(self, response: BaseHTTPResponse | None = None) -> None:
            if seconds := (response and self.get_retry_after(response)) or self.get_backoff_time():
                progress(f"{host} is busy: waiting {seconds:.0f} s", 0, 0)
            super().sleep(response)

    # A broken connection is not tried again here: the download resumes from where it broke.
    return Announced(
        TRIES - 1,
        connect=0,
        read=0,
        other=0,
        status_forcelist=_BUSY,
        backoff_factor=1,
        raise_on_status=False,
    )
