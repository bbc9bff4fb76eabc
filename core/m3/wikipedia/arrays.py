"""Arrays on disk: written piece by piece, and read through a memory map."""

import mmap
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray


def append(path: Path, values: NDArray[Any] | bytes) -> None:
    with path.open("ab") as file:
        file.write(values if isinstance(values, bytes) else np.ascontiguousarray(values).data)


def mapped(path: Path, dtype: DTypeLike) -> NDArray[Any]:
    if not (size := path.stat().st_size):
        return np.empty(0, dtype)
    if size % np.dtype(dtype).itemsize:
        raise ValueError(f"{path.name} is cut short")
    with path.open("rb") as file:
        return np.frombuffer(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ), dtype)


def distinct(values: NDArray[Any]) -> NDArray[Any]:
    """As `np.unique`, whose hash table is a hundred times slower than sorting, and far larger."""
    values = np.sort(values)
    is_first = np.ones(len(values), bool)
    is_first[1:] = values[1:] != values[:-1]
    return values[is_first]


class RaggedArray:
    """Rows of differing lengths."""

    def __init__(self, path: Path, dtype: DTypeLike = np.uint8) -> None:
        self._values = mapped(path, dtype)
        self._bounds = mapped(path.with_suffix(".bounds"), np.int64).data
        if self._bounds[-1] != len(self._values):
            raise ValueError(f"{path.name} does not match its bounds")

    def __len__(self) -> int:
        return len(self._bounds) - 1

    def __getitem__(self, row: int) -> NDArray[Any]:
        return self._values[self._bounds[row] : self._bounds[row + 1]]

    def text(self, row: int) -> str:
        return self[row].tobytes().decode(errors="replace")


class RaggedArrayWriter:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._end = 0
        self.extend(b"", [0])

    def extend(self, values: NDArray[Any] | bytes, lengths: ArrayLike) -> None:
        append(self._path, values)
        bounds = self._end + np.cumsum(lengths, dtype=np.int64)
        append(self._path.with_suffix(".bounds"), bounds)
        self._end += len(values)

    def extend_bytes(self, rows: Sequence[bytes]) -> None:
        self.extend(b"".join(rows), [len(row) for row in rows])

    def extend_texts(self, rows: Sequence[str]) -> None:
        self.extend_bytes([row.encode() for row in rows])
