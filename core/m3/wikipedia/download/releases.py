"""Finds a wiki's newest complete dump, in either of Wikimedia's two layouts."""

import re
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import PurePosixPath

from m3.base.errors import InputError
from m3.wikipedia.download.dump_server import DumpServer

_CHECKSUM_LINE = re.compile(r"^([0-9a-f]{32,64})\s+\*?(\S+)\s*$", re.MULTILINE)
_LAG = timedelta(days=45)
"""The classic dump has only articles and is far smaller, so it wins until it is this far behind."""


@dataclass(frozen=True)
class Part:
    path: str
    size: int
    algorithm: str
    checksum: str


@dataclass(frozen=True)
class Release:
    wiki: str
    day: date | None
    parts: list[Part]

    @property
    def size(self) -> int:
        return sum(part.size for part in self.parts)


def wiki_name(name: str) -> str:
    """Short names such as "en", "simple" and "de.wikipedia.org" are understood too."""
    name = name.strip().lower().removesuffix(".wikipedia.org").replace("-", "_")
    if not re.fullmatch(r"[a-z0-9_]+", name):
        raise InputError("A wiki's name looks like simplewiki, enwiki or dewiki.")
    return name if "wik" in name else f"{name}wiki"


def newest_release(server: DumpServer, wiki: str) -> Release:
    classic = _classic(server, wiki)
    if classic and (classic.day is None or date.today() - classic.day < _LAG):
        return classic
    after = classic.day + _LAG if classic and classic.day else date.min
    if release := _content_export(server, wiki, after) or classic:
        return release
    raise server.lack(
        f"has no complete dump of {wiki}. A wiki's name looks like simplewiki, enwiki or dewiki."
    )


def _classic(server: DumpServer, wiki: str) -> Release | None:
    wanted = re.compile(rf"{wiki}-(\d{{8}}|latest)-(pages-articles(?:-multistream)?\.xml\.bz2)")
    for algorithm in ("sha1", "md5"):
        sums = server.text(f"{wiki}/latest/{wiki}-latest-{algorithm}sums.txt")
        for checksum, name in sorted(_CHECKSUM_LINE.findall(sums), key=lambda line: len(line[1])):
            if not (named := wanted.fullmatch(name)):
                continue
            day = None if named[1] == "latest" else date.fromisoformat(named[1])
            # The dated folder first: "latest" may move on in the middle of a download.
            for folder in dict.fromkeys((named[1], "latest")):
                path = f"{wiki}/{folder}/{wiki}-{folder}-{named[2]}"
                if (size := server.size(path)) is not None:
                    return Release(wiki, day, [Part(path, size, algorithm, checksum)])
    return None


def _content_export(server: DumpServer, wiki: str, after: date) -> Release | None:
    root = f"other/mediawiki_content_current/{wiki}"
    days = set(re.findall(r"(\d{4}-[01]\d-[0-3]\d)/", server.text(f"{root}/")))
    for day in sorted((day for day in days if day > after.isoformat()), reverse=True):
        folder = f"{root}/{day}/xml/bzip2"
        parts = []
        for checksum, name in _CHECKSUM_LINE.findall(server.text(f"{folder}/SHA256SUMS")):
            if name.endswith(".bz2"):
                path = f"{folder}/{PurePosixPath(name).name}"
                parts.append(Part(path, server.size(path) or 0, "sha256", checksum))
        if parts:
            return Release(wiki, date.fromisoformat(day), parts)
    return None
