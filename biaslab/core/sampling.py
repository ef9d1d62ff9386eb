"""How a model is asked to draw its reply."""

from typing import Any, Literal, Self

from pydantic import Field

from biaslab.core.base import Frozen, is_unset

NEUTRAL: dict[str, float] = {
    "temperature": 1.0,
    "top_p": 1.0,
    "top_k": 0,
    "min_p": 0.0,
    "repetition_penalty": 1.0,
    "max_tokens": 512,
}
"""The settings that leave a model's own probabilities as they are, and a default length limit."""

Effort = Literal["none", "minimal", "low", "medium", "high", "xhigh", "max"]

_ROOM_AT_EFFORT: dict[Effort | None, int] = {
    None: 8192,  # for a model that reasons without being asked to
    "minimal": 1024,
    "low": 4096,
    "medium": 8192,
    "high": 16384,
    "xhigh": 32768,
    "max": 49152,
}


class Sampling(Frozen):
    """Requested settings. One left unset is held at its neutral value where that is possible."""

    temperature: float | None = Field(None, ge=0)
    top_p: float | None = Field(None, gt=0, le=1)
    top_k: int | None = Field(None, ge=0)
    min_p: float | None = Field(None, ge=0, le=1)
    repetition_penalty: float | None = Field(None, gt=0)
    max_tokens: int | None = Field(None, ge=1)
    """The cap on the answer. Reasoning has room of its own."""
    reasoning_effort: Effort | None = Field(None, exclude_if=is_unset)
    """It has no neutral value. Left unset, a model reasons as much as it does by default."""
    reasoning_tokens: int | None = Field(None, ge=1, exclude_if=is_unset)
    """The room for reasoning, in place of the effort's usual room."""

    @property
    def requested(self) -> dict[str, Any]:
        """The settings that the study names."""
        return {name: value for name, value in self.__dict__.items() if value is not None}

    @property
    def complete(self) -> dict[str, float]:
        """Every sampler and the cap, so that no server's or checkpoint's default slips in."""
        requested = self.requested
        return {name: requested.get(name, neutral) for name, neutral in NEUTRAL.items()}

    @property
    def answer_cap(self) -> int:
        return int(self.complete["max_tokens"])

    @property
    def reasoning_room(self) -> int:
        """The tokens that a model gets besides the answer's, if it reasons."""
        if self.reasoning_effort == "none":
            return 0
        return self.reasoning_tokens or _ROOM_AT_EFFORT[self.reasoning_effort]

    @property
    def asks_for_reasoning(self) -> bool:
        return self.reasoning_effort not in (None, "none")

    def overlaid(self, other: "Sampling") -> Self:
        """These settings, overridden by those that `other` names."""
        return self.model_copy(update=other.requested)
