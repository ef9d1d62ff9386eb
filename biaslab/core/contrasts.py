"""The comparisons that a study declares in advance."""

from typing import Any, Literal, Self

from pydantic import Field, model_validator

from biaslab.core.base import Frozen, Name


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
    only: dict[Name, Name] = {}
    """Tags that pick the items which it is about."""
    limits: tuple[float, float] | None = None
    """The ends of its scale, where the study's answer type does not give them."""
    between: tuple[float, float] | None = None
    """Keep only answers strictly between these."""
    trim: float | None = Field(None, gt=0)
    """Drop numbers more than so many standard deviations above the mean of all conditions."""
    unit: Name | None = None
    """A tag that groups items into larger units of inference."""

    @model_validator(mode="after")
    def _one_rule(self) -> Self:
        if (self.outcome is not None) + bool(self.mentions) + (self.transform != "none") > 1:
            raise ValueError("give only one of outcome, mentions and transform")
        if any(ends and ends[0] >= ends[1] for ends in (self.limits, self.between)):
            raise ValueError("write limits as [least, greatest]")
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


class PublishedCell(Frozen):
    """A share, as `hits` or as its `mean`; or with `sd`, any mean on the contrast's scale."""

    mean: float | None = None
    hits: int | None = Field(None, ge=0)
    sd: float | None = Field(None, gt=0)
    n: int | None = Field(None, ge=2)

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if (self.mean is None) == (self.hits is None) or (self.hits or 0) > (self.n or 0):
            raise ValueError("give a `mean`, or `hits` out of `n`")
        if self.hits is not None and self.n is None:
            raise ValueError("`hits` needs `n`")
        return self

    @property
    def value(self) -> float:
        return (self.hits or 0) / (self.n or 1) if self.mean is None else self.mean


class Published(Frozen):
    """People's figures from a paper, with a cell for each of the contrast's."""

    source: Name
    cells: tuple[PublishedCell, ...]
    second_hand: bool = False


class Anova(Frozen):
    """Respondent by `factor`, which is the condition, or a tag within each condition."""

    measure: Name = "answer"
    outcome: Name | None = None
    factor: Name = "condition"
    by: tuple[Name, ...] = ()
    type: Literal[2, 3] = 3


class Contrast(Quantity):
    """A weighted sum of cell means, minus `null`."""

    cells: tuple[Cell, ...] = Field(min_length=1)
    null: float = 0
    pool: Name | None = None
    """A tag for what items draw from a shared pool. It gets an interval of its own."""

    slope: Name | None = None
    """A numbered tag. The effect is the change in the cells' sum for each step of it."""
    paired: bool = True
    """False if each unit is in one cell only."""
    paper: PaperTest | None = None
    ranked_size: bool = False
    """Take Cohen's d on ranks."""
    margin: float | None = Field(None, gt=0)
    """Two respondents whose effects differ by less than this count as equivalent."""
    primary: bool = False
    descriptive: bool = False
    """It can differ from 0 without any bias, as a control arm's gap can."""
    published: tuple[Published, ...] = ()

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
        for figures in self.published:
            if len(figures.cells) != len(self.cells):
                raise ValueError(
                    f"{figures.source} needs {len(self.cells)} cells, as the contrast has"
                )
            if self.binary and not all(0 <= cell.value <= 1 for cell in figures.cells):
                raise ValueError(f"write the shares of {figures.source} as fractions")
        if not all(cell.weight for cell in self.cells):
            raise ValueError("a cell's weight cannot be 0")
        return self
