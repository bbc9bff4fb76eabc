"""Fits a small network to examples whose answers are probabilities."""

from collections.abc import Sequence

import numpy as np
from sklearn.neural_network import MLPClassifier

from m3.learned.network import Floats, Network

FIRST_RATE = 3e-3


def fit(
    examples: Sequence[tuple[Floats, Floats]],
    hidden: tuple[int, ...],
    epochs: int,
    *,
    decay: float = 0.01,
    batch: int = 512,
) -> Network:
    inputs = np.vstack([clues for clues, _ in examples])
    answers = np.concatenate([answer for _, answer in examples])
    mean, spread = inputs.mean(axis=0), inputs.std(axis=0) + 1e-3
    inputs = (inputs - mean) / spread
    chance = np.random.default_rng(0)
    model = MLPClassifier(
        hidden, alpha=decay, batch_size=batch, learning_rate_init=FIRST_RATE, random_state=0
    )
    for epoch in range(1, epochs + 1):
        # scikit-learn takes only hard answers, and has no schedule for Adam.
        model.partial_fit(inputs, chance.random(len(answers)) < answers, classes=[False, True])
        model._optimizer.learning_rate_init = FIRST_RATE * (1 - epoch / epochs) ** 2
    weights, biases = model.coefs_, model.intercepts_
    weights[0] /= spread[:, None]
    biases[0] -= mean @ weights[0]
    return Network([np.vstack(layer).astype("f") for layer in zip(weights, biases, strict=True)])
