"""The figures that a study declares."""

from typing import Literal, Self

from pydantic import model_validator

from biaslab.core.base import Frozen, Name


class Figure(Frozen):
    """A figure of the study's results. docs/studies.md describes each kind."""

    kind: Literal["dumbbell", "fingerprint", "histograms", "forest", "shares", "lines"]
    summaries: tuple[Name, ...] = ()
    contrasts: tuple[Name, ...] = ()
    along: Name | None = None
    relative_to: Name | None = None
    axis: str = ""

    @model_validator(mode="after")
    def _has_what_it_draws(self) -> Self:
        if self.kind == "dumbbell" and len(self.summaries) != 2:
            raise ValueError("a dumbbell joins two `summaries`")
        if self.kind == "lines" and not self.along:
            raise ValueError("name the tag that the lines run `along`")
        if self.kind == "shares" and not self.summaries:
            raise ValueError("name the `summaries` to stack")
        return self
