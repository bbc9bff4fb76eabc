"""Reads a safetensors file of bfloat16, a type that NumPy lacks."""

import json
import mmap
import weakref
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from m3.base.network import Floats

Bfloats: TypeAlias = NDArray[np.uint16]
"""Each number's bits."""


class TensorFile:
    def __init__(self, path: Path) -> None:
        self._file = path.open("rb")
        weakref.finalize(self, self._file.close)
        data = self._bytes()
        self._start = 8 + int.from_bytes(data[:8].tobytes(), "little")
        header = json.loads(data[8 : self._start].tobytes())
        self.entries = {name: entry for name, entry in header.items() if "shape" in entry}

    def mapped(self, name: str) -> Bfloats:
        """It takes memory only as it is read, and until it is dropped."""
        entry = self.entries[name]
        data = self._bytes()[self._start :][slice(*entry["data_offsets"])]
        return data.view("<u2").reshape(entry["shape"])

    def _bytes(self) -> NDArray[np.uint8]:
        return np.frombuffer(mmap.mmap(self._file.fileno(), 0, access=mmap.ACCESS_READ), np.uint8)


def widen(numbers: Bfloats) -> Floats:
    return (numbers.astype(np.uint32) << 16).view(np.float32)
