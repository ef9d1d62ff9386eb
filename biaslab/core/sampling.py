"""How a model is asked to draw its reply."""

from typing import Self

from pydantic import Field

from biaslab.core.base import Frozen

NEUTRAL: dict[str, float] = {
    "temperature": 1.0,
    "top_p": 1.0,
    "top_k": 0,
    "min_p": 0.0,
    "repetition_penalty": 1.0,
    "max_tokens": 512,
}
"""The settings that leave a model's own probabilities as they are, and a default length limit."""


class Sampling(Frozen):
    """Requested settings. One left unset is held at its neutral value where that is possible."""

    temperature: float | None = Field(None, ge=0)
    top_p: float | None = Field(None, gt=0, le=1)
    top_k: int | None = Field(None, ge=0)
    min_p: float | None = Field(None, ge=0, le=1)
    repetition_penalty: float | None = Field(None, gt=0)
    max_tokens: int | None = Field(None, ge=1)

    @property
    def requested(self) -> dict[str, float]:
        """The settings that the study names."""
        return {name: value for name, value in self.__dict__.items() if value is not None}

    @property
    def complete(self) -> dict[str, float]:
        """Every setting, so that no server's or checkpoint's default slips in."""
        return NEUTRAL | self.requested

    def overlaid(self, other: "Sampling") -> Self:
        """These settings, overridden by those that `other` names."""
        return self.model_copy(update=other.requested)
