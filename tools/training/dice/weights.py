"""Between a network in training and the ONNX file that the reader loads."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn


def export(
    network: nn.Module, path: Path, side_px: int | None, outputs: list[str], trial_px: int = 128
) -> None:
    """With no `side_px`, the network takes pictures of any size, and is traced at `trial_px`."""
    torch.onnx.export(
        network,
        (torch.zeros(1, 3, side_px or trial_px, side_px or trial_px),),
        path,
        input_names=["pixels"],
        output_names=outputs,
        # OpenCV 4 cannot load a fully connected layer behind an input of unknown size.
        dynamic_axes=None if side_px else {"pixels": {2: "rows", 3: "columns"}},
        opset_version=13,
        dynamo=False,
    )


def reopen(network: nn.Module, path: Path, run_a_batch: Callable[[], object]) -> None:
    """Loads exported weights for more training.

    Exporting folds each batch norm into its convolution. Here each is set, from one batch, to
    change nothing but add that convolution's bias.
    """
    graph = onnx.load(path).graph
    stored = {
        each.name: torch.tensor(onnx.numpy_helper.to_array(each)) for each in graph.initializer
    }
    hooks = []
    for node in (node for node in graph.node if node.op_type in ("Conv", "Gemm")):
        name = node.name.split("/")[-2]
        layer, (weight, bias) = network.get_submodule(name), (stored[n] for n in node.input[1:])
        layer.weight.data[: len(weight)] = weight  # the network may have gained answers
        if layer.bias is None:
            norm = network.get_submodule(name.removesuffix("0") + "1")
            hooks.append(norm.register_forward_pre_hook(partial(_only_add, bias)))
        else:
            layer.bias.data[: len(bias)] = bias
    with torch.no_grad():
        run_a_batch()
    for hook in hooks:
        hook.remove()


def blend(path: Path, earlier: bytes, kept: float) -> None:
    """Moves exported weights this share of the way back to those that they were trained from.

    A short course forgets a little of what came before, and the midpoint keeps most of both.
    """
    model = onnx.load(path)
    for now, then in zip(_layers(model), _layers(onnx.load_from_string(earlier)), strict=True):
        new, old = (onnx.numpy_helper.to_array(each) for each in (now, then))
        now.CopyFrom(onnx.numpy_helper.from_array(kept * old + (1 - kept) * new, now.name))
    onnx.save(model, path)


def halve(path: Path) -> None:
    """Stores the weights as float16. They are cast back on loading, so the sums are as before."""
    model = onnx.load(path)
    for stored in _layers(model):
        name, half = stored.name, onnx.numpy_helper.to_array(stored).astype("float16")
        stored.CopyFrom(onnx.numpy_helper.from_array(half, f"{name}.half"))
        cast = onnx.helper.make_node("Cast", [stored.name], [name], to=onnx.TensorProto.FLOAT)
        model.graph.node.insert(0, cast)
    onnx.save(model, path)


def _layers(model: onnx.ModelProto) -> list[onnx.TensorProto]:
    stored = {each.name: each for each in model.graph.initializer}
    nodes = (node for node in model.graph.node if node.op_type in ("Conv", "Gemm"))
    return [stored[name] for node in nodes for name in node.input[1:]]


def _only_add(bias: Tensor, norm: nn.BatchNorm2d, inputs: tuple[Tensor]) -> None:
    variance, mean = torch.var_mean(inputs[0], (0, 2, 3), correction=0)
    norm.weight.copy_((variance + norm.eps).sqrt())
    norm.bias.copy_(mean + bias)
