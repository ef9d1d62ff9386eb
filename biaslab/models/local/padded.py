"""Decoding in padded batches, for a model whose attention cannot use a pool."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import torch

from biaslab.errors import StoppedError
from biaslab.models.local.sampling import Row, extend
from biaslab.models.local.weights import Weights


@dataclass(frozen=True)
class Padded:
    weights: Weights
    width: int
    tokens: int

    def decode(self, arrivals: Callable[[], Sequence[Row]]) -> Iterator[Row]:
        """Yield each row as it ends. A batch that is too large, or finds no memory, is halved."""
        while rows := arrivals():
            batches = [sorted(rows, key=lambda row: len(row.prompt))]
            while batches:
                batch = [row for row in batches.pop() if not (row.ended or row.abandoned())]
                size = max(
                    (len(row.prompt) + row.settings["max_tokens"] for row in batch), default=0
                )
                if len(batch) < 2 or (
                    len(batch) <= self.width and len(batch) * size <= self.tokens
                ):
                    try:
                        yield from self._batch(batch)
                        continue
                    except torch.OutOfMemoryError:
                        if len(batch) == 1:
                            said = f"{self.weights.source} is out of memory. Use a smaller one."
                            raise StoppedError(said) from None
                batches += [batch[len(batch) // 2 :], batch[: len(batch) // 2]]

    @torch.inference_mode()
    def _batch(self, rows: list[Row]) -> Iterator[Row]:
        # Left padding, with positions from the mask: a row's logits are the same as alone.
        texts, device = [row.prompt + row.output for row in rows], self.weights.model.device
        width, cache = max(map(len, texts), default=0), None
        ids = torch.tensor([[0] * (width - len(t)) + t for t in texts], device=device)
        mask = torch.tensor([[0] * (width - len(t)) + [1] * len(t) for t in texts], device=device)
        while rows:
            positions = (mask.cumsum(-1) - 1).clamp(min=0)[:, -ids.shape[1] :]
            inputs = {"attention_mask": mask, "position_ids": positions, "cache": cache}
            step = self.weights.model(ids, **inputs, use_cache=True, logits_to_keep=1)
            for row, logits in zip(rows, step.logits[:, -1].float().cpu(), strict=True):
                extend(self.weights, [row], logits)
            yield from (row for row in rows if row.ended)
            going = [at for at, row in enumerate(rows) if not (row.ended or row.abandoned())]
            cache, kept = step.cache, ids.new_tensor(going)
            if 0 < len(going) < len(rows):
                cache.reorder_cache(kept)
            rows = [rows[at] for at in going]
            ids = ids.new_tensor([row.output[-1:] for row in rows])
            mask = torch.nn.functional.pad(mask[kept], (0, 1), value=1)
