"""Packs arrays small, in forms that load without pickle."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray


def as_bytes(name: str, values: NDArray[np.floating], steps: int) -> dict[str, NDArray[np.generic]]:
    scale = np.float32(np.abs(values).max() / steps)
    return {name: np.round(values / scale).astype(np.int8), f"{name}_scale": np.array(scale)}


def as_text(lines: Iterable[str]) -> NDArray[np.uint8]:
    return np.frombuffer("\n".join(lines).encode(), np.uint8)
