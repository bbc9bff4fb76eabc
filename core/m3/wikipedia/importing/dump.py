"""Reads MediaWiki XML: one process cuts it between pages, and many parse the pieces."""

import bz2
import codecs
import gzip
import io
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, NamedTuple
from xml.etree import ElementTree

from m3.base.errors import InputError

ARTICLE, FILE, CATEGORY = 0, 6, 14
_PIECE_CHARACTERS = 2_000_000
_LONGEST_HEADER = 100_000
_LONGEST_PAGE = 200_000_000
# Every wiki understands these beside its own names.
_CANONICAL_NAMESPACES = {
    "media": -2, "special": -1, "talk": 1, "user": 2, "user talk": 3, "project": 4, "wikipedia": 4,
    "wp": 4, "file": FILE, "image": FILE, "mediawiki": 8, "template": 10, "help": 12,
    "category": CATEGORY, "portal": 100,
}  # fmt: skip
_REDIRECT = re.compile(r"\s*#(\w+)\s*:?\s*\[\[([^]|]+)")


@dataclass(frozen=True)
class Site:
    name: str
    language: str
    article_url: str
    namespaces: dict[str, int]
    """By lower-case name."""

    def split(self, title: str) -> tuple[int, str]:
        """The namespace, and the title within it."""
        prefix, colon, rest = title.partition(":")
        namespace = self.namespaces.get(prefix.strip().lower().replace("_", " ")) if colon else None
        return (ARTICLE, title) if namespace is None else (namespace, rest)


class Page(NamedTuple):
    namespace: int
    title: str
    redirect: str | None
    text: str
    edited: str


@dataclass(frozen=True)
class Piece:
    path: Path
    site: Site
    xml: str
    bytes_read: int
    """Of the file as it is on disk, up to the end of this piece."""

    def pages(self) -> Iterator[Page]:
        try:
            pages = ElementTree.fromstring(f"<pages>{self.xml}</pages>")
        except ElementTree.ParseError as error:
            cause = str(error).partition(":")[0]
            raise InputError(f"{self.path} has broken XML ({cause}). Fetch it again.") from None
        for page in pages.iterfind("page"):
            if revisions := page.findall("revision"):
                yield self._page(page, revisions[-1])

    def _page(self, page: ElementTree.Element, revision: ElementTree.Element) -> Page:
        namespace, title = self.site.split(page.findtext("title", ""))
        if (stated := page.findtext("ns", "").strip()).isdigit():
            namespace = int(stated)
        text = revision.findtext("text", "")
        mark = page.find("redirect")
        redirect = None if mark is None else mark.get("title")
        # Old schemas name the target only in the text.
        written = None if redirect else _REDIRECT.match(text)
        if written and (mark is not None or written[1].upper() == "REDIRECT"):
            redirect = written[2]
        return Page(namespace, title, redirect, text, revision.findtext("timestamp", "")[:10])


def read_site(path: Path) -> Site:
    with _opened(path) as (_, stream):
        return _read_site(path, stream)[0]


def pieces(path: Path) -> Iterator[Piece]:
    with _opened(path) as (file, stream):
        site, xml = _read_site(path, stream)
        while True:
            whole, end, xml = xml.rpartition("</page>")
            if end:
                yield Piece(path, site, whole + end, file.tell())
            if not (more := stream.read(_PIECE_CHARACTERS)):
                break
            if len(xml) > _LONGEST_PAGE:
                raise InputError(f"{path} holds page histories. Use a pages-articles dump.")
            xml += more
        if "</mediawiki>" not in xml:
            raise EOFError


@contextmanager
def _opened(path: Path) -> Iterator[tuple[IO[bytes], IO[str]]]:
    try:
        with path.open("rb") as file, _as_text(file) as stream:
            yield file, stream
    except EOFError:
        raise InputError(f"{path} is truncated: it ends too early. Fetch it again.") from None
    except (OSError, zlib.error, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or f"it is damaged, or no dump ({error})"
        raise InputError(f"Cannot read {path}: {cause}.") from None


def _as_text(file: io.BufferedReader) -> IO[str]:
    magic = file.peek(3)
    stream: Any = file
    if magic.startswith(b"BZh"):
        stream = bz2.BZ2File(file)
    elif magic.startswith(b"\x1f\x8b"):
        stream = gzip.GzipFile(fileobj=file)
    wide = stream.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return io.TextIOWrapper(stream, "utf-16" if wide else "utf-8-sig", newline="")


def _read_site(path: Path, stream: IO[str]) -> tuple[Site, str]:
    """The dump's header, and what follows it."""
    opening = stream.read(_LONGEST_HEADER)
    header = re.split(r"<page[\s>]|</mediawiki>", opening, maxsplit=1)[0]
    try:
        root = ElementTree.fromstring(header.lstrip() + "</mediawiki>")
    except ElementTree.ParseError:
        raise InputError(
            f"{path} is not a MediaWiki XML dump, or is truncated. "
            "Expected a file such as simplewiki-latest-pages-articles.xml.bz2."
        ) from None
    language = root.get("{http://www.w3.org/XML/1998/namespace}lang", "en")
    base = root.findtext(".//{*}base", "")
    if not re.match(r"https?://[^/]+/", base):
        base = f"https://{language}.wikipedia.org/wiki/"
    local_names = {
        namespace.text.lower(): int(namespace.attrib["key"])
        for namespace in root.iterfind(".//{*}namespace[@key]")
        if namespace.text
    }
    name = root.findtext(".//{*}dbname") or base.split("/")[2]
    site = Site(name, language, base.rpartition("/")[0] + "/", _CANONICAL_NAMESPACES | local_names)
    return site, opening[len(header) :]
