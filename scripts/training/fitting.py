"""Fits a small network to examples whose answers are chances."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import ArrayLike
from torch import nn

from m3.auto.weights.judge import Inputs, Judge, as_table
from m3.base.network import Floats, Network


class Examples(NamedTuple):
    inputs: list[str]
    table: Floats
    answers: Floats
    """A column for each question, with NaN where the answer is not known."""
    weights: Floats


def examples(features: Inputs, answers: ArrayLike, weights: ArrayLike = 1) -> Examples:
    """Those of weight 0 are left out."""
    table = as_table(features, list(features)).reshape(-1, len(features))
    each = np.broadcast_to(np.asarray(weights, np.float32).ravel(), len(table))
    right = np.asarray(answers, np.float32).reshape(len(table), -1 if len(table) else 0)
    return Examples(list(features), table[each > 0], right[each > 0], each[each > 0])


def fit(
    parts: Iterable[Examples],
    hidden: tuple[int, ...],
    steps: int,
    *,
    decay: float = 0.05,
    without: Collection[str] = (),
) -> Judge:
    """Inputs with any of `without` in their names are not used, which shows what they add."""
    torch.manual_seed(0)
    [names, *_], *columns = zip(*(part for part in parts if len(part.table)), strict=True)
    table, answers, weights = (torch.from_numpy(np.concatenate(column)) for column in columns)
    used = [at for at, name in enumerate(names) if not any(word in name for word in without)]
    table = table[:, used]
    mean, spread = table.mean(0), table.std(0) + 1e-3
    table, weights = (table - mean) / spread, weights / weights.mean()
    widths = zip((len(used), *hidden), (*hidden, answers.shape[1]), strict=True)
    layers = [nn.Linear(*shape) for shape in widths]
    model = nn.Sequential(*[part for layer in layers for part in (layer, nn.ReLU())][:-1])
    optimizer = torch.optim.AdamW(model.parameters(), weight_decay=decay, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 8e-3, steps, pct_start=0.05)
    for batch in torch.randint(len(table), (steps, 512)):
        optimizer.zero_grad()
        known = weights[batch, None] * ~answers[batch].isnan()
        loss = nn.functional.binary_cross_entropy_with_logits
        loss(model(table[batch]), answers[batch].nan_to_num(), known).backward()
        optimizer.step()
        schedule.step()
    with torch.no_grad():
        layers[0].weight /= spread
        layers[0].bias -= layers[0].weight @ mean
        arrays = [torch.vstack([layer.weight.T, layer.bias]).numpy() for layer in layers]
    return Judge([names[at] for at in used], Network(arrays))
