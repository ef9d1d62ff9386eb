"""A local model's weights and queue. It takes conversations, and gives back what it wrote."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, replace
from typing import NamedTuple

import torch
import transformers
from langchain_core.exceptions import ContextOverflowError

from biaslab.core.sampling import Effort, Sampling
from biaslab.core.steering import Steering
from biaslab.core.turns import Reply
from biaslab.models.local import eight_bits
from biaslab.models.local.batcher import Batcher, Job
from biaslab.models.local.encoding import Encoded, encode
from biaslab.models.local.linear import use_onednn
from biaslab.models.local.long_rope import ShortAndLong
from biaslab.models.local.options import INT8, EngineOptions
from biaslab.models.local.out_of_memory import stopping_if_out_of_memory
from biaslab.models.local.packing import pack_without_loss
from biaslab.models.local.padded import Padded
from biaslab.models.local.replies import reply_of
from biaslab.models.local.rope_config import longest_short_sequence
from biaslab.models.local.sampling import Row
from biaslab.models.local.steering import misfit
from biaslab.models.local.template import Chat
from biaslab.models.local.thoughts import Thoughts
from biaslab.models.local.tree import Tree, slot_bytes
from biaslab.models.local.weights import Weights, load

_MOST_JOBS_TAKEN = 100_000
"""So high as to be no limit, since the decoder bounds its own batches."""


@dataclass(frozen=True)
class Ask:
    """One conversation, to be answered once for each seed."""

    chat: Chat
    sampling: Sampling
    seeds: Sequence[int]
    probabilities: bool = False
    effort_levels: Sequence[Effort] = ()
    """The levels of the reasoning effort if it is a factor, which the template must tell apart."""
    steering: Steering | None = None


ChatJob = Job[Ask, list[Reply]]


class _Loaded(NamedTuple):
    weights: Weights
    decoder: Tree | Padded | ShortAndLong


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
    source = options.source
    in_8_bits = options.dtype == INT8
    if in_8_bits:
        eight_bits.check_possible(source, options.device)
    dtype = "float32" if in_8_bits else options.dtype
    weights = load(source, transformers.AutoModelForCausalLM, options.device, dtype)
    weights = replace(weights, in_8_bits=in_8_bits)
    use_onednn(weights.model)
    with stopping_if_out_of_memory(source):
        # Choosing a decoder compares logits, which is sharper before any rounding.
        decoder = decoder_for(weights, options.batch_size, options.batch_tokens)
        if in_8_bits:
            eight_bits.round_to_8_bits(source, weights.model, has_pool=isinstance(decoder, Tree))
        else:
            pack_without_loss(weights.model)
    return _Loaded(weights, decoder)


def decoder_for(weights: Weights, width: int, tokens: int) -> Tree | Padded | ShortAndLong:
    """The fastest decoder that gives each row the reply that it would get alone."""
    padded = Padded(weights, width, tokens)
    bytes_per_slot = slot_bytes(weights)
    decoder = Tree(weights, bytes_per_slot, width, tokens) if bytes_per_slot else padded
    longest_short = longest_short_sequence(weights.model)
    if longest_short is None:
        return decoder
    return ShortAndLong(decoder, padded, longest_short)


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
            ask = job.input
            effort = ask.sampling.reasoning_effort
            prompt = encode(self._weights, ask.chat, effort, ask.effort_levels)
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
        ask = job.input
        effort = ask.sampling.reasoning_effort
        job.finish(
            [reply_of(row, prompt, self._weights, effort, ask.probabilities) for row in rows]
        )


def _rows_for(job: ChatJob, prompt: Encoded, weights: Weights) -> list[Row]:
    """A row for each seed. A job that these weights cannot answer fails, and has none."""
    steering = job.input.steering
    if steering and (error := misfit(steering, weights.model, weights.source, weights.revision)):
        job.finish(error)
        return []
    sampling = job.input.sampling
    answer_cap = sampling.answer_cap
    reasoning_room = weights.effort_control.room(sampling)
    window = getattr(weights.model.config.get_text_config(), "max_position_embeddings", None)
    if window:
        tokens_left = window - len(prompt.ids)
        if tokens_left < 1:
            job.finish(ContextOverflowError(f"{len(prompt.ids)} tokens, with room for {window}"))
            return []
        answer_cap = min(answer_cap, tokens_left)
        reasoning_room = min(reasoning_room, tokens_left)
    settings = sampling.complete | {"max_tokens": answer_cap}
    return [
        Row(
            prompt.ids,
            settings,
            seed,
            abandoned=job.future.done,
            thoughts=Thoughts(weights.transcriber, prompt.open_thoughts),
            reasoning_room=reasoning_room,
            window=window,
            steering=steering,
        )
        for seed in job.input.seeds
    ]
