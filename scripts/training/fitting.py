"""Fits a small network to examples whose answers are probabilities."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from scipy.linalg import block_diag
from scipy.special import expit

from m3.base.network import Floats, Network

FIRST_RATE = 4e-3


def fit(
    examples: Sequence[tuple[Floats, Floats]],
    hidden: tuple[int, ...],
    epochs: int,
    *,
    batch: int,
    decay: float = 0.02,
    dropout: float = 0.0,
    seed: int = 0,
) -> Network:
    """An example is some rows of clues and their answers; `batch` examples make a step.

    scikit-learn's network takes neither soft answers nor dropout.
    """
    everything = np.vstack([clues for clues, _ in examples])
    mean, spread = everything.mean(axis=0), everything.std(axis=0) + 1e-3
    chance = np.random.default_rng(seed)
    widths = pairwise([len(mean), *hidden, 1])
    layers = [
        chance.normal(0, rows**-0.5, (rows + 1, columns)).astype("f") for rows, columns in widths
    ]
    moments = [(np.zeros_like(layer), np.zeros_like(layer)) for layer in layers]
    order = np.concatenate([chance.permutation(len(examples)) for _ in range(epochs)])
    steps = np.array_split(order, len(order) // batch)
    for step, chosen in enumerate(steps, 1):
        clues, answers = (
            np.concatenate(part) for part in zip(*(examples[at] for at in chosen), strict=True)
        )
        inputs = (clues - mean) / spread
        if dropout:
            inputs *= (chance.random(inputs.shape, np.float32) > dropout) / np.float32(1 - dropout)
        values = [inputs]
        for layer in layers[:-1]:
            values.append(np.maximum(values[-1] @ layer[:-1] + layer[-1], 0))
        odds = values[-1] @ layers[-1][:-1, 0] + layers[-1][-1, 0]
        error = (expit(odds) - answers)[:, None].astype("f") / len(odds)
        rate = FIRST_RATE * min(step / 20, 1 - step / len(steps))
        for layer, value, (first, second) in reversed(
            list(zip(layers, values, moments, strict=True))
        ):
            slope = np.vstack([value.T @ error, error.sum(axis=0)])
            error = error @ layer[:-1].T * (value > 0)
            first += 0.1 * (slope - first)  # Adam.
            second += 0.01 * (slope**2 - second)
            layer -= rate * (first / (np.sqrt(second) + 1e-7) + decay * layer)
    layers[0][:-1] /= spread[:, None]
    layers[0][-1] -= mean @ layers[0][:-1]
    return Network(layers)


def averaged(networks: Sequence[Network]) -> Network:
    """Networks of one shape, side by side. Few topics to learn from leave each one erratic."""
    first, *middle, last = zip(*(network.layers for network in networks), strict=True)
    inner = [
        np.vstack([block_diag(*(own[:-1] for own in layers)), np.hstack([o[-1] for o in layers])])
        for layers in middle
    ]
    output = np.vstack([*(own[:-1] for own in last), sum(own[-1] for own in last)]) / len(networks)
    return Network([np.hstack(first), *inner, output])
