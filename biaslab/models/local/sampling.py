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
from biaslab.models.local.thoughts import Thoughts
from biaslab.models.local.weights import Weights

_LIKELIEST = 128
"""Top-p looks first among this many of the likeliest tokens, which nearly always suffice."""

Likeliest = list[tuple[int, float]]
"""The likeliest next tokens with their log-probabilities, before any sampling setting."""


@dataclass(eq=False)
class Row:
    """One reply in the making."""

    prompt: list[int]
    settings: Mapping[str, float]
    seed: int
    abandoned: Callable[[], bool] = lambda: False
    """Tells whether nobody waits for the reply any more."""
    thoughts: Thoughts | None = None
    """Finds where the answer begins. Without it, the whole reply is the answer."""
    reasoning_room: int = 0
    """The most tokens for thoughts. With none, thoughts count against the answer's cap."""
    window: int | None = None
    """The most tokens that the model takes, prompt included."""
    pauses_beyond: int | None = None
    """A length, prompt included, beyond which a decoder hands the row back as if it had ended."""
    output: list[int] = field(default_factory=list)
    stopped: bool = False
    """Whether the model has written an end token."""
    likeliest: dict[int, Likeliest] = field(default_factory=dict)
    """For each place in the output at which the answer might have begun."""

    def __post_init__(self) -> None:
        # torch's CPU generator keeps only 32 bits of a seed, so a large study would reuse streams.
        self.rng = random.Random(self.seed)

    @property
    def tokens(self) -> list[int]:
        return self.prompt + self.output

    @property
    def most_tokens(self) -> int:
        """The most that the whole reply can have."""
        allowed = int(self.settings["max_tokens"]) + self.reasoning_room
        if self.window:
            return min(allowed, self.window - len(self.prompt))
        return allowed

    @property
    def answer_start(self) -> int | None:
        """The index of the answer's first token in the output, or None if it has not begun."""
        if self.thoughts is None or not self.thoughts.have_begun:
            return 0
        return self.thoughts.answer_start

    @property
    def first_tokens(self) -> Likeliest:
        """The likeliest first tokens of the answer, given the thoughts that came before it."""
        if self.answer_start is None:
            return []
        return self.likeliest.get(self.answer_start, [])

    @property
    def may_begin_answer(self) -> bool:
        """Whether the next token could be the answer's first."""
        if self.thoughts is None:
            return not self.output
        return self.thoughts.answer_start is None and not self.thoughts.are_open

    @property
    def ended(self) -> bool:
        length = len(self.output)
        is_paused = self.pauses_beyond and len(self.prompt) + length > self.pauses_beyond
        return self.stopped or bool(is_paused) or length >= self._length_allowed()

    @property
    def goes_on(self) -> bool:
        return not (self.ended or self.abandoned())

    def add(self, token: int, *, is_end: bool) -> None:
        self.output.append(token)
        self.stopped = is_end
        if self.thoughts is None:
            return
        self.thoughts.follow(self.output, is_whole=is_end)
        # What looked like the start of a mark may turn out to be an answer that is past its cap.
        if self.thoughts.answer_start is not None and len(self.output) > self._length_allowed():
            del self.output[self._length_allowed() :]
            self.stopped = False

    def _length_allowed(self) -> int:
        """Thoughts that fill their room end the reply. They are never closed for the model."""
        if self.thoughts is None or not self.reasoning_room:
            return self.most_tokens
        if self.thoughts.are_open:
            return min(self.most_tokens, self.reasoning_room)
        if self.thoughts.answer_start is None:
            return self.most_tokens
        return min(self.most_tokens, self.thoughts.answer_start + int(self.settings["max_tokens"]))


def draw_next_tokens(weights: Weights, rows: Sequence[Row], logits: torch.Tensor) -> None:
    """Add a token to each of the rows, which have the same tokens so far and these logits."""
    if not logits.max().isfinite():
        dtype = weights.placement["dtype"]
        wider_dtype = "bfloat16" if dtype == "float16" else "float32"
        advice = f"Run it with --dtype {wider_dtype}, and another --db if it has replies there."
        if dtype == "float32":
            advice = "Its weights may be damaged."
        raise StoppedError(f"{weights.source} overflows in {dtype}. {advice}")
    _record_likeliest(rows, logits)
    rows_by_settings: dict[tuple[float, ...], list[Row]] = {}
    for row in rows:
        rows_by_settings.setdefault(tuple(row.settings.values()), []).append(row)
    for alike_rows in rows_by_settings.values():
        for row, token in zip(alike_rows, _draw(alike_rows, logits), strict=True):
            row.add(token, is_end=token in weights.end_tokens)


def _record_likeliest(rows: Sequence[Row], logits: torch.Tensor) -> None:
    starting_rows = [row for row in rows if row.may_begin_answer]
    if not starting_rows:
        return
    top = logits.log_softmax(-1).topk(TOP_TOKENS)
    likeliest = list(zip(top.indices.tolist(), top.values.tolist(), strict=True))
    for row in starting_rows:
        row.likeliest[len(row.output)] = likeliest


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
