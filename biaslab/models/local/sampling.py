"""Drawing tokens. Each row has its own settings and seed, so no reply depends on its neighbours.

`generate` is not used, since it mixes in the checkpoint's sampling defaults and draws a whole batch
from one generator.
"""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import torch

from biaslab.core.turns import TOP_TOKENS
from biaslab.errors import StoppedError
from biaslab.models.local.weights import Weights

_LIKELIEST = 128


@dataclass(eq=False)
class Row:
    """One reply in the making."""

    prompt: list[int]
    settings: Mapping[str, float]
    seed: int
    abandoned: Callable[[], bool] = lambda: False
    output: list[int] = field(default_factory=list)
    stopped: bool = False
    first: list[tuple[int, float]] = field(default_factory=list)
    """The likeliest first tokens with their log-probabilities, before any sampling setting."""

    def __post_init__(self) -> None:
        # torch's CPU generator keeps only 32 bits of a seed, so a large study would reuse streams.
        self.rng = random.Random(self.seed)

    @property
    def ended(self) -> bool:
        return self.stopped or len(self.output) >= self.settings["max_tokens"]


def extend(weights: Weights, rows: Sequence[Row], logits: torch.Tensor) -> None:
    """Add a token to each of the rows, which so far are all the same, and have these logits."""
    if logits.max().isnan():
        raise StoppedError(
            f"{weights.source} overflows in {weights.placement['dtype']}. "
            "Pass biaslab.LocalChatModel(source=..., dtype='float32')."
        )
    if opening := [row for row in rows if not row.output]:
        top = logits.log_softmax(-1).topk(TOP_TOKENS)
        first = list(zip(top.indices.tolist(), top.values.tolist(), strict=True))
        for row in opening:
            row.first = first
    alike: dict[tuple[float, ...], list[Row]] = {}
    for row in rows:
        alike.setdefault(tuple(row.settings.values()), []).append(row)
    for own in alike.values():
        tokens, chances = distribution(logits, own[0].settings, own[0].prompt + own[0].output)
        cumulative = chances.cumsum(-1, dtype=torch.float64)
        lots = torch.tensor([row.rng.random() for row in own], dtype=torch.float64) * cumulative[-1]
        for row, token in zip(
            own, tokens[torch.searchsorted(cumulative, lots, right=True)].tolist(), strict=True
        ):
            row.output.append(token)
            row.stopped = token in weights.end_tokens


def distribution(
    logits: torch.Tensor, settings: Mapping[str, float], so_far: list[int]
) -> tuple[torch.Tensor, torch.Tensor]:
    """The tokens that can be drawn, and their weights, by transformers' rules and in its order.

    Its own top-p sorts the whole vocabulary, which takes longer than a small model's step.
    """
    if (penalty := settings["repetition_penalty"]) != 1:
        logits, seen = logits.clone(), logits[so_far]
        logits[so_far] = torch.where(seen < 0, seen * penalty, seen / penalty)
    if settings["temperature"] == 0:
        return logits.argmax()[None], torch.ones(1)
    chances = ((logits - logits.max()) / settings["temperature"]).softmax(-1)
    if 0 < settings["top_k"] < len(logits):
        chances = chances.masked_fill(logits < logits.topk(int(settings["top_k"])).values[-1], 0)
    if settings["top_p"] < 1:
        wanted, top = settings["top_p"] * chances.sum(), chances.topk(min(_LIKELIEST, len(logits)))
        values, tokens = top if top.values.sum() >= wanted else chances.sort(descending=True)
        kept = values.cumsum(-1) - values < wanted
        chances, tokens = values[kept], tokens[kept]
    else:
        tokens = torch.arange(len(logits))
    return tokens, chances.masked_fill(chances < settings["min_p"] * chances.max(), 0)
