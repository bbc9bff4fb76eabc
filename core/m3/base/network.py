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
        return self.outputs(inputs)[..., 0]

    def outputs(self, inputs: Floats) -> Floats:
        """The log odds of each thing that it judges."""
        for layer in self.layers:
            inputs = inputs @ layer[:-1]
            inputs += layer[-1]
            if layer is not self.layers[-1]:
                np.maximum(inputs, 0, out=inputs)
        return inputs

    def chances(self, inputs: Floats) -> Floats:
        return logistic(self.log_odds(inputs))


def logistic(log_odds: Floats) -> Floats:
    chances: Floats = (1 + np.tanh(log_odds / 2)) / 2
    return chances
