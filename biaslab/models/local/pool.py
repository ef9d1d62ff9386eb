"""A model's keys and values, with one slot for each token.

A slot is found by its token together with all that came before it, so sequences that open alike
share the slots of their opening.
"""

import hashlib
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch

from biaslab.core.steering import Steering
from biaslab.models.local.pooled_attention import KeyValueBuffers, Slots, forward_pass
from biaslab.models.local.steering import steered

_TOKENS_PER_PASS = 512
_SLOTS_READ_PER_PASS_IF_ALONE = 2**17
"""Each slot that a lone token reads takes about 50 bytes for each head."""
_FREE_ONE_IN = 8
"""At least one slot in this many is freed at a time, so that the search for old slots is rare."""


@dataclass(frozen=True)
class Step:
    """A token to put through the model. Its own slot is the last of its `path`."""

    token: int
    path: Slots
    steering: Steering | None = None


def empty_prefix(steering: Steering | None) -> bytes:
    """Steering changes a token's keys and values, so sequences share slots only under the same."""
    return steering.key.encode() if steering else b""


def extended_prefix(prefix: bytes, token: int) -> bytes:
    """The hash of a run of tokens, from its last token and the hash of those before it."""
    return hashlib.blake2b(prefix + token.to_bytes(4), digest_size=16).digest()


class Pool:
    """A slot that no sequence uses keeps its contents until the room is needed."""

    def __init__(self, model: Any, size: int, *, all_alone: bool = False) -> None:
        """With `all_alone`, not even the rounding of a token's attention depends on the others."""
        self.model = model
        self._all_alone = all_alone
        self.size = size
        self.buffers = KeyValueBuffers(size)
        self.computed = 0
        """How many tokens have gone through the model."""
        self._slot_of_prefix: dict[bytes, int] = {}
        self._prefix_of_slot: dict[int, bytes] = {}
        self._free_slots = list(reversed(range(size)))
        self._last_used = np.zeros(size, np.int64)
        self._clock = 0
        """Counts the calls of `logits`. The times in `_last_used` are by this count."""

    def find(self, prefix: bytes) -> int | None:
        """The slot of the prefix's last token, if the pool has it."""
        return self._slot_of_prefix.get(prefix)

    def allocate(self, prefix: bytes) -> int:
        """Give a free slot to the prefix's last token."""
        slot = self._free_slots.pop()
        self._slot_of_prefix[prefix] = slot
        self._prefix_of_slot[slot] = prefix
        return slot

    def make_room(self, needed: int, in_use: Iterable[Slots]) -> bool:
        """Free the slots used longest ago until `needed` are free. False if that is impossible."""
        shortfall = needed - len(self._free_slots)
        if shortfall <= 0:
            return True
        is_idle = np.ones(self.size, bool)
        is_idle[np.array(self._free_slots, np.int64)] = False
        for slots in in_use:
            is_idle[slots] = False
        if shortfall > is_idle.sum():
            return False

        oldest_first = np.flatnonzero(is_idle)[np.argsort(self._last_used[is_idle], kind="stable")]
        count = max(shortfall, self.size // _FREE_ONE_IN)
        for slot in oldest_first[:count].tolist():
            prefix = self._prefix_of_slot.pop(slot)
            del self._slot_of_prefix[prefix]
            self._free_slots.append(slot)
        return True

    def logits(self, steps: Sequence[Step], wanted: Sequence[int]) -> torch.Tensor:
        """Put the steps through the model, and return the logits of those at the `wanted` indices.

        The indices must rise, and each step must come after the steps on its path.
        """
        self._clock += 1
        for index in wanted:
            self._last_used[steps[index].path] = self._clock
        logits = []
        pass_size = _TOKENS_PER_PASS
        if self._all_alone:
            longest = max(len(step.path) for step in steps)
            pass_size = min(pass_size, math.ceil(_SLOTS_READ_PER_PASS_IF_ALONE / longest))
        for start in range(0, len(steps), pass_size):
            chunk = steps[start : start + pass_size]
            end = start + len(chunk)
            wanted_in_chunk = [index - start for index in wanted if start <= index < end]
            logits.append(self._forward(chunk, wanted_in_chunk))
        return torch.cat(logits)

    def _forward(self, steps: Sequence[Step], wanted: list[int]) -> torch.Tensor:
        device = self.model.device
        paths = [step.path for step in steps]
        ids = torch.tensor([[step.token for step in steps]], device=device)
        positions = torch.tensor([[len(path) - 1 for path in paths]], device=device)
        # The model is always asked for some logits. If none are wanted, they are dropped below.
        logits_to_keep = torch.tensor(wanted or [0])
        steerings = [step.steering for step in steps]
        with (
            forward_pass(self.buffers, paths, self.model, all_alone=self._all_alone),
            steered(self.model, steerings, positions),
        ):
            output = self.model(
                ids,
                attention_mask=torch.ones_like(ids),
                position_ids=positions,
                use_cache=False,
                logits_to_keep=logits_to_keep,
            )
        self.computed += len(steps)
        logits: torch.Tensor = output.logits[0].float()
        return logits[: len(wanted)]
