"""Which index is in use. Replacing one small file swaps a whole index in."""

import secrets
import shutil
from pathlib import Path
from typing import Self, TypeVar

import msgspec

from m3.base.atomic import write_whole
from m3.base.errors import M3Error

FORMAT = 1


class Versioned(msgspec.Struct, kw_only=True):
    format: int = FORMAT


class Counts(msgspec.Struct):
    articles: int = 0
    redirects: int = 0
    navigation_pages: int = 0
    """Disambiguation and list pages."""
    stalled_pages: int = 0
    concepts: int = 0
    anchors: int = 0
    links: int = 0
    categories: int = 0


class Manifest(Versioned):
    name: str
    """Of the index's folder. No two imports share one."""
    wiki: str
    article_url: str
    files: list[str]
    dump_date: str | None
    imported: str
    counts: Counts
    checksums: dict[str, str] = {}
    """XXH3 of each file, by its path in the folder. An older index has none."""


class DamagedIndex(M3Error):
    """Importing again mends it."""

    @classmethod
    def at(cls, folder: Path, cause: object) -> Self:
        return cls(
            f"The Wikipedia index in {folder} is damaged ({cause}). "
            "Replace it with `m3 wiki download` or `m3 wiki import`."
        )


V = TypeVar("V", bound=Versioned)


def wikipedia_folder(home: Path) -> Path:
    return home / "wikipedia"


def index_folder(home: Path, manifest: Manifest) -> Path:
    return wikipedia_folder(home) / manifest.name


def new_index_folder(home: Path) -> Path:
    return wikipedia_folder(home) / f"index_{secrets.token_hex(6)}"


def index_folders(parent: Path) -> list[Path]:
    return list(parent.glob("index_*"))


def remove_unused(home: Path, current: Manifest | None) -> None:
    """Call it with the import lock. A process that has an old index open keeps its memory maps.

    On Windows the files then stay too, until that process lets go of them and calls this.
    """
    for folder in index_folders(wikipedia_folder(home)):
        if not current or folder.name != current.name:
            shutil.rmtree(folder, ignore_errors=True)


def import_lock_path(home: Path) -> Path:
    return wikipedia_folder(home) / "import.lock"


def manifest_path(home: Path) -> Path:
    return wikipedia_folder(home) / "current.json"


def read_manifest(home: Path) -> Manifest | None:
    return read(manifest_path(home), Manifest)


def read(path: Path, kind: type[V]) -> V | None:
    try:
        content = path.read_bytes()
        if (version := msgspec.json.decode(content, type=Versioned).format) > FORMAT:
            raise M3Error(
                f"{path} has format {version}, from a newer M3; this one reads format {FORMAT}. "
                "Upgrade M3, or set M3_HOME to another folder."
            )
        return msgspec.json.decode(content, type=kind)
    except FileNotFoundError:
        return None
    except msgspec.DecodeError as error:
        raise DamagedIndex(f"{path} is damaged ({error}). Delete it and try again.") from error


def write(path: Path, content: Versioned) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, msgspec.json.format(msgspec.json.encode(content)))
