"""Writes trained networks as int8 ONNX graphs: python -m caption.export RUN [encoder] [literal] [njm]"""

import logging
import sys
import warnings
from pathlib import Path
from tempfile import TemporaryDirectory

import onnx
import onnxruntime
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import nn

from caption.encoder import Encoder
from caption.generator import STATE_SIZE, Generator, Step
from caption.run import Run

# A smaller tensor saves fewer bytes than its cast takes.
LEAST_HALVED = 64


def drop_zero_points(graph: onnx.GraphProto) -> None:
    """Symmetric weights need none, but the quantizer stores a 0 for every column."""
    for node in graph.node:
        if node.op_type == "DynamicQuantizeMatMul":
            node.input[3] = ""
    used = {name for node in graph.node for name in node.input}
    for unused in [tensor for tensor in graph.initializer if tensor.name not in used]:
        graph.initializer.remove(unused)


def approximate_gelu(graph: onnx.GraphProto) -> None:
    """GELU by tanh takes half the time, and is off by 0.0005 at most."""
    for node in graph.node:
        if node.op_type == "Gelu":
            node.op_type = "FastGelu"


def halve_floats(graph: onnx.GraphProto) -> None:
    """Positions, biases, norms and scales are stored in half precision."""
    for tensor in graph.initializer:
        values, name = onnx.numpy_helper.to_array(tensor), tensor.name
        if values.dtype == "float32" and values.size >= LEAST_HALVED:
            tensor.CopyFrom(onnx.numpy_helper.from_array(values.astype("float16"), f"half {name}"))
            graph.node.insert(0, onnx.helper.make_node("Cast", [tensor.name], [name], to=onnx.TensorProto.FLOAT))


def shorten_names(graph: onnx.GraphProto) -> None:
    """The exporter's names are most of a graph's bytes."""
    names = {value.name: value.name for value in [*graph.input, *graph.output]} | {"": ""}

    def short(name: str) -> str:
        return names.setdefault(name, str(len(names)))

    for tensor in graph.initializer:
        tensor.name = short(tensor.name)
    for node in graph.node:
        node.name = ""
        node.input[:] = [short(name) for name in node.input]
        node.output[:] = [short(name) for name in node.output]


def export(network: nn.Module, inputs: dict[str, torch.Tensor], outputs: list[str], path: Path) -> None:
    is_step = isinstance(network, Step)
    batched = {name: {0: "captions"} for name in ["tokens", "state", *outputs]} if is_step else None
    with TemporaryDirectory() as scratch:
        draft = Path(scratch, "draft.onnx")
        torch.onnx.export(
            network.eval(),
            tuple(inputs.values()),
            draft,
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes=batched,
            opset_version=17,
            dynamo=False,
        )
        # With one unsigned scale for a whole tensor, a generator's Gather and MatMul share one copy of its word table.
        quantize_dynamic(
            draft,
            draft,
            op_types_to_quantize=["MatMul", "Gather"] if is_step else ["MatMul"],
            per_channel=not is_step,
            weight_type=QuantType.QUInt8 if is_step else QuantType.QInt8,
        )
        # Operators are fused here, once. The Worker runs a graph as it finds it.
        options = onnxruntime.SessionOptions()
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED
        options.optimized_model_filepath = str(Path(scratch, "fused.onnx"))
        onnxruntime.InferenceSession(draft, options, providers=["CPUExecutionProvider"])
        model = onnx.load(options.optimized_model_filepath)
    del model.graph.value_info[:]
    if not is_step:
        drop_zero_points(model.graph)
        approximate_gelu(model.graph)
        halve_floats(model.graph)
        shorten_names(model.graph)
    save(model, path)


def save(model: onnx.ModelProto, path: Path) -> None:
    """Writes NAME.onnx, and its weights as NAME.bin."""
    weights = path.with_suffix(".bin")
    weights.unlink(missing_ok=True)  # onnx would append to it
    onnx.save_model(model, path, save_as_external_data=True, location=weights.name)
    weights.chmod(path.stat().st_mode)  # onnx makes it readable by its owner alone


def main(run: Run, name: str) -> None:
    settings, path = run.read("settings"), run.in_model(f"{name}.onnx")
    side, size = settings["side"], settings["size"]
    weights = torch.load(run.checkpoint(name), map_location="cpu")["model"]
    if name == "encoder":
        encoder = Encoder(settings["student"], side, size)
        encoder.load_state_dict(weights)
        encoder.streamline()
        export(encoder, {"pixels": torch.zeros(1, side, side, 3, dtype=torch.uint8)}, ["vector"], path)
    else:
        generator = Generator(len(weights["bias"]), torch.zeros(size))
        generator.load_state_dict(weights)
        tokens, state = torch.zeros(2, dtype=torch.int32), torch.zeros(2, 2 * STATE_SIZE)
        inputs = {"picture": torch.zeros(1, size), "tokens": tokens, "state": state}
        export(Step(generator), inputs, ["words", "next"], path)


def quietly() -> None:
    """The exporter and the quantizer give advice about graphs unlike these."""
    warnings.simplefilter("ignore")
    logging.disable(logging.WARNING)


if __name__ == "__main__":
    quietly()
    for name in sys.argv[2:]:
        main(Run(Path(sys.argv[1])), name)
