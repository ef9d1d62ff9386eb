"""Holding a model's large matrices in a form that a CPU multiplies faster.

A step of decoding reads every weight from memory, so with few rows its time goes by their bytes.
"""

import math
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import torch

from biaslab.models.local.linear import is_x86

Forward = Callable[[torch.Tensor], torch.Tensor]

_PROJECTIONS = (
    *("q_proj", "k_proj", "v_proj", "qkv_proj", "o_proj"),
    *("gate_proj", "up_proj", "gate_up_proj", "down_proj", "lm_head"),
)
"""Models only ever call the layers with these names. Of some others they read the weights."""
_LARGEST_EXPONENT_IN_FLOAT16 = 15
_NEGLIGIBLE_ERROR = 2**-24
"""The smallest float16. Only a weight under a few billionths of the largest is rounded at all."""


def projections(model: Any) -> list[torch.nn.Linear]:
    """The float32 layers on the CPU whose weights may be given up for another form."""
    layers = []
    for name, layer in model.named_modules():
        if type(layer) is not torch.nn.Linear or name.rpartition(".")[2] not in _PROJECTIONS:
            continue
        if layer.weight.device.type == "cpu" and layer.weight.dtype == torch.float32:
            layers.append(layer)
    return layers


def pack(
    layers: list[torch.nn.Linear], packed: Callable[[torch.nn.Linear], Forward | None]
) -> None:
    """Have each layer compute as `packed` says, and free its weights. None leaves it as it is."""

    @torch.no_grad()
    def pack_one(layer: torch.nn.Linear) -> None:
        forward = packed(layer)
        if forward is None:
            return
        layer.forward = forward  # type: ignore[method-assign, assignment]
        # This takes no memory. A model that read it after all would stop, and not answer wrongly.
        placeholder = torch.tensor(math.nan, dtype=torch.float32).expand(layer.weight.shape)
        layer.weight = torch.nn.Parameter(placeholder, requires_grad=False)

    with ThreadPoolExecutor(torch.get_num_threads()) as threads:
        list(threads.map(pack_one, layers))


def pack_without_loss(model: Any) -> None:
    """Keep in 16 bits the weights that have no more. Inputs, products and sums stay in float32.

    Most checkpoints are published in 16 bits, so that the other half of a float32 weight is zeros.
    """
    if is_x86() and _fbgemm_works():
        pack(projections(model), _in_16_bits)


def _in_16_bits(layer: torch.nn.Linear) -> Forward | None:
    least, greatest = layer.weight.aminmax()
    largest = max(-least.item(), greatest.item())
    # float16 has a narrower range than bfloat16. A power of two moves the weights into it exactly.
    _, exponent = math.frexp(largest)
    scale = 2.0 ** (_LARGEST_EXPONENT_IN_FLOAT16 - exponent)
    scaled = layer.weight * scale
    error = scaled.half().float().sub_(scaled).abs_().max().item()
    if not error <= _NEGLIGIBLE_ERROR:  # it is NaN if a weight is not finite
        return None
    bias = None if layer.bias is None else layer.bias * scale
    matrix = torch.ops.quantized.linear_prepack_fp16(scaled, bias)
    return partial(_linear, matrix=matrix, unscale=torch.tensor(1 / scale, dtype=torch.float32))


def _linear(rows: torch.Tensor, matrix: Any, unscale: torch.Tensor) -> torch.Tensor:
    output: torch.Tensor = torch.ops.quantized.linear_dynamic_fp16(rows, matrix)
    return output.mul_(unscale)


@torch.no_grad()
def _fbgemm_works() -> bool:
    """torch means to drop its quantised operators, so these are tried before they are trusted."""
    layer = torch.nn.utils.skip_init(torch.nn.Linear, 3, 4, dtype=torch.float32)
    layer.weight.copy_(torch.arange(12).view(4, 3))
    layer.bias.fill_(1)
    rows = torch.arange(6, dtype=torch.float32).view(1, 2, 3) + 4096  # too exact for 16 bits
    try:
        forward = _in_16_bits(layer)
        return forward is not None and torch.equal(forward(rows), layer(rows))
    except (AttributeError, RuntimeError):
        return False
