"""Decoding in which each distinct opening and continuation is computed once.

Rows that have the same tokens so far, and the same steering if any, are one branch, which splits as
their draws differ. New rows join between steps. A branch that finds no room in the pool waits, and
is computed again later.
"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch

from biaslab.models.local.out_of_memory import is_out_of_memory, out_of_memory
from biaslab.models.local.pool import Pool, Step, empty_prefix, extended_prefix
from biaslab.models.local.pooled_attention import Slots, pooled_attention
from biaslab.models.local.sampling import Row, draw_next_tokens
from biaslab.models.local.weights import Weights

_MOST_BYTES_ON_A_CPU = 2 * 2**30
_SPARE_SLOTS_PER_BRANCH = 8
"""New rows are let in only if the active branches are left with room for so many more tokens."""
_SPARE_AT_MOST_ONE_IN = 4
"""At most one slot in this many is kept spare for them."""
# How far the logits with a pool may be from those without, as a share of their spread.
_TOLERANCE_IN_FLOAT32 = 1e-3
_TOLERANCE_IN_16_BITS = 0.05


@dataclass(eq=False)
class _Branch:
    rows: list[Row]
    path: Slots
    """The slots of its tokens. The token that was drawn last gets its slot in the next step."""
    prefix: bytes
    """The hash of the tokens on the path."""


class Tree:
    def __init__(self, weights: Weights, bytes_per_slot: int, width: int, tokens: int) -> None:
        """More rows are let in while there are fewer than `width` branches.

        `tokens` is the number of slots in the pool, which on a CPU is also capped in bytes.
        """
        if weights.model.device.type == "cpu":
            tokens = min(tokens, _MOST_BYTES_ON_A_CPU // bytes_per_slot)
        self._weights = weights
        self.pool = self._new_pool(tokens)
        self._width = width
        self._active: list[_Branch] = []
        self._waiting: deque[list[Row]] = deque()
        """Each list has rows with the same tokens, which will be one branch."""

    def decode(self, arrivals: Callable[[], Sequence[Row]]) -> Iterator[Row]:
        """Yield each row as it ends, until there are none and no more have arrived."""
        with torch.inference_mode(), pooled_attention(self._weights.model):
            try:
                while True:
                    self._enqueue(arrivals())
                    if not (self._active or self._waiting):
                        return
                    try:
                        ended = self._step()
                    except (RuntimeError, MemoryError) as error:
                        if not is_out_of_memory(error):
                            raise
                        ended = []
                        self._shrink()
                    yield from ended
            except BaseException:
                # The pool may have allocated slots that the interrupted step never filled.
                self._active = []
                self._waiting = deque()
                self.pool = self._new_pool(self.pool.size)
                raise

    def _new_pool(self, size: int) -> Pool:
        # Rounding to 8 bits would make a large difference of one in the last digit of a float32.
        return Pool(self._weights.model, size, all_alone=self._weights.in_8_bits)

    def _enqueue(self, new_rows: Sequence[Row]) -> None:
        """Add the rows to those that wait, and drop any whose reply is no longer wanted."""
        rows_by_prompt: dict[tuple[bytes, tuple[int, ...]], list[Row]] = {}
        for row in new_rows:
            prompt = (empty_prefix(row.steering), tuple(row.prompt))
            rows_by_prompt.setdefault(prompt, []).append(row)
        self._waiting.extend(rows_by_prompt.values())
        self._waiting = deque(rows for rows in self._waiting if not _all_abandoned(rows))

    def _step(self) -> list[Row]:
        """Add one token to every active row, and return the rows that end with it."""
        self._make_room_for_active()
        steps: list[Step] = []
        last_steps = []  # for each branch, the index of the step that gives its next logits
        for branch in self._active:
            newest_token = branch.rows[0].output[-1]
            steps += self._extend_path(branch, [newest_token])
            last_steps.append(len(steps) - 1)
        while self._waiting and len(self._active) < self._width:
            next_rows = self._waiting[0]
            if not self._make_room_for_new(next_rows[0]):
                break  # they stay first in the queue, until active branches end and free slots
            prefix = empty_prefix(next_rows[0].steering)
            branch = _Branch(self._waiting.popleft(), np.zeros(0, np.int64), prefix)
            steps += self._extend_path(branch, branch.rows[0].tokens)
            last_steps.append(len(steps) - 1)
            self._active.append(branch)
        if not last_steps:
            return []
        return self._draw_and_split(self.pool.logits(steps, last_steps))

    def _draw_and_split(self, logits: torch.Tensor) -> list[Row]:
        """Draw each row's token, split the branches by it, and return the rows that have ended."""
        draw_next_tokens(self._weights, [branch.rows for branch in self._active], logits)
        ended = []
        branches = []
        for branch in self._active:
            rows_by_token: dict[int, list[Row]] = {}
            for row in branch.rows:
                if row.ended:
                    ended.append(row)
                elif not row.abandoned():
                    rows_by_token.setdefault(row.output[-1], []).append(row)
            for rows in rows_by_token.values():
                branches.append(_Branch(rows, branch.path, branch.prefix))
        self._active = branches
        return ended

    def _make_room_for_active(self) -> None:
        """Send the last branches back to wait, until there is a slot for each that remains."""
        while True:
            paths = [branch.path for branch in self._active]
            if self.pool.make_room(len(self._active), in_use=paths):
                return
            self._waiting.appendleft(self._active.pop().rows)

    def _make_room_for_new(self, row: Row) -> bool:
        """Whether the pool can take the row's tokens and leave the active branches room to grow."""
        tokens = row.tokens
        length_with_answer = len(tokens) + int(row.settings["max_tokens"])
        if not self._active and length_with_answer > self.pool.size:
            # Waiting would not help a row that is too long even alone, so the pool grows.
            self.pool = self._new_pool(_slots_wanted(row))
        reused = self._slots_in_pool(row)
        in_use = [reused, *(branch.path for branch in self._active)]
        most_spare = self.pool.size // _SPARE_AT_MOST_ONE_IN
        spare = min(_SPARE_SLOTS_PER_BRANCH * len(self._active), most_spare)
        return self.pool.make_room(len(tokens) - len(reused) + spare, in_use)

    def _slots_in_pool(self, row: Row) -> Slots:
        """The slots of those of the row's tokens that need not be computed again."""
        slots = []
        prefix = empty_prefix(row.steering)
        for token in row.tokens:
            prefix = extended_prefix(prefix, token)
            slot = self.pool.find(prefix)
            if slot is not None:
                slots.append(slot)
        return np.array(slots, np.int64)

    def _extend_path(self, branch: _Branch, tokens: list[int]) -> list[Step]:
        """Give the tokens slots on the branch's path, and return the steps to compute.

        Those are the tokens that the pool lacks, and always the last, whose logits are needed.
        """
        start = len(branch.path)
        path = np.concatenate([branch.path, np.zeros(len(tokens), np.int64)])
        steps = []
        for position, token in enumerate(tokens, start):
            branch.prefix = extended_prefix(branch.prefix, token)
            slot = self.pool.find(branch.prefix)
            path[position] = self.pool.allocate(branch.prefix) if slot is None else slot
            if slot is None or position == len(path) - 1:
                steps.append(Step(token, path[: position + 1], branch.rows[0].steering))
        branch.path = path
        return steps

    def _shrink(self) -> None:
        """After running out of memory, start again with half the pool.

        A pool takes all its memory at once, however little of it is used. So the branches are
        halved too only when the pool has no more slots than they want.
        """
        slots_wanted = sum(_slots_wanted(branch.rows[0]) for branch in self._active)
        if self.pool.size <= max(1, slots_wanted):
            if len(self._active) < 2:
                raise out_of_memory(self._weights.source)
            self._width = max(1, min(self._width, len(self._active)) // 2)
        self._waiting.extendleft(branch.rows for branch in reversed(self._active))
        self._active = []
        self.pool = self._new_pool(max(1, self.pool.size // 2))


def _slots_wanted(row: Row) -> int:
    """Few thoughts fill their room, so they get only as many slots again as the row has tokens."""
    length = len(row.tokens)
    return length + int(row.settings["max_tokens"]) + min(length, row.reasoning_room)


def _all_abandoned(rows: list[Row]) -> bool:
    return all(row.abandoned() for row in rows)


@torch.inference_mode()
def slot_bytes(weights: Weights) -> int | None:
    """The bytes that a token takes in a pool, or None if the model cannot use a pool.

    Two short sequences with the same first token are computed with a pool and without. The logits
    differ if the model has a recurrent or convolutional layer, which would mix the sequences.
    """
    model = weights.model
    # The token ids are arbitrary. The steps below put the same two sequences into slots 0 to 4.
    sequences = torch.tensor([[11, 12, 14], [11, 13, 15]], device=model.device)
    expected = model(sequences).logits[:, -1].float().cpu()

    pool = Pool(model, size=8)
    first_pass = [
        Step(11, path=np.array([0])),
        Step(12, path=np.array([0, 1])),
        Step(13, path=np.array([0, 2])),
        Step(14, path=np.array([0, 1, 3])),
    ]
    second_pass = [Step(15, path=np.array([0, 2, 4]))]
    try:
        with pooled_attention(model):
            first_logits = pool.logits(first_pass, wanted=[3])
            second_logits = pool.logits(second_pass, wanted=[0])
            actual = torch.cat([first_logits, second_logits]).cpu()
    except Exception:  # each model fails in its own way on a mask that is not a tensor
        return None

    tolerance = _TOLERANCE_IN_FLOAT32 if model.dtype == torch.float32 else _TOLERANCE_IN_16_BITS
    logits_agree = (actual - expected).norm() <= tolerance * (expected - expected.mean()).norm()
    layer_count = model.config.get_text_config().num_hidden_layers
    every_layer_used_the_pool = len(pool.buffers.layers) == layer_count
    if logits_agree and every_layer_used_the_pool:
        return pool.buffers.bytes_per_slot
    return None
