"""What teaching minimises. Vectors are of unit length, with a row for each text."""

import torch
from torch import Tensor
from torch.nn.functional import normalize, softplus

from m3.auto.reading.catalogue import SHARPNESS
from m3.auto.reading.sentences import FEED_SHARE


def pair_loss(posts: Tensor, holds: Tensor, bar: Tensor) -> Tensor:
    """Posts of one row are more alike than the bar, and other posts less."""
    relative = normalize(posts - FEED_SHARE * posts.mean(0))
    odds = SHARPNESS * (relative @ relative.T - bar)
    others = ~torch.eye(len(odds), dtype=torch.bool)
    same = (holds.T @ holds > 0) & others
    above = softplus(_strongest(odds, others & ~same))
    together = _mean_where(softplus(above - odds), same)
    # A small row counts nearly as much as a large one.
    weights = same.any(1) / same.sum(1).clamp(min=1).sqrt()
    return (together * weights).sum() / weights.sum().clamp(min=1) + above.mean() / 2


def catalogue_loss(samples: Tensor, names: Tensor, areas: Tensor, within: Tensor) -> Tensor:
    """Samples are near their subject, its area and each other. The first subjects have as many."""
    sources = torch.arange(len(within)).repeat_interleave(len(samples) // len(within))
    right, same = sources[:, None] == torch.arange(len(names)), sources[:, None] == sources
    return (
        ranking(samples @ names.T, right, ~right)
        + ranking(samples @ areas.T, within[sources], ~within[sources]) / 3
        + ranking(samples @ samples.T, same & ~torch.eye(len(same), dtype=torch.bool), ~same) / 2
    )


def ranking(likeness: Tensor, right: Tensor, wrong: Tensor) -> Tensor:
    """In each row, every right column should come before all the wrong ones."""
    odds = SHARPNESS * likeness
    losses = _mean_where(softplus(_strongest(odds, wrong) - odds), right)
    return losses.sum() / right.any(1).sum().clamp(min=1)


def parting(margins: Tensor, right: Tensor, wrong: Tensor) -> Tensor:
    """Right columns should be above zero, and wrong ones below it."""
    odds = SHARPNESS * margins
    losses = _mean_where(softplus(-odds), right).sum() + softplus(_strongest(odds, wrong)).sum()
    return losses / max(len(odds), 1)


def _strongest(odds: Tensor, among: Tensor) -> Tensor:
    return odds.masked_fill(~among, -1e4).logsumexp(1, keepdim=True)


def _mean_where(values: Tensor, chosen: Tensor) -> Tensor:
    return (values * chosen).sum(1) / chosen.sum(1).clamp(min=1)
