"""Writes the taught encoder as an ONNX graph of 8-bit weights, for one post at a time."""

from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from scripts.training.student import EPSILON, HEADS, LAYERS, Layer, Student
from torch import nn

from m3.auto.reading.sentences import DIMENSIONS
from m3.auto.reading.tokens import MOST_TOKENS

_RUNTIME = "com.microsoft"
_LARGEST_WEIGHT = 63
"""Seven bits: with eight, sums overflow on processors that have AVX2 but not VNNI."""


class _Graph:
    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def add(self, operation: str, *inputs: object, **attributes: object) -> str:
        """An input is another node's name, or an array."""
        names = [part if isinstance(part, str) else self._constant(part) for part in inputs]
        output = f"n{len(self.nodes)}"
        self.nodes.append(helper.make_node(operation, names, [output], **attributes))
        return output

    def linear(self, source: str, layer: nn.Linear) -> str:
        weights = layer.weight.detach().numpy().T
        scales = np.abs(weights).max(axis=0) / _LARGEST_WEIGHT
        whole = np.round(weights / scales).astype(np.int8)
        return self.add(
            "DynamicQuantizeMatMul", source, whole, scales, "", layer.bias, domain=_RUNTIME
        )

    def norm(self, one: str, other: str, layer: nn.LayerNorm) -> str:
        # The runtime's SkipLayerNormalization does both at once, but four times slower.
        inputs = self.add("Add", one, other), layer.weight, layer.bias
        return self.add("LayerNormalization", *inputs, epsilon=EPSILON)

    def layer(self, states: str, layer: Layer, is_last: bool) -> str:
        asking = self.add("Slice", states, [0], [1], [1]) if is_last else states
        key, value = self.linear(states, layer.key), self.linear(states, layer.value)
        inputs = self.linear(asking, layer.query), key, value
        heard = self.add("MultiHeadAttention", *inputs, num_heads=HEADS, domain=_RUNTIME)
        mixed = self.norm(asking, self.linear(heard, layer.mix), layer.first_norm)
        wide = self.add("Gelu", self.linear(mixed, layer.up), domain=_RUNTIME)
        return self.norm(mixed, self.linear(wide, layer.down), layer.second_norm)

    def _constant(self, values: object) -> str:
        array = values.detach().numpy() if isinstance(values, torch.Tensor) else np.array(values)
        name = f"c{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(array, name))
        return name


def export(model: Student, path: Path) -> None:
    """It takes rows of the word table, and gives a unit story vector and a unit subject vector."""
    graph = _Graph()
    count = graph.add("Shape", "words", start=1, end=2)
    positions = graph.add("Slice", model.positions[None, :MOST_TOKENS], [0], count, [1])
    states = graph.norm("words", positions, model.norm)
    for number, layer in enumerate(model.layers):
        states = graph.layer(states, layer, number == LAYERS - 1)
    both = graph.add(
        "Concat", *(graph.linear(states, p) for p in (model.story, model.subject)), axis=1
    )
    output = graph.add("LpNormalization", both, axis=2)
    words = helper.make_tensor_value_info("words", TensorProto.FLOAT, [1, "tokens", DIMENSIONS])
    vectors = helper.make_tensor_value_info(output, TensorProto.FLOAT, [1, 2, DIMENSIONS])
    whole = helper.make_graph(graph.nodes, "encoder", [words], [vectors], graph.constants)
    operators = [helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME, 1)]
    onnx.save(helper.make_model(whole, opset_imports=operators, ir_version=8), path)
