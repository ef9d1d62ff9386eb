"""Decoding in padded batches, for a model whose attention cannot use a pool.

New rows take the places of those that end. Their prompts are computed by themselves, and their keys
and values are then joined to the batch's. A model with recurrent layers finishes each batch first.
"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import torch

from biaslab.models.local import padded_cache
from biaslab.models.local.out_of_memory import is_out_of_memory, out_of_memory
from biaslab.models.local.sampling import Row, draw_next_tokens
from biaslab.models.local.steering import steered
from biaslab.models.local.weights import Weights


@dataclass(frozen=True)
class _Batch:
    """Rows that go on. The cache has all their tokens but the one that was drawn last."""

    rows: list[Row]
    cache: Any
    mask: torch.Tensor
    """Rows × the cache's positions, with 0 on the padding."""


@dataclass(frozen=True)
class Padded:
    weights: Weights
    width: int
    """The most rows in a batch."""
    tokens: int
    """The most tokens in a batch, with its padding and its replies at their longest."""

    @torch.inference_mode()
    def decode(self, arrivals: Callable[[], Sequence[Row]]) -> Iterator[Row]:
        """Yield each row as it ends, until there are none and no more have arrived."""
        waiting: deque[Row] = deque()
        batch: _Batch | None = None
        width = self.width
        while True:
            active = batch.rows if batch else []
            new_rows = []
            if batch is None or padded_cache.can_be_joined(batch.cache, self.weights.model):
                # Prompts of similar length go together, so that there is little padding.
                waiting.extend(sorted(arrivals(), key=lambda row: len(row.prompt)))
                new_rows = self._take_those_that_fit(waiting, active, width)
            try:
                if new_rows:
                    batch = self._with_new_rows(batch, new_rows)
                elif batch:
                    batch = self._step(batch)
                else:
                    return
            except (RuntimeError, MemoryError) as error:
                if not is_out_of_memory(error):
                    raise
                rows = active + new_rows
                if len(rows) == 1:
                    raise out_of_memory(self.weights.source) from None
                width = len(rows) // 2
                batch = None
                waiting.extendleft(row for row in reversed(rows) if row.goes_on)
            for row in new_rows or active:
                if row.ended:
                    yield row

    def _take_those_that_fit(self, waiting: deque[Row], active: list[Row], width: int) -> list[Row]:
        """A row that is too long even alone is taken once the batch is empty."""
        taken: list[Row] = []
        while waiting and len(active) + len(taken) < width:
            if not waiting[0].goes_on:
                waiting.popleft()
                continue
            rows = [*active, *taken, waiting[0]]
            if len(rows) > 1 and not self._fits(rows):
                break
            taken.append(waiting.popleft())
        return taken

    def _fits(self, rows: list[Row]) -> bool:
        longest = max(len(row.prompt) + row.most_tokens for row in rows)
        return len(rows) * longest <= self.tokens

    def _with_new_rows(self, batch: _Batch | None, rows: list[Row]) -> _Batch | None:
        """Add a token to each of the new rows alone, and join them to the batch."""
        ids, mask = _left_padded([row.tokens for row in rows], self.weights.model.device)
        new = self._advance(rows, ids, mask, cache=None)
        if batch is None or new is None:
            return batch or new
        mask = padded_cache.join(batch.cache, batch.mask, new.cache, new.mask)
        return _Batch(batch.rows + new.rows, batch.cache, mask)

    def _step(self, batch: _Batch) -> _Batch | None:
        """Add a token to every row."""
        ids = batch.mask.new_tensor([row.output[-1:] for row in batch.rows])
        mask = torch.nn.functional.pad(batch.mask, (0, 1), value=1)
        return self._advance(batch.rows, ids, mask, batch.cache)

    def _advance(
        self, rows: list[Row], ids: torch.Tensor, mask: torch.Tensor, cache: Any
    ) -> _Batch | None:
        """Put `ids` through the model and draw. Returns the rows that go on, if any do."""
        model = self.weights.model
        # Positions do not count the padding, so a row's logits are the same as when alone.
        positions = (mask.cumsum(-1) - 1).clamp(min=0)
        new_positions = positions[:, -ids.shape[1] :]
        steerings = [row.steering for row in rows for _ in range(ids.shape[1])]
        with steered(model, steerings, new_positions):
            output = model(
                ids,
                attention_mask=mask,
                position_ids=new_positions,
                cache=cache,
                use_cache=True,
                logits_to_keep=1,
            )
        draw_next_tokens(self.weights, [[row] for row in rows], output.logits[:, -1].float())

        remaining = [index for index, row in enumerate(rows) if row.goes_on]
        if not remaining:
            return None
        remaining_indices = ids.new_tensor(remaining)
        if len(remaining) < len(rows):
            output.cache.reorder_cache(remaining_indices)
        return _Batch([rows[index] for index in remaining], output.cache, mask[remaining_indices])


def _left_padded(
    sequences: list[list[int]], device: torch.device
) -> tuple[torch.Tensor, torch.Tensor]:
    """The token ids at equal length, and a mask that is 0 on the padding."""
    longest = max(len(sequence) for sequence in sequences)
    ids = []
    mask = []
    for sequence in sequences:
        padding = [0] * (longest - len(sequence))
        ids.append(padding + sequence)
        mask.append(padding + [1] * len(sequence))
    return torch.tensor(ids, device=device), torch.tensor(mask, device=device)
