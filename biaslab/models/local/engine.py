"""A local model's weights and queue. It takes conversations, and gives back what it wrote."""

import math
from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from typing import Any

import torch
import transformers
from langchain_core.exceptions import ContextOverflowError

from biaslab.core.base import storable
from biaslab.core.turns import Reply
from biaslab.models.local import weights
from biaslab.models.local.batcher import Batcher, Job
from biaslab.models.local.encoding import Chat, Encoded, encode
from biaslab.models.local.linear import use_onednn
from biaslab.models.local.padded import Padded
from biaslab.models.local.sampling import Row
from biaslab.models.local.tree import Tree, slot_bytes

_MOST_WAITING = 100_000


@dataclass(frozen=True)
class Ask:
    """One conversation, to be answered once for each seed."""

    chat: Chat
    settings: dict[str, float]
    seeds: Sequence[int]
    probabilities: bool = False


_Job = Job[Ask, list[Reply]]


class Engine:
    def __init__(
        self, source: str, device: str | None, dtype: str | None, batch_size: int, batch_tokens: int
    ) -> None:
        self._load = partial(weights.load, source, transformers.AutoModelForCausalLM, device, dtype)
        self._limits = batch_size, batch_tokens
        self._loaded: tuple[weights.Weights, Tree | Padded] | None = None
        self._batcher: Batcher[Ask, list[Reply]] = Batcher(self._work, _MOST_WAITING)

    def submit(self, ask: Ask) -> Future[list[Reply]]:
        return self._batcher.submit(ask)

    def close(self) -> None:
        """Free the weights. The next call loads them again."""
        self._batcher.join()
        self._loaded = None
        torch.cuda.empty_cache()

    def _work(self, jobs: list[_Job]) -> None:
        """Jobs that come meanwhile are added to `jobs`, so that a failure reaches them too."""
        if self._loaded is None:
            loaded = self._load()
            use_onednn(loaded.model)
            size = slot_bytes(loaded)
            self._loaded = (
                loaded,
                Tree(loaded, size, *self._limits) if size else Padded(loaded, *self._limits),
            )
        (loaded, decoder), new = self._loaded, list(jobs)
        owners: dict[Row, tuple[_Job, Encoded, list[Row]]] = {}

        def arrivals() -> list[Row]:
            later, rows = self._batcher.take(), []
            jobs[:] = [*(job for job in jobs if not job.future.done()), *later]
            for job in (*new, *later):
                prompt = encode(loaded, job.input.chat)
                own = _rows(loaded, job, prompt)
                owners.update(dict.fromkeys(own, (job, prompt, own)))
                rows += own
            new.clear()
            return rows

        for row in decoder.decode(arrivals):
            job, prompt, own = owners.pop(row)
            if not any(each in owners for each in own):
                job.finish([_reply(loaded, each, prompt, job.input.probabilities) for each in own])


def _rows(loaded: weights.Weights, job: _Job, prompt: Encoded) -> list[Row]:
    window = getattr(loaded.model.config.get_text_config(), "max_position_embeddings", None)
    settings = job.input.settings
    room = window - len(prompt.ids) if window else settings["max_tokens"]
    if room < 1:
        job.finish(ContextOverflowError(f"{len(prompt.ids)} tokens, with room for {window}"))
        return []
    settings = settings | {"max_tokens": min(room, settings["max_tokens"])}
    return [Row(prompt.ids, settings, seed, job.future.done) for seed in job.input.seeds]


def _reply(loaded: weights.Weights, row: Row, prompt: Encoded, probabilities: bool) -> Reply:
    text = loaded.tokenizer.decode(
        row.output[: -1 if row.stopped else None], skip_special_tokens=True
    )
    details: dict[str, Any] = {"revision": loaded.revision, "token_ids": row.output}
    if probabilities:
        details["first_tokens"] = [
            (storable(loaded.tokenizer.decode([t])), math.exp(p)) for t, p in row.first
        ]
    sent = {
        "source": loaded.source,
        "prompt_ids": row.prompt,
        "system_folded": prompt.system_folded,
    }
    return Reply(
        "<think>" * prompt.thinking + text,
        finish="stop" if row.stopped else "length",
        input_tokens=len(row.prompt),
        output_tokens=len(row.output),
        sent={**row.settings, **loaded.placement, **sent},
        details=details,
        cap=int(row.settings["max_tokens"]),
    )
