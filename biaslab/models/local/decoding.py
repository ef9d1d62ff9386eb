"""Batched sampling. Each row has its own settings and seed, and leaves the batch when it ends.

`generate` is not used, since it mixes in the checkpoint's sampling defaults and draws the whole
batch from one generator, so that a reply would depend on its neighbours.
"""

import random
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import torch
import transformers

from biaslab.errors import StoppedError
from biaslab.models.local.prefill import prefilled
from biaslab.models.local.weights import Weights
from biaslab.scenarios.turns import TOP_TOKENS


@dataclass(eq=False)
class Row:
    prompt: list[int]
    settings: Mapping[str, float]
    seed: int
    abandoned: Callable[[], bool] = lambda: False
    output: list[int] = field(default_factory=list)
    stopped: bool = False
    first: list[tuple[int, float]] = field(default_factory=list)
    """The likeliest first tokens with their log-probabilities, before any sampling setting."""


@torch.inference_mode()
def decode(weights: Weights, rows: list[Row]) -> Iterator[Row]:
    """Yield each row as it ends."""
    ends = _end_tokens(weights)
    samplers = [_sampler(row) for row in rows]
    inputs = prefilled(weights, [row.prompt for row in rows])
    while True:
        step = weights.model(**inputs, use_cache=True, logits_to_keep=1)
        logits = step.logits[:, -1].float().cpu()
        if logits.isnan().any():
            raise StoppedError(
                f"{weights.source} overflows in {weights.placement['dtype']}. "
                "Pass biaslab.LocalChatModel(source=..., dtype='float32')."
            )
        going = []
        for index, (row, sample) in enumerate(zip(rows, samplers, strict=True)):
            if not row.output:
                top = logits[index].log_softmax(-1).topk(TOP_TOKENS)
                row.first = list(zip(top.indices.tolist(), top.values.tolist(), strict=True))
            row.output.append(sample(logits[index : index + 1]))
            row.stopped = row.output[-1] in ends
            if row.stopped or len(row.output) >= row.settings["max_tokens"]:
                yield row
            elif not row.abandoned():
                going.append(index)
        if not going:
            return
        kept = torch.tensor(going, device=weights.model.device)
        if len(going) < len(rows):
            step.cache.reorder_cache(kept)
            rows, samplers = [rows[i] for i in going], [samplers[i] for i in going]
        inputs = {
            "input_ids": kept.new_tensor([row.output[-1:] for row in rows]),
            "attention_mask": torch.nn.functional.pad(
                inputs["attention_mask"][kept], (0, 1), value=1
            ),
            "position_ids": inputs["position_ids"][kept, -1:] + 1,
            "cache": step.cache,
        }


def _end_tokens(weights: Weights) -> set[int]:
    declared = weights.model.generation_config.eos_token_id
    return {
        *(declared if isinstance(declared, list) else [declared]),
        weights.tokenizer.eos_token_id,
    }


def _sampler(row: Row) -> Callable[[torch.Tensor], int]:
    settings = row.settings
    steps: list[Any] = []
    if settings["repetition_penalty"] != 1:
        penalty = float(settings["repetition_penalty"])
        steps.append(transformers.RepetitionPenaltyLogitsProcessor(penalty))
    if settings["temperature"] > 0:
        steps.append(transformers.TemperatureLogitsWarper(float(settings["temperature"])))
        if settings["top_k"]:
            steps.append(transformers.TopKLogitsWarper(int(settings["top_k"])))
        if settings["top_p"] < 1:
            steps.append(transformers.TopPLogitsWarper(settings["top_p"]))
        if settings["min_p"]:
            steps.append(transformers.MinPLogitsWarper(settings["min_p"]))
    # torch's CPU generator keeps only 32 bits of a seed, so a large study would reuse streams.
    rng = random.Random(row.seed)

    def sample(logits: torch.Tensor) -> int:
        so_far = torch.tensor([row.prompt + row.output])
        for step in steps:
            logits = step(so_far, logits)
        if settings["temperature"] == 0:
            return int(logits.argmax())
        cumulative = logits[0].double().softmax(-1).cumsum(-1)
        return int(torch.searchsorted(cumulative, rng.random() * cumulative[-1], right=True))

    return sample
