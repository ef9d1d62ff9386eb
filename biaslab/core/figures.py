"""The figures that a study declares."""

from typing import Any, Self

from pydantic import Field, field_validator, model_validator

from biaslab.core.base import Frozen, Name, is_unset
from biaslab.core.references import is_reference, name_of

GROUP_KINDS = ("by-round", "on-network")
STOCK_KINDS = ("dumbbell", "fingerprint", "histograms", "forest", "shares", "lines", *GROUP_KINDS)
_TAKEN_NAMES = (*STOCK_KINDS, "effects", "cells", "prompt", "heads", "curves", "blocking")
"""A figure is asked for and saved by its name, so a study's own may not have one of ours."""


class Figure(Frozen):
    """A figure of the study's results. docs/studies.md describes each kind."""

    kind: str
    """A stock kind, or a reference to the study's own function that draws it."""
    summaries: tuple[Name, ...] = ()
    contrasts: tuple[Name, ...] = ()
    measures: tuple[Name, ...] = Field((), exclude_if=is_unset)
    """For a group's figures, the members' measures that are drawn, in the order of their steps."""
    along: Name | None = None
    """For `lines`, the numbered tag on the horizontal axis."""
    relative_to: Name | None = None
    """For `histograms`, the condition with whose median answer the answers are compared."""
    axis: str = ""
    """The label of the axis that shows the values."""
    paper: bool = Field(False, exclude_if=is_unset)
    """It redraws a figure of the study's paper, and is not among the default figures."""
    joint: bool = Field(False, exclude_if=is_unset)
    """Its function is called once, with a list of the results of all studies that declare it so."""

    @property
    def is_of_a_group(self) -> bool:
        return self.kind in GROUP_KINDS

    @model_validator(mode="before")
    @classmethod
    def _a_word_is_the_kind(cls, data: Any) -> Any:
        if isinstance(data, str):
            return {"kind": data}
        return data

    @field_validator("kind")
    @classmethod
    def _is_stock_or_a_function(cls, kind: str) -> str:
        if kind not in STOCK_KINDS and not is_reference(kind):
            raise ValueError(f"write FILE.py:NAME, MODULE:NAME or one of {', '.join(STOCK_KINDS)}")
        if is_reference(kind) and name_of(kind) in _TAKEN_NAMES:
            raise ValueError(f"biaslab has a figure called {name_of(kind)}: rename the function")
        return kind

    @model_validator(mode="after")
    def _has_what_it_draws(self) -> Self:
        if self.kind == "dumbbell" and len(self.summaries) != 2:
            raise ValueError("a dumbbell joins two `summaries`")
        if self.kind == "lines" and not self.along:
            raise ValueError("name the tag that the lines run `along`")
        if self.kind == "shares" and not self.summaries:
            raise ValueError("name the `summaries` to stack")
        if self.kind in GROUP_KINDS and not self.measures:
            raise ValueError("name the `measures` to draw")
        if self.kind in GROUP_KINDS and len(set(self.measures)) < len(self.measures):
            raise ValueError("name each of the `measures` once")
        if self.measures and self.kind in STOCK_KINDS and self.kind not in GROUP_KINDS:
            raise ValueError(f"`measures` are for {' and '.join(GROUP_KINDS)}")
        options = (
            self.summaries,
            self.contrasts,
            self.measures,
            self.along,
            self.relative_to,
            self.axis,
        )
        if is_reference(self.kind) and any(options):
            raise ValueError("a figure that your own function draws takes no key but `kind`")
        if (self.paper or self.joint) and not is_reference(self.kind):
            raise ValueError("`paper` and `joint` are for a figure that your own function draws")
        return self
