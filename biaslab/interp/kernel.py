"""A forward pass that keeps only the wanted rows of attention, and can block a span.

`_attend` stands in for the model's attention function. The output still comes from torch's fused
kernel, and no tensor has both a whole query axis and a whole key axis, so memory grows linearly
with the length of the prompt.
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
from biaslab.models.local.out_of_memory import is_out_of_memory
from biaslab.models.local.rope_config import longest_short_sequence

_IMPLEMENTATION = "biaslab-rows"
"""The name under which transformers knows `_attend` and `_keep_mask_rule`."""
_ROWS_AT_ONCE = 256
"""The most query positions for which a mask or the weights are written out at one time."""
_PADDING_ID = 0
_UNSUPPORTED_SETTINGS = ("softcap", "s_aux", "position_bias")
"""Soft-capping, learned sinks and an added bias change the weights in ways that `_Layer` lacks."""


@dataclass(frozen=True)
class Probe:
    """A sequence of tokens to put through the model, and what to read from it."""

    ids: Sequence[int]
    row: int | None = None
    """The position whose attention is kept in every layer and head. In the last layer, the mean
    over heads is kept for each later position too."""
    blocked: Sequence[int] = ()
    """Positions that may be attended to only from among themselves."""
    layers: range | None = None
    """The layers in which those positions are blocked. By default they are blocked in all."""
    scored: Sequence[tuple[int, int]] = ()
    """Pairs of a position and a token whose log-probability of coming next is wanted."""


@dataclass(frozen=True)
class Reading:
    """What one probe found."""

    heads: NDArray[np.float32]
    """The attention of the position `row`, as layers × heads × the tokens up to `row`."""
    following: NDArray[np.float32]
    """The last layer's mean over heads, as the positions from `row` on × the tokens up to `row`."""
    logprobs: NDArray[np.float32]
    """One for each pair in `scored`."""


@dataclass(frozen=True)
class _Mask:
    """The model's own rule for who may attend to whom, which is applied to a few rows at a time."""

    rule: Callable[..., Any]
    """Takes the indices of the batch, head, query and key, and says whether they may attend."""

    def rows(self, queries: torch.Tensor, width: int) -> torch.Tensor:
        """Whether each of these query positions may attend to each of the first `width` keys."""
        zero = queries.new_zeros(1, 1)  # The first sequence and head stand for all.
        keys = torch.arange(width, device=queries.device)
        allowed: torch.Tensor = self.rule(zero, zero, queries[:, None], keys[None])
        return allowed.expand(len(queries), width)


@dataclass
class _Recording:
    """What `_attend` keeps during one forward pass. The dicts are by the index of the probe."""

    probes: Sequence[Probe]
    last_layer: int
    heads: dict[int, list[torch.Tensor]] = field(default_factory=dict)
    following: dict[int, torch.Tensor] = field(default_factory=dict)
    layers_run: int = 0


# The model calls `_attend`, so we cannot hand it the recording as an argument.
_current_recording: ContextVar[_Recording] = ContextVar("biaslab_attention")


def read(model: Any, probes: Sequence[Probe], batch_tokens: int = 4096) -> list[Reading]:
    """Run the probes in batches of similar length. A batch that runs out of memory is halved."""
    waiting = list(_batches(probes, batch_tokens, longest_short_sequence(model)))
    readings: dict[int, Reading] = {}
    usual_implementation = model.config._attn_implementation
    model.set_attn_implementation(_IMPLEMENTATION)
    try:
        while waiting:
            batch = waiting.pop()
            try:
                batch_readings = _read_batch(model, [probes[index] for index in batch])
            except (RuntimeError, MemoryError) as error:
                if not is_out_of_memory(error):
                    raise
                if len(batch) == 1:
                    message = "One prompt does not fit in memory beside this model."
                    raise StoppedError(message) from None
                half = len(batch) // 2
                waiting += [batch[:half], batch[half:]]
            else:
                readings.update(zip(batch, batch_readings, strict=True))
    finally:
        model.set_attn_implementation(usual_implementation)
    return [readings[index] for index in range(len(probes))]


def layer_count(model: Any) -> int:
    return int(model.config.get_text_config().num_hidden_layers)


def _batches(
    probes: Sequence[Probe], batch_tokens: int, longest_short: int | None
) -> Iterator[list[int]]:
    """The probes' indices, shortest probe first, in batches that fit once they are padded.

    With LongRoPE, padding a probe beyond `longest_short` would change how its positions are read.
    """
    lengths = [len(probe.ids) for probe in probes]
    batch: list[int] = []
    for index in sorted(range(len(probes)), key=lambda index: lengths[index]):
        padded_size = (len(batch) + 1) * lengths[index]
        mixes_encodings = False
        if batch and longest_short:
            mixes_encodings = lengths[batch[0]] <= longest_short < lengths[index]
        if batch and (padded_size > batch_tokens or mixes_encodings):
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch


@torch.inference_mode()
def _read_batch(model: Any, probes: list[Probe]) -> list[Reading]:
    recording = _Recording(probes, last_layer=layer_count(model) - 1)
    ids = torch.tensor(_padded_ids(probes), device=model.device)
    logit_positions = _logit_positions(probes)
    reset_token = _current_recording.set(recording)
    try:
        output = model(
            ids,
            attention_mask=torch.ones_like(ids),
            use_cache=False,
            logits_to_keep=torch.tensor(logit_positions),
        )
    finally:
        _current_recording.reset(reset_token)
    if recording.layers_run != recording.last_layer + 1:
        raise InputError("This model has layers that are not plain attention. Use another model.")

    readings = []
    for index, probe in enumerate(probes):
        rows = [logit_positions.index(position) for position, _ in probe.scored]
        tokens = [token for _, token in probe.scored]
        logprobs = output.logits[index].float().log_softmax(-1)[rows, tokens]
        if logprobs.isnan().any():
            raise StoppedError(f"The model overflows in {model.dtype}. Add --dtype float32.")
        # A probe with no `row` keeps no attention, and gets empty arrays.
        if index in recording.heads:
            heads = torch.stack(recording.heads[index])
        else:
            heads = torch.zeros(0, 0, 0)
        following = recording.following.get(index, torch.zeros(0, 0))
        readings.append(Reading(heads.numpy(), following.numpy(), logprobs.cpu().numpy()))
    return readings


def _padded_ids(probes: list[Probe]) -> list[list[int]]:
    """Padding goes on the right, where a causal model never looks, so it needs no mask."""
    width = max(len(probe.ids) for probe in probes)
    return [list(probe.ids) + [_PADDING_ID] * (width - len(probe.ids)) for probe in probes]


def _logit_positions(probes: list[Probe]) -> list[int]:
    """The positions at which any probe scores a token, or else just the first position."""
    positions = {position for probe in probes for position, _ in probe.scored}
    return sorted(positions) if positions else [0]


@dataclass(frozen=True)
class _Layer:
    """One layer's attention. Query, key and value are batch × heads × positions × features."""

    query: torch.Tensor
    key: torch.Tensor
    value: torch.Tensor
    scaling: float
    mask: _Mask
    blocked: torch.Tensor
    """Whether a position is blocked in this layer, as batch × positions."""

    def allowed(self, sequences: slice, start: int, end: int) -> torch.Tensor:
        """Who may attend to whom: sequences × 1 × queries from start to end × keys up to end."""
        queries = torch.arange(start, end, device=self.query.device)
        key_is_blocked = self.blocked[sequences, None, :end]
        query_is_blocked = self.blocked[sequences, start:end, None]
        # A blocked span still attends to itself, so that no row is left with nothing.
        hidden = key_is_blocked & ~query_is_blocked
        return (self.mask.rows(queries, end) & ~hidden)[:, None]

    def weights(self, index: int, start: int, end: int) -> torch.Tensor:
        """softmax(QKᵀ × scaling) in one sequence: heads × queries from start to end × keys."""
        # Several query heads may share a key head, so they are grouped by key head.
        key_heads = self.key.shape[1]
        queries = self.query[index, :, start:end].float().unflatten(0, (key_heads, -1))
        keys = self.key[index, :, None, :end].float()
        scores: torch.Tensor = (queries @ keys.mT).flatten(0, 1) * self.scaling
        allowed = self.allowed(slice(index, index + 1), start, end)[0]
        return scores.masked_fill(~allowed, -torch.inf).softmax(-1)

    def output(self, *, only_causal: bool) -> torch.Tensor:
        """The layer's result, as batch × positions × heads × features.

        The fused kernel applies a causal mask by itself. Any other mask has to be written out,
        which is done for a few rows at a time.
        """
        fused_attention = torch.nn.functional.scaled_dot_product_attention
        keys = self._for_each_query_head(self.key)
        values = self._for_each_query_head(self.value)
        if only_causal:
            output = fused_attention(self.query, keys, values, is_causal=True, scale=self.scaling)
            return output.transpose(1, 2).contiguous()
        pieces = [
            fused_attention(
                self.query[:, :, start:end],
                keys[:, :, :end],
                values[:, :, :end],
                attn_mask=self.allowed(slice(None), start, end),
                scale=self.scaling,
            )
            for start, end in _row_chunks(0, self.query.shape[2])
        ]
        return torch.cat(pieces, dim=2).transpose(1, 2).contiguous()

    def _for_each_query_head(self, shared: torch.Tensor) -> torch.Tensor:
        return shared.repeat_interleave(self.query.shape[1] // shared.shape[1], dim=1)


def _attend(
    module: Any,
    query: torch.Tensor,
    key: torch.Tensor,
    value: torch.Tensor,
    attention_mask: _Mask,
    scaling: float | None = None,
    **settings: Any,
) -> tuple[torch.Tensor, None]:
    """What transformers calls in each layer. The None stands for the full matrix of weights."""
    for name in _UNSUPPORTED_SETTINGS:
        if settings.get(name) is not None:
            raise InputError(f"This model's attention has a `{name}`, which is not handled.")
    recording = _current_recording.get()
    recording.layers_run += 1
    if scaling is None:
        scaling = query.shape[-1] ** -0.5

    # `blocked` is built on the CPU, so that `blocked.any()` need not wait for a GPU.
    blocked = torch.zeros(len(query), query.shape[2], dtype=torch.bool)
    for index, probe in enumerate(recording.probes):
        if probe.layers is None or module.layer_idx in probe.layers:
            blocked[index, list(probe.blocked)] = True
    only_causal = attention_mask.rule is causal_mask_function and not blocked.any()

    layer = _Layer(query, key, value, scaling, attention_mask, blocked.to(query.device))
    _record(recording, layer, is_last=module.layer_idx == recording.last_layer)
    return layer.output(only_causal=only_causal), None


def _record(recording: _Recording, layer: _Layer, *, is_last: bool) -> None:
    """Keep the rows that the probes ask for. They move to the CPU to spare the device's memory."""
    for index, probe in enumerate(recording.probes):
        row = probe.row
        if row is None:
            continue
        heads = layer.weights(index, row, row + 1)[:, 0].cpu()
        recording.heads.setdefault(index, []).append(heads)
        if is_last:
            chunks = []
            for start, end in _row_chunks(row, len(probe.ids)):
                mean_over_heads = layer.weights(index, start, end).mean(0)
                chunks.append(mean_over_heads[:, : row + 1].cpu())
            recording.following[index] = torch.cat(chunks)


def _row_chunks(start: int, end: int) -> Iterator[tuple[int, int]]:
    for first in range(start, end, _ROWS_AT_ONCE):
        yield first, min(first + _ROWS_AT_ONCE, end)


def _keep_mask_rule(
    *_: Any, mask_function: Callable[..., Any] = causal_mask_function, **__: Any
) -> _Mask:
    """transformers calls this to build the whole mask, and passes the result on to `_attend`."""
    return _Mask(mask_function)


transformers.AttentionInterface.register(_IMPLEMENTATION, _attend)
AttentionMaskInterface.register(_IMPLEMENTATION, _keep_mask_rule)
