"""A network whose inputs have names."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Self, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from m3.auto.weights import weights_folder
from m3.base.network import Floats, Network, logistic
from m3.base.resources import Resources

Inputs: TypeAlias = Mapping[str, ArrayLike]
"""By name, a number for each thing to be judged, or one number for them all."""


@dataclass(frozen=True)
class Judge:
    inputs: Sequence[str]
    network: Network

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as arrays:
            layers = [arrays[name] for name in arrays.files if name != "inputs"]
            return cls(arrays["inputs"].tolist(), Network(layers))

    def save(self, path: Path) -> None:
        np.savez(path, *self.network.layers, inputs=self.inputs)

    def __call__(self, features: Inputs) -> Floats:
        """For each thing, its chances: a column for each question that the network answers."""
        return logistic(self.network.outputs(as_table(features, self.inputs)))


def as_table(features: Inputs, inputs: Sequence[str]) -> Floats:
    shape = np.broadcast_shapes(*{np.shape(features[name]) for name in inputs})
    table = np.empty((len(inputs), *shape), np.float32)
    for column, name in zip(table, inputs, strict=True):
        column[...] = features[name]
    return np.moveaxis(table, 0, -1)


def judge(resources: Resources, name: str) -> Judge:
    return _loaded(weights_folder(resources) / f"{name}.npz")


_loaded = lru_cache(32)(Judge.load)
forget_judges = _loaded.cache_clear
