"""The pretrained encoder in PyTorch, with the two projections that teaching adds."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from m3.auto.reading.tokens import TENSORS_FILE, WORD_TABLE, Vocabulary, map_tensors, widen

WIDTH, HEADS, LAYERS = 384, 12, 6
FROZEN = 3
"""The lower layers stay as published, so each text passes through them once."""
EPSILON = 1e-12
TEXTS_AT_ONCE = 32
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
        self.up, self.down = nn.Linear(WIDTH, 4 * WIDTH), nn.Linear(4 * WIDTH, WIDTH)
        self.first_norm, self.second_norm = (nn.LayerNorm(WIDTH, EPSILON) for _ in range(2))

    def forward(self, states: Tensor, packing: "Packing", is_last: bool) -> Tensor:
        """Only the first token is read at the end, so only it goes through the last layer."""
        asking = states[packing.firsts] if is_last else states
        counts = [len(real) for real in packing.reals]
        queries = self.query(asking).split(counts if is_last else packing.sizes)
        keys, values = (part(states).split(packing.sizes) for part in (self.key, self.value))
        heard = torch.cat([*map(_attend, queries, keys, values, packing.reals)])
        mixed = self.first_norm(asking + self.mix(heard))
        return self.second_norm(mixed + self.down(functional.gelu(self.up(mixed))))


class Packing:
    """Texts of like length are padded together, and all lie in one matrix of tokens."""

    def __init__(self, texts: Sequence[Tensor]) -> None:
        self.order = torch.tensor([len(states) for states in texts]).argsort(stable=True)
        batches = [[texts[at] for at in own] for own in self.order.split(TEXTS_AT_ONCE)]
        padded = [nn.utils.rnn.pad_sequence(batch, batch_first=True) for batch in batches]
        self.reals = [
            torch.arange(len(batch[-1])) < torch.tensor([[len(own)] for own in batch])
            for batch in batches
        ]
        self.sizes = [real.numel() for real in self.reals]
        self.states = torch.cat([own.flatten(0, 1) for own in padded]).bfloat16()
        self.firsts = torch.cat([(real.cumsum(1) == 1).flatten() for real in self.reals])


def _attend(query: Tensor, key: Tensor, value: Tensor, real: Tensor) -> Tensor:
    # Written out, because PyTorch's own is ten times slower to differentiate on a CPU.
    query, key, value = (
        part.view(len(real), -1, HEADS, WIDTH // HEADS).transpose(1, 2).float()
        for part in (query, key, value)
    )
    with torch.autocast("cpu", enabled=False):
        scores = (query * (WIDTH // HEADS) ** -0.5) @ key.mT - 1e4 * ~real[:, None, None]
        return (scores.softmax(-1) @ value).bfloat16().transpose(1, 2).reshape(-1, WIDTH)


class Transformer(nn.Module):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.vocabulary = Vocabulary(folder)
        tensors = map_tensors(folder / TENSORS_FILE)
        stored = {k: torch.from_numpy(widen(v)) for k, v in tensors.items() if k != WORD_TABLE}
        places = stored["embeddings.position_embeddings.weight"][2:]
        self.positions = places + stored["embeddings.token_type_embeddings.weight"][0]
        self.norm = nn.LayerNorm(WIDTH, EPSILON)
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
        self.story, self.subject = nn.Linear(WIDTH, WIDTH), nn.Linear(WIDTH, WIDTH)

    @torch.no_grad()
    def lower(self, sentences: Iterable[str]) -> dict[str, Tensor]:
        """Each sentence's states after the frozen layers."""
        ordered = sorted(set(sentences), key=lambda s: (len(self.vocabulary.tokens(s)), s))
        found = {}
        for start in range(0, len(ordered), 4 * TEXTS_AT_ONCE):
            batch = ordered[start : start + 4 * TEXTS_AT_ONCE]
            words = [torch.from_numpy(self.vocabulary.embed(sentence)) for sentence in batch]
            packing = Packing([self.norm(own + self.positions[: len(own)]) for own in words])
            is_real = torch.cat([real.flatten() for real in packing.reals])
            states = self._through(0, FROZEN, packing)[is_real].split([len(own) for own in words])
            found |= dict(zip(batch, states, strict=True))
        return found

    def upper(self, lower: Sequence[Tensor]) -> Tensor:
        """The first token's last state, for each of `lower`."""
        packing = Packing(lower)
        return self._through(FROZEN, LAYERS, packing).float()[packing.order.argsort()]

    def _through(self, first: int, end: int, packing: Packing) -> Tensor:
        states = packing.states
        with torch.autocast("cpu", torch.bfloat16):
            for number in range(first, end):
                states = self.layers[number](states, packing, number == LAYERS - 1)
        return states
