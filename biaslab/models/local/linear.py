"""Linear layers through oneDNN, on an x86 processor.

Decoding multiplies a few rows by each weight matrix, and that is four fifths of its time. torch
sends float32 to MKL, which took up to twice as long for 2 to 16 rows, and was never faster.
"""

from functools import partial
from typing import Any

import torch


def use_onednn(model: Any) -> None:
    """Reroute the linear layers of a float32 model on a CPU. No weight is changed."""
    layers = [layer for layer in model.modules() if type(layer) is torch.nn.Linear]
    if not (_onednn_works() and all(_is_float32_on_cpu(layer) for layer in layers)):
        return
    for layer in layers:
        # The function holds the tensors and not the layer, since a reference cycle would keep
        # the weights in memory after `close`.
        layer.forward = partial(_linear, weight=layer.weight, bias=layer.bias)  # type: ignore[method-assign]


def is_x86() -> bool:
    """Whether the processor is one of Intel's or AMD's, with AVX2 at least."""
    return torch.backends.cpu.get_cpu_capability().startswith("AVX")


def _is_float32_on_cpu(layer: torch.nn.Linear) -> bool:
    return layer.weight.device.type == "cpu" and layer.weight.dtype == torch.float32


def _onednn_works() -> bool:
    """The operator is not public, so it is tried before it is trusted."""
    if not is_x86():
        return False
    rows = torch.arange(6.0).view(1, 2, 3)
    weight = torch.arange(12.0).view(4, 3)
    bias = torch.ones(4)
    try:
        return torch.equal(_linear(rows, weight, bias), rows @ weight.T + bias)
    except (AttributeError, RuntimeError):
        return False


def _linear(rows: torch.Tensor, weight: torch.Tensor, bias: torch.Tensor | None) -> torch.Tensor:
    # The last three arguments say that no activation function follows.
    output: torch.Tensor = torch.ops.mkldnn._linear_pointwise(rows, weight, bias, "none", [], "")
    return output
