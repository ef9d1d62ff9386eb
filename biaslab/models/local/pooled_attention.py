"""Attention over a pool of keys and values, in which each token has one slot.

A forward pass is one flat run of tokens from many sequences. `_attend` stands in for the model's
attention function, so that each token reads the slots of its own sequence and no others.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import torch
import transformers
from numpy.typing import NDArray
from transformers.masking_utils import AttentionMaskInterface, causal_mask_function

from biaslab.models.local.sparse_attention import SparseReading

_IMPLEMENTATION = "biaslab-pool"
_UNSUPPORTED_OPTIONS = ("softcap", "s_aux", "position_bias")
"""Options that alter the scores, which `_attend` lacks. Such a model runs in padded batches."""


class _Allowance(NamedTuple):
    """How many attention scores a group may compute, although some of them are masked away."""

    in_any_case: int
    times_those_needed: float


_ON_A_CPU = _Allowance(2**11, 1.5)
_ON_A_GPU = _Allowance(2**22, 2)
"""Launching the kernels for another group costs more than the wasted scores."""

Slots = NDArray[np.int64]
"""Slot numbers. A token's path is the slots of its sequence, from the first to its own."""


class LayerBuffers(NamedTuple):
    """Each is slots × heads × features."""

    keys: torch.Tensor
    values: torch.Tensor


class KeyValueBuffers:
    """The keys and values in every slot. A layer's buffers are made at its first pass."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.layers: dict[int, LayerBuffers] = {}

    @property
    def bytes_per_slot(self) -> int:
        total = sum(layer.keys.nbytes + layer.values.nbytes for layer in self.layers.values())
        return total // self.size

    def write(
        self, layer: int, slots: torch.Tensor, key: torch.Tensor, value: torch.Tensor
    ) -> LayerBuffers:
        """Put in a layer's new keys and values, which are 1 × heads × tokens × features."""
        new_keys = key[0].transpose(0, 1)
        new_values = value[0].transpose(0, 1)
        if layer not in self.layers:
            self.layers[layer] = LayerBuffers(
                keys=new_keys.new_empty(self.size, *new_keys.shape[1:]),
                values=new_values.new_empty(self.size, *new_values.shape[1:]),
            )
        buffers = self.layers[layer]
        # The layers of one model may lie on different devices.
        buffers.keys[slots.to(new_keys.device)] = new_keys
        buffers.values[slots.to(new_values.device)] = new_values
        return buffers


@dataclass(frozen=True)
class _MaskRule:
    """Passed through the model in place of its attention mask."""

    allows: Callable[..., Any]
    """The model's own rule, such as a sliding window, on which position may read which."""

    def readable(self, paths: Sequence[Slots]) -> Sequence[Slots]:
        """For each token, those slots of its path that it may read."""
        if self.allows is causal_mask_function:  # that allows a token all of its path
            return paths
        # The rule is about positions in a sequence, and knows nothing of slots.
        lengths = [len(path) for path in paths]
        query_positions = torch.from_numpy(np.repeat(lengths, lengths) - 1)
        key_positions = torch.cat([torch.arange(length) for length in lengths])
        batch_index = torch.zeros_like(query_positions)
        head_index = torch.zeros_like(query_positions)
        allowed = self.allows(batch_index, head_index, query_positions, key_positions).numpy()
        allowed_by_path = np.split(allowed, np.cumsum(lengths)[:-1])
        return [path[kept] for path, kept in zip(paths, allowed_by_path, strict=True)]


class _Reading(NamedTuple):
    slots: torch.Tensor
    """Every slot that a token of the group reads."""
    mask: torch.Tensor
    """Queries × those slots: 0 where the query may read the slot, and -inf elsewhere."""


@dataclass
class _Group:
    """Neighbouring tokens of a pass, whose attention is computed in one call."""

    start: int
    paths: list[Slots] = field(default_factory=list)
    _readings: dict[object, _Reading] = field(default_factory=dict)

    def reading(self, rule: _MaskRule, query: torch.Tensor, queries_per_key: int) -> _Reading:
        """What the group reads. Layers of the same kind on the same device share the result.

        The mask is repeated for each query head of a key head, which `_attend` stacks as rows.
        """
        layer_kind = (rule.allows, query.device, queries_per_key)
        if layer_kind not in self._readings:
            slots, mask = self._slots_and_mask(rule)
            self._readings[layer_kind] = _Reading(
                slots=torch.tensor(slots, device=query.device),
                mask=torch.from_numpy(mask).to(query.device).to(query).repeat(queries_per_key, 1),
            )
        return self._readings[layer_kind]

    def _slots_and_mask(self, rule: _MaskRule) -> tuple[Slots, NDArray[np.float32]]:
        paths = rule.readable(self.paths)
        # `rows` and `columns` have an entry for each slot that each token reads.
        slots, columns = _distinct(np.concatenate(paths))
        lengths = [len(path) for path in paths]
        rows = np.repeat(np.arange(len(lengths)), lengths)
        mask = np.full((len(lengths), len(slots)), -np.inf, np.float32)
        mask[rows, columns] = 0
        return slots, mask


def _distinct(slots: Slots) -> tuple[Slots, Slots]:
    """The distinct slots in order, and each slot's place among them: `np.unique` with no sort."""
    is_present = np.bincount(slots) > 0
    places = is_present.cumsum() - 1
    return np.flatnonzero(is_present), places[slots]


def _groups(
    paths: Sequence[Slots], start: int, pool_size: int, allowance: _Allowance
) -> Iterator[_Group]:
    """Split the tokens of a pass from `start` on, given by their paths, into groups.

    A group computes a score for each of its tokens with each slot that any of them reads. It grows
    while those scores are few, or are not many more than its tokens would need apart.
    """
    group = _Group(start)
    is_read = np.zeros(pool_size, bool)
    slots_read = 0
    scores_needed = 0
    for index, path in enumerate(paths[start:], start):
        new_slots = len(path) - int(is_read[path].sum())
        scores_together = (len(group.paths) + 1) * (slots_read + new_slots)
        scores_apart = scores_needed + len(path)
        if scores_together > max(
            allowance.in_any_case, allowance.times_those_needed * scores_apart
        ):
            yield group
            group = _Group(start=index)
            is_read = np.zeros(pool_size, bool)
            slots_read = 0
            scores_needed = 0
            new_slots = len(path)
        group.paths.append(path)
        is_read[path] = True
        slots_read += new_slots
        scores_needed += len(path)
    if group.paths:
        yield group


@dataclass(frozen=True)
class _LoneTokens:
    """The first tokens of a pass, whose attention is computed for each by itself."""

    paths: Sequence[Slots]
    _readings: dict[object, SparseReading] = field(default_factory=dict)

    def reading(self, rule: _MaskRule, query_heads: int, keys: torch.Tensor) -> SparseReading:
        pool_size, key_heads, _ = keys.shape
        layer_kind = (rule.allows, query_heads, key_heads)
        if layer_kind not in self._readings:
            paths = rule.readable(self.paths)
            self._readings[layer_kind] = SparseReading(paths, pool_size, query_heads, key_heads)
        return self._readings[layer_kind]


def _count_lone_tokens(paths: Sequence[Slots]) -> int:
    """How many tokens come before the first prompt. Its tokens are faster in a group."""
    for index, (path, next_path) in enumerate(pairwise(paths)):
        is_continued = len(next_path) > 1 and next_path[-2] == path[-1]
        if is_continued:
            return index
    return len(paths)


@dataclass(frozen=True)
class _Pass:
    buffers: KeyValueBuffers
    slots: torch.Tensor
    """The slot of each token in the pass."""
    lone_tokens: _LoneTokens
    groups: list[_Group]
    """The tokens after the lone ones."""


_current_pass: ContextVar[_Pass] = ContextVar("biaslab_pool")


@contextmanager
def forward_pass(
    buffers: KeyValueBuffers, paths: Sequence[Slots], model: Any, *, all_alone: bool
) -> Iterator[None]:
    """Tell every layer's attention the path of each token that the model is about to get."""
    # Copying to a GPU waits for all its work, so the slots go there once and not in each layer.
    slots = torch.tensor([path[-1] for path in paths], device=model.device)
    is_on_cpu = model.device.type == "cpu"
    lone_count = 0
    if all_alone:
        lone_count = len(paths)
    elif is_on_cpu and model.dtype == torch.float32:  # torch has no sparse product in 16 bits
        lone_count = _count_lone_tokens(paths)
    allowance = _ON_A_CPU if is_on_cpu else _ON_A_GPU
    groups = list(_groups(paths, lone_count, buffers.size, allowance))
    previous = _current_pass.set(_Pass(buffers, slots, _LoneTokens(paths[:lone_count]), groups))
    try:
        yield
    finally:
        _current_pass.reset(previous)


@contextmanager
def pooled_attention(model: Any) -> Iterator[None]:
    """Make the model use `_attend` in place of its own attention function."""
    default = model.config._attn_implementation
    model.set_attn_implementation(_IMPLEMENTATION)
    try:
        yield
    finally:
        model.set_attn_implementation(default)


def _attend(
    module: Any,
    query: torch.Tensor,
    key: torch.Tensor,
    value: torch.Tensor,
    attention_mask: _MaskRule,
    scaling: float | None = None,
    **options: Any,
) -> tuple[torch.Tensor, None]:
    """Takes tensors of 1 × heads × tokens × features, and gives 1 × tokens × heads × features.

    The None beside the output stands for the attention weights, which transformers also expects.
    """
    if any(options.get(name) is not None for name in _UNSUPPORTED_OPTIONS):
        raise NotImplementedError
    current = _current_pass.get()
    _, query_heads, _, features = query.shape
    key_heads = key.shape[1]
    buffers = current.buffers.write(module.layer_idx, current.slots, key, value)
    outputs = []
    if lone_count := len(current.lone_tokens.paths):
        reading = current.lone_tokens.reading(attention_mask, query_heads, buffers.keys)
        queries = query[0, :, :lone_count].transpose(0, 1)
        scale = features**-0.5 if scaling is None else scaling
        outputs.append(reading.attend(queries, buffers.keys, buffers.values, scale)[None])
    for group in current.groups:
        slots, mask = group.reading(attention_mask, query, query_heads // key_heads)
        keys = buffers.keys.index_select(0, slots).transpose(0, 1)[None]
        values = buffers.values.index_select(0, slots).transpose(0, 1)[None]
        token_count = len(group.paths)
        queries = query[:, :, group.start : group.start + token_count]
        # The query heads of one key head become further rows, so that no key is copied for them.
        queries = queries.reshape(1, key_heads, -1, features)
        output = torch.nn.functional.scaled_dot_product_attention(
            queries, keys, values, mask, scale=scaling
        )
        outputs.append(output.reshape(1, query_heads, token_count, -1).transpose(1, 2))
    return torch.cat(outputs, 1), None


def _mask_rule(
    *_args: Any, mask_function: Callable[..., Any] = causal_mask_function, **_kwargs: Any
) -> _MaskRule:
    """Called by transformers where it would build the attention mask."""
    return _MaskRule(mask_function)


transformers.AttentionInterface.register(_IMPLEMENTATION, _attend)
AttentionMaskInterface.register(_IMPLEMENTATION, _mask_rule)
