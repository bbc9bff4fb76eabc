"""Talks to one Solr through pysolr, and keeps queries out of URLs, proxies and logs."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from ipaddress import ip_address
from typing import Any, Self
from urllib.parse import unquote, urlencode, urlsplit

import pysolr
import requests
from requests.auth import HTTPBasicAuth

from m3.base.errors import InputError
from m3.wikipedia.search import SearchUnavailable

DEFAULT_COLLECTION = "m3"
_CONNECT_SECONDS = 3
_ADMIN_SECONDS = 600
_SILENT = logging.Logger("pysolr")
_SILENT.disabled = True


class NotFound(SearchUnavailable):
    """Solr has no such core or collection."""


@dataclass(frozen=True)
class Address:
    base: str
    """Such as http://localhost:8983/solr."""
    collection: str = DEFAULT_COLLECTION
    credentials: tuple[str, str] | None = field(default=None, repr=False)

    @classmethod
    def parse(cls, url: str) -> Self:
        """http[s]://[USER:PASSWORD@]HOST[:PORT][/solr[/COLLECTION]]"""
        try:
            parts = urlsplit(url.strip())
            valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            valid = False
        if not valid:
            raise InputError("A Solr URL looks like http://localhost:8983/solr.")
        context, _, collection = parts.path.strip("/").rpartition("/")
        if not context or collection == "solr":
            context, collection = parts.path.strip("/") or "solr", DEFAULT_COLLECTION
        user = unquote(parts.username or "") or os.environ.get("M3_SOLR_USER")
        password = unquote(parts.password or "") or os.environ.get("M3_SOLR_PASSWORD", "")
        base = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}/{context}"
        return cls(base, collection, (user, password) if user else None)

    @property
    def remote_host(self) -> str | None:
        """None for this computer."""
        host = urlsplit(self.base).hostname or ""
        try:
            return None if host == "localhost" or ip_address(host).is_loopback else host
        except ValueError:
            return host


class Connection:
    def __init__(self, address: Address) -> None:
        self.address = address
        self._session = requests.Session()
        self._session.trust_env = address.remote_host is not None
        self._session.max_redirects = 0
        self._session.hooks["response"].append(self._check)
        if address.credentials:
            user, password = address.credentials
            self._session.auth = HTTPBasicAuth(user.encode(), password.encode())

    @contextmanager
    def collection(self, seconds: float = _ADMIN_SECONDS) -> Iterator[pysolr.Solr]:
        url = f"{self.address.base}/{self.address.collection}"
        with self._explaining():
            yield _Client(url, timeout=(_CONNECT_SECONDS, seconds), session=self._session)

    def admin(self, path: str, upload: bytes | None = None, /, **params: str) -> dict[str, Any]:
        with self._explaining():
            answer: dict[str, Any] = self._session.request(
                "POST" if upload else "GET",
                f"{self.address.base}/admin/{path}",
                params={"wt": "json", **params},
                data=upload,
                headers={"Content-Type": "application/octet-stream"} if upload else None,
                timeout=(_CONNECT_SECONDS, _ADMIN_SECONDS),
            ).json()
        return answer

    def close(self) -> None:
        self._session.close()

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except (pysolr.SolrError, requests.RequestException, ValueError) as error:
            what = (
                "answers, but not as Solr does"
                if isinstance(error, ValueError)
                else "does not answer"
            )
            raise SearchUnavailable(f"Solr at {self.address.base} {what}.") from None

    def _check(self, response: requests.Response, **_: object) -> None:
        if response.status_code == 200:
            return
        cause = f"answered HTTP {response.status_code}"
        if response.status_code in (401, 403):
            cause = "refused the credentials: set M3_SOLR_USER and M3_SOLR_PASSWORD"
        elif "/admin/" in response.url and "json" in response.headers.get("Content-Type", ""):
            # Only here is Solr's own message sure to quote no post.
            cause += ": " + response.json().get("error", {}).get("msg", "").partition("\n")[0]
        # Solr 10 answers a POST to a missing core with 405.
        kind = NotFound if response.status_code in (404, 405) else SearchUnavailable
        raise kind(f"Solr at {self.address.base} {cause.rstrip('.')}.")


class _Client(pysolr.Solr):  # type: ignore[misc]
    def _get_log(self) -> logging.Logger:
        return _SILENT

    def _select(self, params: dict[str, Any], handler: str | None = None) -> str:
        """pysolr would put a short query in the URL, and servers log URLs."""
        form = {"Content-type": "application/x-www-form-urlencoded; charset=utf-8"}
        body = urlencode({"wt": "json", "expandMacros": "false", "echoParams": "none", **params})
        return str(self._send_request("post", "select", body=body, headers=form))
