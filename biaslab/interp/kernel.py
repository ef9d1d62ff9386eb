"""A forward pass that keeps only the wanted rows of attention, and can block a span.

It stands in for the model's attention function. The output still comes from the fused kernel, and
no tensor has both a whole query and a whole key axis, so memory grows linearly.
"""

from collections.abc import Callable, Iterator, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import torch
import transformers
from numpy.typing import NDArray
from transformers.masking_utils import AttentionMaskInterface, causal_mask_function

from biaslab.errors import InputError, StoppedError

_NAME = "biaslab-rows"
_ROWS_AT_ONCE = 256
_UNSUPPORTED = ("softcap", "s_aux", "position_bias")


@dataclass(frozen=True)
class Probe:
    ids: Sequence[int]
    row: int | None = None
    """The position whose attention is kept in every layer and head. In the last layer, the mean
    over heads is kept for each later position too."""
    blocked: Sequence[int] = ()
    """Positions that no other position may attend to."""
    layers: range | None = None
    """Where they are blocked. By default everywhere."""
    scored: Sequence[tuple[int, int]] = ()
    """Positions, each with a token whose log-probability of coming next is wanted."""


@dataclass(frozen=True)
class Reading:
    heads: NDArray[np.float32]
    """Layers × heads × the tokens up to `row`."""
    following: NDArray[np.float32]
    """The positions from `row` on × the tokens up to `row`."""
    logprobs: NDArray[np.float32]


@dataclass(frozen=True)
class _Mask:
    """The model's own rule for who may attend to whom, which is applied to a few rows at a time."""

    rule: Callable[..., Any]

    def rows(self, queries: torch.Tensor, width: int) -> torch.Tensor:
        zero, keys = queries.new_zeros(1, 1), torch.arange(width, device=queries.device)
        allowed: torch.Tensor = self.rule(zero, zero, queries[:, None], keys[None])
        return allowed.expand(len(queries), width)


@dataclass
class _Pass:
    probes: Sequence[Probe]
    last_layer: int
    heads: dict[int, list[torch.Tensor]] = field(default_factory=dict)
    following: dict[int, torch.Tensor] = field(default_factory=dict)
    layers: int = 0


_current: ContextVar[_Pass] = ContextVar("biaslab_attention")


def read(model: Any, probes: Sequence[Probe], batch_tokens: int = 4096) -> list[Reading]:
    """In batches of like length, which are halved when memory runs out."""
    order = sorted(range(len(probes)), key=lambda at: len(probes[at].ids))
    waiting, found = list(_batches(order, probes, batch_tokens)), dict[int, Reading]()
    default = model.config._attn_implementation
    model.set_attn_implementation(_NAME)
    try:
        while waiting:
            batch = waiting.pop()
            try:
                found |= dict(
                    zip(batch, _forward(model, [probes[at] for at in batch]), strict=True)
                )
            except torch.OutOfMemoryError:
                if len(batch) == 1:
                    raise StoppedError(
                        "One prompt does not fit in memory beside this model."
                    ) from None
                waiting += [batch[: len(batch) // 2], batch[len(batch) // 2 :]]
    finally:
        model.set_attn_implementation(default)
    return [found[at] for at in range(len(probes))]


def depth(model: Any) -> int:
    return int(model.config.get_text_config().num_hidden_layers)


def _batches(order: list[int], probes: Sequence[Probe], most: int) -> Iterator[list[int]]:
    batch: list[int] = []
    for at in order:
        if batch and (len(batch) + 1) * len(probes[at].ids) > most:
            yield batch
            batch = []
        batch.append(at)
    yield from filter(None, [batch])


@torch.inference_mode()
def _forward(model: Any, probes: list[Probe]) -> list[Reading]:
    # Padding goes on the right, where a causal model never looks, so it needs no mask.
    width, state = max(len(probe.ids) for probe in probes), _Pass(probes, depth(model) - 1)
    ids = torch.tensor([[*p.ids, *[0] * (width - len(p.ids))] for p in probes], device=model.device)
    places = sorted({place for probe in probes for place, _ in probe.scored}) or [0]
    token = _current.set(state)
    try:
        output = model(
            ids,
            attention_mask=torch.ones_like(ids),
            use_cache=False,
            logits_to_keep=torch.tensor(places),
        )
    finally:
        _current.reset(token)
    if state.layers != state.last_layer + 1:
        raise InputError("This model has layers that are not plain attention. Use another model.")
    readings = []
    for at, probe in enumerate(probes):
        logprobs = output.logits[at].float().log_softmax(-1)
        wanted = logprobs[[places.index(p) for p, _ in probe.scored], [t for _, t in probe.scored]]
        if wanted.isnan().any():
            raise StoppedError(f"The model overflows in {model.dtype}. Use float32.")
        heads = torch.stack(state.heads[at]) if at in state.heads else torch.zeros(0, 0, 0)
        following = state.following.get(at, torch.zeros(0, 0))
        readings.append(Reading(heads.numpy(), following.numpy(), wanted.cpu().numpy()))
    return readings


def _attend(
    module: Any,
    query: torch.Tensor,
    key: torch.Tensor,
    value: torch.Tensor,
    attention_mask: _Mask,
    scaling: float | None = None,
    **more: Any,
) -> tuple[torch.Tensor, None]:
    for name in (name for name in _UNSUPPORTED if more.get(name) is not None):
        raise InputError(f"This model's attention has a `{name}`, which is not handled.")
    state, layer, length = _current.get(), module.layer_idx, query.shape[2]
    state.layers += 1
    scaling = query.shape[-1] ** -0.5 if scaling is None else scaling
    blocked = torch.zeros(len(query), length, dtype=torch.bool)
    for at, probe in enumerate(state.probes):
        if probe.layers is None or layer in probe.layers:
            blocked[at, list(probe.blocked)] = True
    plain = attention_mask.rule is causal_mask_function and not blocked.any()
    blocked = blocked.to(query.device)

    def allowed(batch: slice, start: int, end: int) -> torch.Tensor:
        rows = torch.arange(start, end, device=query.device)
        # The span still reads itself, so that no row is left with nothing.
        hidden = blocked[batch, None, :end] & ~blocked[batch, start:end, None]
        return (attention_mask.rows(rows, end) & ~hidden)[:, None]

    def weights(at: int, start: int, end: int) -> torch.Tensor:
        grouped = query[at, :, start:end].float().unflatten(0, (key.shape[1], -1))
        scores: torch.Tensor = (grouped @ key[at, :, None, :end].float().mT).flatten(0, 1) * scaling
        return scores.masked_fill(~allowed(slice(at, at + 1), start, end)[0], -torch.inf).softmax(
            -1
        )

    for at, probe in enumerate(state.probes):
        if (row := probe.row) is not None:
            state.heads.setdefault(at, []).append(weights(at, row, row + 1)[:, 0].cpu())
            if layer == state.last_layer:
                parts = (
                    weights(at, *ends).mean(0)[:, : row + 1] for ends in _steps(row, len(probe.ids))
                )
                state.following[at] = torch.cat([part.cpu() for part in parts])

    fused = torch.nn.functional.scaled_dot_product_attention
    keys, values = (t.repeat_interleave(query.shape[1] // t.shape[1], 1) for t in (key, value))
    if plain:
        return fused(query, keys, values, is_causal=True, scale=scaling).transpose(
            1, 2
        ).contiguous(), None
    pieces = [
        fused(
            query[:, :, a:b],
            keys[:, :, :b],
            values[:, :, :b],
            allowed(slice(None), a, b),
            scale=scaling,
        )
        for a, b in _steps(0, length)
    ]
    return torch.cat(pieces, 2).transpose(1, 2).contiguous(), None


def _steps(start: int, end: int) -> Iterator[tuple[int, int]]:
    return ((at, min(at + _ROWS_AT_ONCE, end)) for at in range(start, end, _ROWS_AT_ONCE))


def _mask(*_: Any, mask_function: Callable[..., Any] = causal_mask_function, **__: Any) -> _Mask:
    return _Mask(mask_function)


transformers.AttentionInterface.register(_NAME, _attend)
AttentionMaskInterface.register(_NAME, _mask)
