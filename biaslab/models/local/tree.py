"""Decoding in which each distinct opening and continuation is computed once.

Rows that have said the same so far are one branch, which splits as their draws differ. New rows
join between steps, and a branch that finds no room waits, and is computed again later.
"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np
import torch

from biaslab.errors import StoppedError
from biaslab.models.local.pool import Pool, Slots, Step, chained, pooled
from biaslab.models.local.sampling import Row, extend
from biaslab.models.local.weights import Weights

_MOST_BYTES_ON_A_CPU = 2 * 2**30


@dataclass(eq=False)
class _Branch:
    rows: list[Row]
    path: Slots
    """The slots of all but its last token, until that too is planned."""
    key: bytes


class Tree:
    def __init__(self, weights: Weights, bytes_for_each: int, width: int, tokens: int) -> None:
        """`width` is the number of branches below which more rows are let in."""
        if weights.model.device.type == "cpu":
            tokens = min(tokens, _MOST_BYTES_ON_A_CPU // bytes_for_each)
        self.pool = Pool(weights.model, tokens)
        self._weights, self._width = weights, width
        self._active: list[_Branch] = []
        self._waiting: deque[list[Row]] = deque()

    def decode(self, arrivals: Callable[[], Sequence[Row]]) -> Iterator[Row]:
        """Yield each row as it ends, until there are none and no more have arrived."""
        with torch.inference_mode(), pooled(self._weights.model):
            try:
                while self._queue(arrivals()):
                    try:
                        ended = self._step()
                    except torch.OutOfMemoryError:
                        ended = []
                        self._shrink()
                    yield from ended
            except BaseException:  # slots may be named that were never filled
                self._active, self._waiting = [], deque()
                self.pool = Pool(self._weights.model, self.pool.size)
                raise

    def _queue(self, rows: Sequence[Row]) -> bool:
        alike: dict[tuple[int, ...], list[Row]] = {}
        for row in rows:
            alike.setdefault(tuple(row.prompt), []).append(row)
        self._waiting += alike.values()
        self._waiting = deque(own for own in self._waiting if not all(r.abandoned() for r in own))
        return bool(self._active or self._waiting)

    def _step(self) -> list[Row]:
        steps: list[Step] = []
        while not self.pool.make_room(len(self._active), (b.path for b in self._active)):
            self._waiting.appendleft(self._active.pop().rows)
        tips = [self._plan(branch, branch.rows[0].output[-1:], steps) for branch in self._active]
        while self._waiting and len(self._active) < self._width and (branch := self._admitted()):
            tokens = branch.rows[0].prompt + branch.rows[0].output
            tips.append(self._plan(branch, tokens, steps))
            self._active.append(branch)
        if not tips:
            return []
        logits, ended, going = self.pool.logits(steps, tips), [], []
        for branch, own in zip(self._active, logits, strict=True):
            extend(self._weights, branch.rows, own)
            split: dict[int, list[Row]] = {}
            for row in branch.rows:
                if row.ended:
                    ended.append(row)
                elif not row.abandoned():
                    split.setdefault(row.output[-1], []).append(row)
            going += [_Branch(rows, branch.path, branch.key) for rows in split.values()]
        self._active = going
        return ended

    def _admitted(self) -> _Branch | None:
        """The next waiting rows as a branch, if there is room for them and for all to go on."""
        rows = self._waiting[0]
        tokens = rows[0].prompt + rows[0].output
        if not self._active and len(tokens) + rows[0].settings["max_tokens"] > self.pool.size:
            self.pool = Pool(self._weights.model, len(tokens) + int(rows[0].settings["max_tokens"]))
        found = (self.pool.find(key) for key in accumulate(tokens, chained, initial=b""))
        known = np.array([slot for slot in found if slot is not None], np.int64)
        in_use = [known, *(branch.path for branch in self._active)]
        spare = min(8 * len(self._active), self.pool.size // 4)
        if not self.pool.make_room(len(tokens) - len(known) + spare, in_use):
            return None
        return _Branch(self._waiting.popleft(), np.zeros(0, np.int64), b"")

    def _plan(self, branch: _Branch, tokens: list[int], steps: list[Step]) -> int:
        """Add the steps for the tokens that the pool lacks, and for the last one in any case."""
        start = len(branch.path)
        path = branch.path = np.concatenate([branch.path, np.zeros(len(tokens), np.int64)])
        for at, token in enumerate(tokens, start):
            branch.key = chained(branch.key, token)
            slot = self.pool.find(branch.key)
            path[at] = self.pool.take(branch.key) if slot is None else slot
            if slot is None or at == len(path) - 1:
                steps.append(Step(token, path[: at + 1]))
        return len(steps) - 1

    def _shrink(self) -> None:
        if len(self._active) < 2 and self._width == 1:
            raise StoppedError(f"{self._weights.source} is out of memory. Use a smaller one.")
        self._waiting.extendleft(branch.rows for branch in reversed(self._active))
        self._active, self._width = [], max(1, min(self._width, len(self._active)) // 2)
        self.pool = Pool(self._weights.model, max(1, self.pool.size // 2))


@torch.inference_mode()
def slot_bytes(weights: Weights) -> int | None:
    """What a token takes in a pool. None if the model gives other logits with one than without.

    That is so of a recurrent or convolutional layer, for which the run of tokens would mix rows.
    """
    pool, paths = Pool(weights.model, 8), ([0], [0, 1], [0, 2], [0, 1, 3], [0, 2, 4])
    steps = [Step(11 + path[-1], np.array(path)) for path in paths]
    ids = torch.tensor([[11, 12, 14], [11, 13, 15]], device=weights.model.device)
    expected = weights.model(ids).logits[:, -1].float().cpu()
    try:
        with pooled(weights.model):
            found = torch.cat([pool.logits(steps[:4], [3]), pool.logits(steps[4:], [0])])
    except Exception:  # each model fails in its own way on a mask that is no tensor
        return None
    slack = 1e-3 if weights.model.dtype == torch.float32 else 0.05
    alike = (found - expected).norm() <= slack * (expected - expected.mean()).norm()
    layers = weights.model.config.get_text_config().num_hidden_layers
    return pool.bytes_for_each if alike and pool.layers == layers else None
