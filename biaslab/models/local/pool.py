"""Keys and values with one slot for each token, which all sequences with that opening share.

A forward pass is one flat run of tokens from many sequences. It stands in for the model's attention
function, so that each token reads the slots of its own sequence and no others.
"""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import torch
import transformers
from numpy.typing import NDArray
from transformers.masking_utils import AttentionMaskInterface, causal_mask_function

_NAME = "biaslab-pool"
_TOKENS_AT_ONCE = 512
Slots = NDArray[np.int64]


@dataclass(frozen=True)
class Step:
    """A token to put through the model. Its own slot is the last of its `path`."""

    token: int
    path: Slots


def chained(key: bytes, token: int) -> bytes:
    """Names a token with all that came before it."""
    return hashlib.blake2b(key + token.to_bytes(4), digest_size=16).digest()


class Pool:
    """A slot that no sequence uses keeps its contents until the room is needed."""

    def __init__(self, model: Any, size: int) -> None:
        self.model, self.size = model, size
        self.computed = 0
        """How many tokens have gone through the model."""
        self._slots: dict[bytes, int] = {}
        self._keys: dict[int, bytes] = {}
        self._free = list(reversed(range(size)))
        self._used_at, self._clock = np.zeros(size, np.int64), 0
        self._layers: dict[int, list[torch.Tensor]] = {}

    def find(self, key: bytes) -> int | None:
        return self._slots.get(key)

    def take(self, key: bytes) -> int:
        slot = self._slots[key] = self._free.pop()
        self._keys[slot] = key
        return slot

    def make_room(self, needed: int, in_use: Iterable[Slots]) -> bool:
        """Free the slots that were used longest ago, if there are too few. False if it cannot."""
        if needed <= len(self._free):
            return True
        idle = np.ones(self.size, bool)
        for slots in (np.array(self._free, np.int64), *in_use):
            idle[slots] = False
        if needed > len(self._free) + idle.sum():
            return False
        oldest = np.flatnonzero(idle)[np.argsort(self._used_at[idle], kind="stable")]
        for slot in oldest[: max(needed - len(self._free), self.size // 8)].tolist():
            del self._slots[self._keys.pop(slot)]
            self._free.append(slot)
        return True

    def logits(self, steps: Sequence[Step], wanted: Sequence[int]) -> torch.Tensor:
        """Of the steps at these rising places. A step comes after those on its path."""
        found = []
        self._clock += 1
        for at in wanted:
            self._used_at[steps[at].path] = self._clock
        for start in range(0, len(steps), _TOKENS_AT_ONCE):
            some = steps[start : start + _TOKENS_AT_ONCE]
            kept = [at - start for at in wanted if start <= at < start + len(some)]
            found.append(self._forward(some, kept or [0])[: len(kept)])
        return torch.cat(found)

    @property
    def layers(self) -> int:
        return len(self._layers)

    @property
    def bytes_for_each(self) -> int:
        return sum(each.nbytes for pair in self._layers.values() for each in pair) // self.size

    def _forward(self, steps: Sequence[Step], kept: list[int]) -> torch.Tensor:
        device = self.model.device
        ids = torch.tensor([[step.token for step in steps]], device=device)
        positions = torch.tensor([[len(step.path) - 1 for step in steps]], device=device)
        slots = torch.tensor([step.path[-1] for step in steps])
        # On a GPU a launch costs more than the scores that are masked away.
        groups = list(_groups(steps, self.size, 2**15 if device.type == "cpu" else 2**22))
        token = _current.set(_Pass(self, slots, groups))
        try:
            inputs = {"attention_mask": torch.ones_like(ids), "position_ids": positions}
            output = self.model(ids, **inputs, use_cache=False, logits_to_keep=torch.tensor(kept))
        finally:
            _current.reset(token)
        self.computed += len(steps)
        logits: torch.Tensor = output.logits[0].float().cpu()
        return logits

    def stored(self, layer: int, slots: torch.Tensor, *states: torch.Tensor) -> list[torch.Tensor]:
        """Put a layer's new keys and values in, and give all of its slots × heads × features."""
        new = [each[0].transpose(0, 1) for each in states]
        if layer not in self._layers:
            self._layers[layer] = [each.new_empty(self.size, *each.shape[1:]) for each in new]
        for buffer, each in zip(self._layers[layer], new, strict=True):
            buffer[slots.to(each.device)] = each
        return self._layers[layer]


@dataclass
class _Group:
    """Neighbouring steps, with every slot that any of them reads."""

    start: int
    paths: list[Slots]
    _made: dict[object, tuple[torch.Tensor, torch.Tensor]] = field(default_factory=dict)

    def reading(
        self, rule: Callable[..., Any], like: torch.Tensor, times: int
    ) -> tuple[torch.Tensor, torch.Tensor]:
        """The slots, and which of them each step may read, for each query head of a key head."""
        key = (rule, like.device, times)
        if key not in self._made:
            slots, places = np.unique(np.concatenate(self.paths), return_inverse=True)
            lengths = [len(path) for path in self.paths]
            rows = np.repeat(np.arange(len(lengths)), lengths)
            # The model's own rule, such as a sliding window, is about positions in a sequence.
            own = torch.tensor(lengths)[rows] - 1
            read = torch.cat([torch.arange(length) for length in lengths])
            allowed = rule(own * 0, own * 0, own, read).numpy()
            mask = np.full((len(lengths), len(slots)), -np.inf, np.float32)
            mask[rows[allowed], places[allowed]] = 0
            self._made[key] = (
                torch.tensor(slots, device=like.device),
                torch.tensor(mask).to(like).repeat(times, 1),
            )
        return self._made[key]


def _groups(steps: Sequence[Step], size: int, scores: int) -> Iterator[_Group]:
    """Steps go together while that makes few scores, or few more than they would need apart."""
    group, read, count, useful = _Group(0, []), np.zeros(size, bool), 0, 0
    for at, step in enumerate(steps):
        more = len(step.path) - int(read[step.path].sum())
        if (len(group.paths) + 1) * (count + more) > max(scores, 2 * (useful + len(step.path))):
            yield group
            group, read, count, useful, more = (
                _Group(at, []),
                np.zeros(size, bool),
                0,
                0,
                len(step.path),
            )
        read[step.path] = True
        group.paths.append(step.path)
        count, useful = count + more, useful + len(step.path)
    yield group


@dataclass(frozen=True)
class _Pass:
    pool: Pool
    slots: torch.Tensor
    groups: list[_Group]


@dataclass(frozen=True)
class _Rule:
    allows: Callable[..., Any]


_current: ContextVar[_Pass] = ContextVar("biaslab_pool")


def _attend(
    module: Any,
    query: torch.Tensor,
    key: torch.Tensor,
    value: torch.Tensor,
    attention_mask: _Rule,
    scaling: float | None = None,
    **more: Any,
) -> tuple[torch.Tensor, None]:
    if any(more.get(name) is not None for name in ("softcap", "s_aux", "position_bias")):
        raise NotImplementedError
    state, (_, heads, _, width), shared = _current.get(), query.shape, key.shape[1]
    buffers, parts = state.pool.stored(module.layer_idx, state.slots, key, value), []
    for group in state.groups:
        slots, mask = group.reading(attention_mask.allows, query, heads // shared)
        keys, values = (buffer.index_select(0, slots).transpose(0, 1)[None] for buffer in buffers)
        # The query heads of one key head become further rows, so that no key is copied for them.
        own = query[:, :, group.start : group.start + len(group.paths)].reshape(
            1, shared, -1, width
        )
        part = torch.nn.functional.scaled_dot_product_attention(
            own, keys, values, mask, scale=scaling
        )
        parts.append(part.reshape(1, heads, len(group.paths), -1).transpose(1, 2))
    return torch.cat(parts, 1), None


@contextmanager
def pooled(model: Any) -> Iterator[None]:
    default = model.config._attn_implementation
    model.set_attn_implementation(_NAME)
    try:
        yield
    finally:
        model.set_attn_implementation(default)


transformers.AttentionInterface.register(_NAME, _attend)
AttentionMaskInterface.register(
    _NAME, lambda *_, mask_function=causal_mask_function, **__: _Rule(mask_function)
)
