"""Notices a damaged index: its sizes whenever it is opened, its checksums when asked."""

from functools import partial
from pathlib import Path

import numpy as np
import xxhash
from numpy.typing import DTypeLike

from m3.base.checksums import file_checksum
from m3.wikipedia.arrays import RaggedArray
from m3.wikipedia.indexes import Counts
from m3.wikipedia.store import SENSE, USAGE

_BLOCK_BYTES = 2**16


def checksums(folder: Path) -> dict[str, str]:
    """Of every file of a new index, by its path in `folder`."""
    files = sorted(path for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock")
    return {path.relative_to(folder).as_posix(): _checksum(path) for path in files}


def check_contents(folder: Path, recorded: dict[str, str]) -> None:
    """Reads everything. Raises a ValueError that names the first file that has changed."""
    for name, checksum in recorded.items():
        if _checksum(folder / name) != checksum:
            raise ValueError(f"{name} has changed")


def check_sizes(folder: Path, counts: Counts) -> None:
    """Takes a millisecond. Raises a ValueError for a file that is cut, or is only zeros.

    The sizes follow from the counts, so this also serves an index that has no checksums.
    """
    tables: dict[str, tuple[int, DTypeLike]] = {
        "titles": (counts.concepts, np.uint8),
        "leads": (counts.articles, np.uint8),
        "bold_terms": (counts.articles, np.uint8),
        "texts": (counts.articles, np.uint8),
        "categories": (counts.articles, np.int32),
        "category_names": (counts.categories, np.uint8),
        "in_links": (counts.concepts, np.int32),
        "out_links": (counts.articles, np.int32),
        "senses": (counts.anchors, SENSE),
    }
    sizes = {f"{name}.bounds": 8 * (count + 1) for name, (count, _) in tables.items()}
    sizes |= {"anchors": USAGE.itemsize * counts.anchors, "anchors.keys": 8 * counts.anchors}
    for name in ("exact_titles", "folded_titles"):
        count = max(_size(folder / name) // 4, _size(folder / f"{name}.keys") // 8)
        sizes |= {name: 4 * count, f"{name}.keys": 8 * count}
    for name, size in sizes.items():
        if _size(folder / name) != size:
            raise ValueError(f"{name} has {_size(folder / name):,} bytes, not {size:,}")
    rows = {name: RaggedArray(folder / name, dtype) for name, (_, dtype) in tables.items()}

    # In a tiny wiki, every number in a file may rightly be that of the first concept or category.
    may_be_zeros = {
        "categories": counts.categories == 1,
        "exact_titles": counts.articles == 1,
        "folded_titles": counts.articles == 1,
        "in_links": len(rows["out_links"][0]) == counts.links,
        "out_links": len(rows["in_links"][0]) == counts.links,
    }
    for name in (*tables, *sizes):
        # RaggedArray has compared each last bound with its table.
        is_exempt = may_be_zeros.get(name) or name.endswith(".bounds")
        if not is_exempt and _is_zeros(folder / name):
            raise ValueError(f"{name} holds only zeros")


def _size(path: Path) -> int:
    return path.stat().st_size


def _is_zeros(path: Path) -> bool:
    with path.open("rb") as file:
        blocks = iter(partial(file.read, _BLOCK_BYTES), b"")
        return _size(path) > 0 and not any(block.strip(b"\0") for block in blocks)


def _checksum(path: Path) -> str:
    return file_checksum(path, xxhash.xxh3_64)
