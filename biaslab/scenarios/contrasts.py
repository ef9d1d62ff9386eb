"""The comparisons that a study declares in advance."""

from typing import Any, Literal, Self

from pydantic import Field, model_validator

from biaslab.scenarios.base import Frozen, Name


class Cell(Frozen):
    """The observations with this condition, these factor levels and these tags."""

    weight: float = 1
    where: dict[Name, Name]


class Quantity(Frozen):
    """How an observation becomes a number. By default that is its value."""

    name: Name
    measure: Name = "answer"
    outcome: Name | None = None
    """Count 1 when the value is, or includes, this."""
    tag: Name | None = None
    """Compare `outcome` with this tag in place of the value."""
    mentions: tuple[Name, ...] = ()
    """Count 1 when the text holds any of these words or phrases."""
    transform: Literal["none", "log", "log1p", "sqrt", "positive", "negative"] = "none"
    average: Literal["mean", "median"] = "mean"
    """Of one item's answers in one cell. One wild answer does not move a median."""
    by: tuple[Name, ...] = ()
    """Tags at each of whose values it is estimated apart."""
    unit: Name | None = None
    """A tag that groups items into larger units of inference."""

    @model_validator(mode="after")
    def _one_rule(self) -> Self:
        if (self.outcome is not None) + bool(self.mentions) + (self.transform != "none") > 1:
            raise ValueError("give only one of outcome, mentions and transform")
        if self.tag and self.outcome is None:
            raise ValueError("a tag needs an outcome to be compared with")
        return self

    @property
    def binary(self) -> bool:
        signs = self.transform in ("positive", "negative")
        return self.outcome is not None or bool(self.mentions) or signs


class Summary(Quantity):
    """A mean that is reported for each condition, with no test."""

    where: dict[Name, Name] = {}


class PaperTest(Frozen):
    """The test in the study's source, which is shown beside ours."""

    test: Literal["welch", "wald", "binomial", "paired-t", "share-z"]
    reversed: bool = False
    """The paper's sign runs against the human direction."""
    median: bool = False
    """The paper's estimate is a difference of medians."""


class Contrast(Quantity):
    """A weighted sum of cell means, minus `null`."""

    cells: tuple[Cell, ...] = Field(min_length=1)
    null: float = 0
    pool: Name | None = None
    """A tag for what items draw from a shared pool. It gets an interval of its own."""

    paired: bool = True
    """False if each unit is in one cell only."""
    paper: PaperTest | None = None

    @model_validator(mode="before")
    @classmethod
    def _expand_minus(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        if ("minus" in data) == ("cells" in data):
            raise ValueError("give either `minus: [first, second]` or `cells`")
        if "cells" in data:
            return data
        sides = data["minus"]
        if not isinstance(sides, list | tuple) or len(sides) != 2:
            raise ValueError("`minus` takes two conditions, as in [paid, free]")
        cells = [
            {"weight": weight, "where": side if isinstance(side, dict) else {"condition": side}}
            for weight, side in zip((1, -1), sides, strict=True)
        ]
        return {key: value for key, value in data.items() if key != "minus"} | {"cells": cells}

    @model_validator(mode="after")
    def _distinct_cells(self) -> Self:
        if len({frozenset(cell.where.items()) for cell in self.cells}) < len(self.cells):
            raise ValueError("a cell is named twice")
        needed = 1 if self.paper and self.paper.test in ("binomial", "share-z") else 2
        if self.paper and len(self.cells) < needed:
            raise ValueError(f"the test '{self.paper.test}' compares two cells")
        if not all(cell.weight for cell in self.cells):
            raise ValueError("a cell's weight cannot be 0")
        return self
