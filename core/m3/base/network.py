"""A small feed-forward network, stored as plain arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]


@dataclass(frozen=True)
class Network:
    layers: Sequence[Floats]
    """Each layer's weights, with its biases as the last row."""

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as arrays:
            return cls([arrays[name] for name in arrays.files])

    def save(self, path: Path) -> None:
        np.savez(path, *self.layers)

    def log_odds(self, inputs: Floats) -> Floats:
        """One number for each row of inputs, which may be stacked."""
        *hidden, last = self.layers
        for layer in hidden:
            inputs = np.maximum(inputs @ layer[:-1] + layer[-1], 0)
        odds: Floats = inputs @ last[:-1, 0] + last[-1, 0]
        return odds

    def chances(self, inputs: Floats) -> Floats:
        chances: Floats = (1 + np.tanh(self.log_odds(inputs) / 2)) / 2
        return chances
