"""Writes an encoder as an int8 ONNX graph for one text at a time.

python -m rating.export RUN

The graph is built from ONNX Runtime's fused operators. A traced one has several times the nodes, and the Worker runs
a graph as it finds it.
"""

import sys
from pathlib import Path
from typing import Any

import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import nn

from rating.encoder import Encoder, Layer
from rating.run import PROBE, Run, framed

FUSED = "com.microsoft"


def quantized(rows: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    """Symmetric int8 with a scale for each row: (rows, n) -> (rows, n) and (rows,)."""
    scales = (rows.detach().abs().amax(1) / 127).clamp(min=1e-12)
    return (rows.detach() / scales[:, None]).round().to(torch.int8), scales


class Graph:
    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def constant(self, value: torch.Tensor) -> str:
        name = f"constant{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(value.detach().contiguous().numpy(), name))
        return name

    def add(self, operator: str, *inputs: str | torch.Tensor, output: str = "", **attributes: Any) -> str:
        names = [name if isinstance(name, str) else self.constant(name) for name in inputs]
        output = output or f"value{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def linear(self, x: str, layer: nn.Linear, rows: slice = slice(None)) -> str:
        weights, scales = quantized(layer.weight[rows])
        return self.add("DynamicQuantizeMatMul", x, weights.T, scales, "", layer.bias[rows], domain=FUSED)

    def add_and_norm(self, x: str, skip: str, norm: nn.LayerNorm) -> str:
        return self.add("SkipLayerNormalization", x, skip, norm.weight, norm.bias, epsilon=norm.eps, domain=FUSED)

    def first(self, x: str, count: str | torch.Tensor) -> str:
        """The first positions of (1, length, width)."""
        return self.add("Slice", x, torch.tensor([0]), count, torch.tensor([1]))

    def layer(self, x: str, context: str, layer: Layer) -> str:
        width = layer.query.out_features
        key, value = (self.linear(context, layer.key_value, slice(start, start + width)) for start in (0, width))
        query = self.linear(x, layer.query)
        attended = self.add("MultiHeadAttention", query, key, value, num_heads=layer.heads, domain=FUSED)
        x = self.add_and_norm(self.linear(attended, layer.mix), x, layer.mix_norm)
        inner = self.add("Gelu", self.linear(x, layer.widen), domain=FUSED)
        return self.add_and_norm(self.linear(inner, layer.narrow), x, layer.norm)


def export(encoder: Encoder, folder: Path, *, whole_last_layer: bool = False) -> None:
    """Writes encoder.onnx and its weights, encoder.bin. Inputs `ids` and `cleaned` give outputs `bf` and `se`."""
    graph, width = Graph(), encoder.shape.width
    table, scales = quantized(encoder.words.weight)
    table_name, scales_name = graph.constant(table), graph.constant(scales[:, None])

    def embedded(ids: str) -> str:
        rows = graph.add("Cast", graph.add("Gather", table_name, ids), to=TensorProto.FLOAT)
        return graph.add("Mul", rows, graph.add("Gather", scales_name, ids))

    mean = graph.add("ReduceMean", embedded("cleaned"), axes=[1], keepdims=0)
    graph.add("LayerNormalization", mean, torch.ones(width), epsilon=encoder.shape.epsilon, output="se")

    positions = graph.first(graph.constant(encoder.positions[None]), graph.add("Shape", "ids", start=1))
    x = graph.add_and_norm(embedded("ids"), positions, encoder.norm)
    for layer in encoder.layers:
        assert isinstance(layer, Layer)
        is_cut = layer is encoder.layers[-1] and not whole_last_layer
        x = graph.layer(graph.first(x, torch.tensor([1])) if is_cut else x, x, layer)
    graph.add("Gather", x, torch.tensor(0), axis=1, output="bf")

    inputs = [helper.make_tensor_value_info(name, TensorProto.INT32, [1, name]) for name in ("ids", "cleaned")]
    outputs = [helper.make_tensor_value_info(name, TensorProto.FLOAT, [1, width]) for name in ("se", "bf")]
    model = helper.make_model(
        helper.make_graph(graph.nodes, "encoder", inputs, outputs, graph.constants),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(FUSED, 1)],
        ir_version=9,
    )
    # onnx appends to a weights file that is already there.
    (folder / "encoder.bin").unlink(missing_ok=True)
    onnx.save_model(
        model, folder / "encoder.onnx", save_as_external_data=True, location="encoder.bin", size_threshold=64
    )


@torch.no_grad()
def main(run: Run) -> None:
    encoder = Encoder.load(run.folder / "encoder.pt").eval()
    export(encoder, run.folder / "model")
    # What the model says of the probe texts before quantization, for a test to hold the served one to.
    ids, cleaned = (framed(run.column(name)[run.column("split") == PROBE]) for name in ("ids", "cleaned"))
    torch.save(torch.cat([encoder.sentence_embedding(cleaned), encoder(ids)], 1), run.folder / "probes.pt")


if __name__ == "__main__":
    main(Run(sys.argv[1]))
