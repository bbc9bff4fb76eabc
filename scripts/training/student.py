"""The pretrained encoder in PyTorch, with the two projections that teaching adds."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from m3.auto.reading.sentences import DIMENSIONS
from m3.auto.reading.tensors import TensorFile, widen
from m3.auto.reading.tokens import MOST_TOKENS, TENSORS_FILE, WORD_TABLE

WIDTH, HEADS, LAYERS = DIMENSIONS, 12, 6
EPSILON = 1e-12
_HAS_BFLOAT = any(map(torch.cpu.get_capabilities().get, ("avx512_bf16", "amx_bf16", "bf16")))
"""A processor without it imitates it, fifty times slower than it handles 32 bits."""
_PARTS = {
    "query": "attention.self.query",
    "key": "attention.self.key",
    "value": "attention.self.value",
    "mix": "attention.output.dense",
    "first_norm": "attention.output.LayerNorm",
    "up": "intermediate.dense",
    "down": "output.dense",
    "second_norm": "output.LayerNorm",
}


class Layer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.query, self.key, self.value, self.mix = (nn.Linear(WIDTH, WIDTH) for _ in range(4))
        self.up, self.down = (
            nn.Linear(WIDTH, 4 * WIDTH),
            nn.Linear(4 * WIDTH, WIDTH),
        )
        self.first_norm, self.second_norm = (nn.LayerNorm(WIDTH, EPSILON) for _ in range(2))

    def attend(self, states: Tensor, mask: Tensor) -> Tensor:
        # Written out, because PyTorch's own is ten times slower to differentiate on a CPU.
        query, key, value = (
            part(states).view(-1, MOST_TOKENS, HEADS, WIDTH // HEADS).transpose(1, 2)
            for part in (self.query, self.key, self.value)
        )
        scores = (query @ key.mT).float() * (WIDTH // HEADS) ** -0.5 + mask
        return (scores.softmax(-1) @ value).transpose(1, 2).reshape(-1, WIDTH)

    def digest(self, states: Tensor, heard: Tensor) -> Tensor:
        mixed = self.first_norm(states + self.mix(heard))
        return self.second_norm(mixed + self.down(functional.gelu(self.up(mixed))))


class Student(nn.Module):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        file = TensorFile(folder / TENSORS_FILE)
        tensors = {name: file.mapped(name) for name in file.entries}
        self._table = tensors.pop(WORD_TABLE)
        stored = {name: torch.from_numpy(widen(own)) for name, own in tensors.items()}
        places = stored["embeddings.position_embeddings.weight"][2:]
        self.positions = places + stored["embeddings.token_type_embeddings.weight"][0]
        self.norm = nn.LayerNorm(WIDTH, EPSILON).requires_grad_(False)
        self.layers = nn.ModuleList(Layer() for _ in range(LAYERS))
        sources = {"norm": "embeddings.LayerNorm"} | {
            f"layers.{number}.{ours}": f"encoder.layer.{number}.{theirs}"
            for number in range(LAYERS)
            for ours, theirs in _PARTS.items()
        }
        self.load_state_dict(
            {
                f"{ours}.{kind}": stored[f"{theirs}.{kind}"]
                for ours, theirs in sources.items()
                for kind in ("weight", "bias")
            }
        )
        self.story, self.subject = (
            nn.Linear(WIDTH, WIDTH),
            nn.Linear(WIDTH, WIDTH),
        )

    def forward(self, texts: Sequence[Sequence[int]]) -> Tensor:
        """For each text's tokens, the first token's last state."""
        firsts, size = _packed([len(text) for text in texts])
        tokens, places, owners = np.zeros((3, size), np.int64)
        for number, (first, text) in enumerate(zip(firsts, texts, strict=True), 1):
            own = slice(first, first + len(text))
            tokens[own], places[own], owners[own] = text, range(len(text)), number
        lines = torch.from_numpy(owners).view(-1, 1, MOST_TOKENS)
        mask = -1e4 * (lines[..., None] != lines[..., None, :])
        words = torch.from_numpy(widen(self._table[tokens])) + self.positions[places]
        with torch.autocast("cpu", torch.bfloat16, enabled=_HAS_BFLOAT):
            states = self.norm(words).to(torch.bfloat16 if _HAS_BFLOAT else torch.float32)
            for layer in self.layers[:-1]:
                states = _through(layer, states, mask)
            # Only the first token is read at the end.
            last = self.layers[-1]
            return last.digest(states[firsts], _attend(last, states, mask)[firsts]).float()


@torch.compile(dynamic=True)
def _through(layer: Layer, states: Tensor, mask: Tensor) -> Tensor:
    return layer.digest(states, layer.attend(states, mask)).to(states.dtype)


_attend = torch.compile(Layer.attend, dynamic=True)


def _packed(lengths: Sequence[int]) -> tuple[list[int], int]:
    """Lays texts in lines of equal length, for little padding: where each starts, and the end."""
    firsts, size = [0] * len(lengths), 0
    with_room: list[list[int]] = [[] for _ in range(MOST_TOKENS + 1)]
    for at in sorted(range(len(lengths)), key=lengths.__getitem__, reverse=True):
        room = next((n for n in range(lengths[at], MOST_TOKENS) if with_room[n]), MOST_TOKENS)
        if room == MOST_TOKENS:
            with_room[room].append(size)
            size += MOST_TOKENS
        firsts[at] = with_room[room].pop()
        with_room[room - lengths[at]].append(firsts[at] + lengths[at])
    return firsts, size
