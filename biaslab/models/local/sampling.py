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
"""Top-p looks first among this many of the likeliest tokens, which nearly always suffice."""


@dataclass(eq=False)
class Row:
    """One reply in the making."""

    prompt: list[int]
    settings: Mapping[str, float]
    seed: int
    abandoned: Callable[[], bool] = lambda: False
    """Tells whether nobody waits for the reply any more."""
    output: list[int] = field(default_factory=list)
    stopped: bool = False
    """Whether the model has written an end token."""
    first_tokens: list[tuple[int, float]] = field(default_factory=list)
    """The likeliest first tokens with their log-probabilities, before any sampling setting."""

    def __post_init__(self) -> None:
        # torch's CPU generator keeps only 32 bits of a seed, so a large study would reuse streams.
        self.rng = random.Random(self.seed)

    @property
    def tokens(self) -> list[int]:
        return self.prompt + self.output

    @property
    def ended(self) -> bool:
        return self.stopped or len(self.output) >= self.settings["max_tokens"]

    @property
    def goes_on(self) -> bool:
        return not (self.ended or self.abandoned())


def draw_next_tokens(weights: Weights, rows: Sequence[Row], logits: torch.Tensor) -> None:
    """Add a token to each of the rows, which have the same tokens so far and these logits."""
    if logits.max().isnan():
        raise StoppedError(
            f"{weights.source} overflows in {weights.placement['dtype']}. "
            "Pass biaslab.LocalChatModel(source=..., dtype='float32')."
        )
    _record_first_tokens(rows, logits)
    rows_by_settings: dict[tuple[float, ...], list[Row]] = {}
    for row in rows:
        rows_by_settings.setdefault(tuple(row.settings.values()), []).append(row)
    for alike_rows in rows_by_settings.values():
        for row, token in zip(alike_rows, _draw(alike_rows, logits), strict=True):
            row.output.append(token)
            row.stopped = token in weights.end_tokens


def _record_first_tokens(rows: Sequence[Row], logits: torch.Tensor) -> None:
    starting_rows = [row for row in rows if not row.output]
    if not starting_rows:
        return
    likeliest = logits.log_softmax(-1).topk(TOP_TOKENS)
    first_tokens = list(zip(likeliest.indices.tolist(), likeliest.values.tolist(), strict=True))
    for row in starting_rows:
        row.first_tokens = first_tokens


def _draw(rows: list[Row], logits: torch.Tensor) -> list[int]:
    """A token for each of these rows with equal settings, by inverting the cumulative chances."""
    tokens, chances = distribution(logits, rows[0].settings, rows[0].tokens)
    cumulative = chances.cumsum(-1, dtype=torch.float64)
    uniform = torch.tensor([row.rng.random() for row in rows], dtype=torch.float64)
    drawn = torch.searchsorted(cumulative, uniform * cumulative[-1], right=True)
    return tokens[drawn].tolist()


def distribution(
    logits: torch.Tensor, settings: Mapping[str, float], so_far: list[int]
) -> tuple[torch.Tensor, torch.Tensor]:
    """The tokens that can be drawn, and their chances, which need not add up to 1.

    The settings are applied by transformers' rules and in its order. Its own code is not used,
    since its top-p sorts the whole vocabulary, which takes longer than a small model's step.
    """
    if settings["repetition_penalty"] != 1:
        logits = _penalised(logits, so_far, settings["repetition_penalty"])
    if settings["temperature"] == 0:
        return logits.argmax()[None], torch.ones(1)
    chances = ((logits - logits.max()) / settings["temperature"]).softmax(-1)
    if 0 < settings["top_k"] < len(logits):
        lowest_kept = logits.topk(int(settings["top_k"])).values[-1]
        chances = chances.masked_fill(logits < lowest_kept, 0)
    if settings["top_p"] < 1:
        tokens, chances = _nucleus(chances, settings["top_p"])
    else:
        tokens = torch.arange(len(logits))
    least_chance = settings["min_p"] * chances.max()
    return tokens, chances.masked_fill(chances < least_chance, 0)


def _penalised(logits: torch.Tensor, tokens: list[int], penalty: float) -> torch.Tensor:
    """A copy in which these tokens' logits are divided by the penalty, or multiplied if below 0."""
    repeated = logits[tokens]
    penalised = logits.clone()
    penalised[tokens] = torch.where(repeated < 0, repeated * penalty, repeated / penalty)
    return penalised


def _nucleus(chances: torch.Tensor, top_p: float) -> tuple[torch.Tensor, torch.Tensor]:
    """The fewest tokens that together have the share `top_p` of the chances, and their chances."""
    wanted_mass = top_p * chances.sum()
    ranked_chances, ranked_tokens = chances.topk(min(_LIKELIEST, len(chances)))
    likeliest_suffice = ranked_chances.sum() >= wanted_mass
    if not likeliest_suffice:
        ranked_chances, ranked_tokens = chances.sort(descending=True)
    mass_before = ranked_chances.cumsum(-1) - ranked_chances
    kept = mass_before < wanted_mass
    return ranked_tokens[kept], ranked_chances[kept]
