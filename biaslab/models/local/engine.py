"""A local model's weights and queue. It takes conversations, and gives back what it wrote."""

import math
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Any, NamedTuple

import torch
import transformers
from langchain_core.exceptions import ContextOverflowError

from biaslab.core.base import storable
from biaslab.core.turns import Reply
from biaslab.models.local.batcher import Batcher, Job
from biaslab.models.local.encoding import Chat, Encoded, encode
from biaslab.models.local.linear import use_onednn
from biaslab.models.local.padded import Padded
from biaslab.models.local.sampling import Row
from biaslab.models.local.tree import Tree, slot_bytes
from biaslab.models.local.weights import Weights, load

_MOST_JOBS_TAKEN = 100_000
"""So high as to be no limit, since the decoder bounds its own batches."""


@dataclass(frozen=True)
class Ask:
    """One conversation, to be answered once for each seed."""

    chat: Chat
    settings: dict[str, float]
    seeds: Sequence[int]
    probabilities: bool = False


ChatJob = Job[Ask, list[Reply]]


class EngineOptions(NamedTuple):
    """The fields of `LocalChatModel` with these names."""

    source: str
    device: str | None
    dtype: str | None
    batch_size: int
    batch_tokens: int


class _Loaded(NamedTuple):
    weights: Weights
    decoder: Tree | Padded


class Engine:
    def __init__(self, options: EngineOptions) -> None:
        self._options = options
        self._loaded: _Loaded | None = None
        self._batcher: Batcher[Ask, list[Reply]] = Batcher(self._work, _MOST_JOBS_TAKEN)

    def submit(self, ask: Ask) -> Future[list[Reply]]:
        return self._batcher.submit(ask)

    def close(self) -> None:
        """Free the weights. The next call loads them again."""
        self._batcher.join()
        self._loaded = None
        torch.cuda.empty_cache()

    def _work(self, jobs: list[ChatJob]) -> None:
        if self._loaded is None:
            self._loaded = _load(self._options)
        weights, decoder = self._loaded
        open_jobs = _OpenJobs(weights, jobs, take_more=self._batcher.take)
        for row in decoder.decode(open_jobs.new_rows):
            open_jobs.row_ended(row)


def _load(options: EngineOptions) -> _Loaded:
    weights = load(options.source, transformers.AutoModelForCausalLM, options.device, options.dtype)
    use_onednn(weights.model)
    bytes_per_slot = slot_bytes(weights)
    if bytes_per_slot:
        tree = Tree(weights, bytes_per_slot, options.batch_size, options.batch_tokens)
        return _Loaded(weights, tree)
    return _Loaded(weights, Padded(weights, options.batch_size, options.batch_tokens))


class _StartedJob(NamedTuple):
    job: ChatJob
    prompt: Encoded
    rows: list[Row]


class _OpenJobs:
    """Turns jobs into rows for a decoder, and finishes each job when its last row has ended."""

    def __init__(
        self, weights: Weights, batch: list[ChatJob], take_more: Callable[[], list[ChatJob]]
    ) -> None:
        self._weights = weights
        self._batch = batch
        self._take_more = take_more
        self._not_started = list(batch)
        self._job_of_open_row: dict[Row, _StartedJob] = {}

    def new_rows(self) -> list[Row]:
        """The rows of the jobs that have come since this was last called."""
        arrived = self._take_more()
        # If decoding raises, the batcher hands the error to the jobs in its list. So that list is
        # changed in place, to hold the later jobs too.
        unfinished = [job for job in self._batch if not job.future.done()]
        self._batch[:] = unfinished + arrived

        rows = []
        for job in self._not_started + arrived:
            prompt = encode(self._weights, job.input.chat)
            started = _StartedJob(job, prompt, _rows_for(job, prompt, self._weights))
            for row in started.rows:
                self._job_of_open_row[row] = started
            rows += started.rows
        self._not_started = []
        return rows

    def row_ended(self, ended_row: Row) -> None:
        job, prompt, rows = self._job_of_open_row.pop(ended_row)
        if any(row in self._job_of_open_row for row in rows):
            return
        job.finish([_reply_of(row, prompt, self._weights, job.input.probabilities) for row in rows])


def _rows_for(job: ChatJob, prompt: Encoded, weights: Weights) -> list[Row]:
    """A row for each seed. A job whose prompt leaves no room for a reply fails, and has none."""
    max_tokens = job.input.settings["max_tokens"]
    window = getattr(weights.model.config.get_text_config(), "max_position_embeddings", None)
    room = window - len(prompt.ids) if window else max_tokens
    if room < 1:
        job.finish(ContextOverflowError(f"{len(prompt.ids)} tokens, with room for {window}"))
        return []
    settings = job.input.settings | {"max_tokens": min(room, max_tokens)}
    return [Row(prompt.ids, settings, seed, abandoned=job.future.done) for seed in job.input.seeds]


def _reply_of(row: Row, prompt: Encoded, weights: Weights, with_probabilities: bool) -> Reply:
    tokenizer = weights.tokenizer
    without_end_token = row.output[:-1] if row.stopped else row.output
    # Some checkpoints ask for a clean-up of spaces, which would change what the model wrote.
    as_written = {"clean_up_tokenization_spaces": False}
    text = tokenizer.decode(without_end_token, skip_special_tokens=True, **as_written)
    if prompt.thinking:
        text = "<think>" + text  # the tag is in the prompt, and marks what follows as reasoning

    details: dict[str, Any] = {"revision": weights.revision, "token_ids": row.output}
    if with_probabilities:
        details["first_tokens"] = [
            (storable(tokenizer.decode([token], **as_written)), math.exp(log_probability))
            for token, log_probability in row.first_tokens
        ]
    sent = {
        **row.settings,
        **weights.placement,
        "source": weights.source,
        "prompt_ids": row.prompt,
        "system_folded": prompt.system_folded,
    }
    return Reply(
        text=text,
        finish="stop" if row.stopped else "length",
        input_tokens=len(row.prompt),
        output_tokens=len(row.output),
        sent=sent,
        details=details,
        cap=int(row.settings["max_tokens"]),
    )
