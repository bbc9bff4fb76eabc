"""Sorts more records than memory holds, by spreading them over files by the top of their key."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from m3.wikipedia.arrays import append

_BITS = 7
_BUFFER_RECORDS = 1_000_000


class Buckets:
    def __init__(self, folder: Path, dtype: np.dtype[Any], largest_key: int = 2**64 - 1) -> None:
        folder.mkdir()
        self._folder = folder
        self._dtype = dtype
        self._shift = max(0, largest_key.bit_length() - _BITS)
        self._buffer = [np.empty(0, dtype)]
        self._buffered = 0

    def add(self, records: NDArray[Any]) -> None:
        self._buffer.append(records)
        self._buffered += len(records)
        if self._buffered > _BUFFER_RECORDS:
            self._flush()

    def drain(self) -> Iterator[NDArray[Any]]:
        """Each bucket in the order of keys, with its records in the order they came."""
        self._flush()
        for path in sorted(self._folder.iterdir()):
            yield np.fromfile(path, self._dtype)
            path.unlink()

    def _flush(self) -> None:
        records = np.concatenate(self._buffer)
        self._buffer, self._buffered = [np.empty(0, self._dtype)], 0
        buckets = (records["key"] >> self._shift).astype(np.uint8)
        ends = np.cumsum(np.bincount(buckets))
        for bucket, rows in enumerate(np.split(np.argsort(buckets, kind="stable"), ends)):
            if len(rows):
                append(self._folder / f"{bucket:03}", records.take(rows))
