"""Linear layers in 8-bit integers, on an x86 processor with VNNI instructions.

Each row of weights has a scale of its own, and so has each token's input. So no token is rounded
by the size of another in its batch. A few features of an input are far larger than the rest, and
would leave those no precision. Inputs and weights are therefore both rotated first, which spreads
such a feature over its neighbours and leaves their products as they were (Ashkboos et al., 2024).
"""

import math
from typing import Any, NamedTuple

import torch

from biaslab.errors import InputError
from biaslab.models.local import devices
from biaslab.models.local.checkpoint import open_checkpoint
from biaslab.models.local.linear import is_x86
from biaslab.models.local.packing import Forward, pack, projections

_LARGEST = 127
_ZERO = 128
"""The byte that stands for 0 in an input. oneDNN is fast only if inputs have no sign."""
_MOST_FEATURES_ROTATED_TOGETHER = 64
_LEAST_SHARE_OF_WEIGHTS = 0.95
"""A model with a smaller share of its layers' weights in known projections is refused."""


def check_possible(source: str, device: str | None) -> None:
    """Raise unless this machine can run this checkpoint in 8 bits. It loads no weights."""
    if devices.kind_of(device or devices.best_device()) != "cpu":
        raise InputError(
            "int8 runs only on a CPU. Add --device cpu, or leave out int8 to use the GPU."
        )
    if not (is_x86() and _sums_are_exact()):
        raise InputError(
            "int8 needs an x86 processor with VNNI instructions, and a build of torch with oneDNN. "
            "Leave out int8, or serve an 8-bit model with llama.cpp and name it as openai:NAME@URL."
        )
    checkpoint = open_checkpoint(source)
    if checkpoint.adapter:
        raise InputError(
            f"{source} is a LoRA adapter, which cannot run in int8. Merge it into its base model, "
            "or leave out int8."
        )
    if getattr(checkpoint.config, "quantization_config", None) is not None:
        raise InputError(f"{source} is quantised already. Leave out int8.")


def round_to_8_bits(source: str, model: Any, *, has_pool: bool) -> None:
    """Change the projections of a float32 model. Its embeddings and attention stay in float32."""
    if not has_pool:
        raise InputError(
            f"{source} cannot run in int8. It runs in padded batches, where rounding would make "
            "each reply depend on the others. Leave out int8."
        )
    layers = projections(model)
    head = model.get_output_embeddings()
    in_projections = sum(layer.weight.numel() for layer in layers if layer is not head)
    in_all_layers = model.get_decoder().num_parameters(exclude_embeddings=True)
    if in_projections < _LEAST_SHARE_OF_WEIGHTS * in_all_layers:
        raise InputError(
            f"{source} cannot run in int8, since a model of the type {model.config.model_type} "
            "has weights in kinds of layer that biaslab cannot round. Leave out int8."
        )
    inputs = _Inputs()
    pack(layers, lambda layer: _in_8_bits(layer, inputs))


class _Rounded(NamedTuple):
    integers: torch.Tensor
    scales: torch.Tensor
    """For each row, what one unit of its integers is worth."""


class _Inputs:
    """Rounds inputs. Queries, keys and values have the same one, which is rounded only once."""

    def __init__(self) -> None:
        self._last: tuple[torch.Tensor, _Rounded] | None = None

    def rounded(self, rows: torch.Tensor) -> _Rounded:
        if self._last is None or self._last[0] is not rows:
            units, scales = _in_units(rows)
            # The cast drops the fraction, so adding a half rounds to the nearest. By way of int32
            # it is several times faster.
            integers = units.add_(_ZERO + 0.5).to(torch.int32).to(torch.uint8)
            self._last = (rows, _Rounded(integers, scales))
        return self._last[1]


def _in_8_bits(layer: torch.nn.Linear, inputs: _Inputs) -> Forward:
    units, weight_scales = _in_units(layer.weight)
    matrix = _Matrix.of(units.round_().to(torch.int8), weight_scales.flatten())
    bias = layer.bias

    def forward(rows: torch.Tensor) -> torch.Tensor:
        integers, scales = inputs.rounded(rows)
        output = matrix.times(integers).mul_(scales)
        if bias is not None:
            output += bias
        return output

    return forward


def _in_units(rows: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    """The rows, rotated and then scaled to reach 127 at most, and each row's scale."""
    block = math.gcd(rows.shape[-1], _MOST_FEATURES_ROTATED_TOGETHER)
    rotated = _rotated(rows.reshape(-1, block)).view(rows.shape)
    largest = rotated.abs().amax(-1, keepdim=True)
    scales = largest.div_(_LARGEST).clamp_(min=torch.finfo(torch.float32).tiny)
    return rotated.div_(scales), scales


def _rotated(blocks: torch.Tensor) -> torch.Tensor:
    rotation = _ROTATIONS[blocks.shape[-1]]
    output: torch.Tensor = torch.ops.mkldnn._linear_pointwise(
        blocks, rotation, None, "none", [], ""
    )
    return output


def _hadamard_rotations() -> dict[int, torch.Tensor]:
    """For each power of two, an orthogonal matrix whose entries differ only in their signs."""
    signs = torch.ones(1, 1, dtype=torch.float32)
    rotations = {}
    while len(signs) <= _MOST_FEATURES_ROTATED_TOGETHER:
        rotations[len(signs)] = signs / math.sqrt(len(signs))
        signs = torch.kron(signs.new_tensor([[1, 1], [1, -1]]), signs)
    return rotations


_ROTATIONS = _hadamard_rotations()


class _Matrix(NamedTuple):
    """8-bit weights in oneDNN's own layout."""

    packed: torch.Tensor
    scales: torch.Tensor
    zeros: torch.Tensor

    @classmethod
    def of(cls, integers: torch.Tensor, scales: torch.Tensor) -> "_Matrix":
        packed = torch.ops.onednn.qlinear_prepack(integers, None)
        return cls(packed, scales, zeros=torch.zeros(len(scales), dtype=torch.int64))

    def times(self, integers: torch.Tensor) -> torch.Tensor:
        """In float32, and in units of each input row's scale."""
        output: torch.Tensor = torch.ops.onednn.qlinear_pointwise.default(
            integers,
            1.0,  # the input's scale
            _ZERO,
            self.packed,
            self.scales,
            self.zeros,
            None,  # no bias
            1.0,  # the output's scale
            0,  # the output's zero
            torch.float32,
            "none",  # these three say that no activation function follows
            [],
            "",
        )
        return output


def _sums_are_exact() -> bool:
    """Without VNNI, pairs of products are added in 16 bits, and large ones are silently cut off."""
    size = 64
    weights = torch.full((size, size), _LARGEST, dtype=torch.int8)
    inputs = torch.full((4, size), _ZERO + _LARGEST, dtype=torch.uint8)
    try:
        sums = _Matrix.of(weights, torch.ones(size, dtype=torch.float32)).times(inputs)
    except (AttributeError, RuntimeError):
        return False
    return bool((sums == size * _LARGEST**2).all())
