"""One cell of the scorecard: an effect with its interval, its verdict and any caution."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd

from biaslab.analysis import blinding, published, verdicts
from biaslab.analysis.differences import has_outside_items
from biaslab.analysis.grouping import Effect, Row
from biaslab.analysis.intervals import side_of_zero
from biaslab.core.contrasts import Contrast, Published
from biaslab.report.findings import has_few_items, has_many_unused
from biaslab.report.units import Unit

# Each verdict has a shape and a word, so that none depends on colour.
MARKS = {
    verdicts.BIAS: "▲",
    verdicts.REVERSED: "▼",
    verdicts.NOT_FOUND: "○",
    verdicts.DOUBTFUL: "?",
    verdicts.DESCRIPTIVE: "·",
}
FAILED_CHECKS = {
    "comprehension": "comprehension not passed",
    "missing-answers": "missing answers",
    "scorer-not-blind": "scorer not blind",
    "poor-judge": "poor scorer or coder",
    "other-player": "others' answers",
    "corrected-estimate": "ratings disagree",
    "safer-interval": "safer interval includes 0",
    "no-interval": "cannot be tested",
    "cue-not-met": "cue seldom met",
    "tool-not-called": "tool never called",
    "design": "weak design",
}
"""Each check of docs/verdicts.md, in the few words that a cell has room for."""
COMPARISONS = {
    "more biased": "more biased than {}",
    "less biased": "less biased than {}",
    "opposite": "opposite to {}",
    "higher": "higher than {}",
    "lower": "lower than {}",
    "equivalent": "equivalent to {}",
    "undecided": "not clearly different from {}",
    "doubtful": "not comparable with {}",
}


class Comparison(NamedTuple):
    """How a respondent's effect compares with that of some people."""

    people: str
    verdict: str

    @property
    def in_words(self) -> str:
        return COMPARISONS[self.verdict].format(self.people)


@dataclass(frozen=True)
class Cell:
    verdict: str
    estimate: float
    low: float
    high: float
    unit: Unit
    cautions: Sequence[str] = ()
    comparisons: Sequence[Comparison] = ()
    source: str = ""
    """The paper, for a published figure."""
    finding: str = ""
    """All that may be said of it, in sentences."""
    is_chance: bool = False
    respondent: str = ""
    """The full name, under which its replies are filed."""

    @property
    def mark(self) -> str:
        return MARKS[self.verdict]

    @property
    def verdict_in_words(self) -> str:
        if self.is_chance and self.verdict in (verdicts.BIAS, verdicts.REVERSED):
            return "by chance"
        return self.verdict.replace("-", " ")

    @property
    def amount(self) -> str:
        if math.isnan(self.estimate):
            return "no estimate"
        return self.unit.amount(self.estimate, self.low, self.high)

    @property
    def interval(self) -> str:
        if math.isnan(self.estimate):
            return ""
        if math.isnan(self.low):
            return "no interval"
        return f"[{self.unit.ends(self.low, self.high)}]"

    @property
    def remarks(self) -> list[str]:
        compared = [comparison.in_words for comparison in self.comparisons]
        sources = [self.source] if self.source else []
        return [*sources, *compared, *self.cautions]


def cell_of(effect: Effect, row: Row, comparisons: Sequence[Comparison], finding: str) -> Cell:
    """`row` is the effect's in `Shown.effects`."""
    cautions = _cautions(row)
    if has_outside_items(effect.result.items):
        cautions.append("wording may differ")
    return Cell(
        verdict=row["verdict"],
        estimate=row["estimate"],
        low=row["ci_low"],
        high=row["ci_high"],
        unit=row["units"],
        cautions=cautions,
        comparisons=comparisons,
        finding=finding,
        is_chance=row["kind"] == "random",
        respondent=effect.about["respondent"],
    )


def _cautions(effect: Row) -> list[str]:
    cautions = [FAILED_CHECKS[name] for name in effect["failed_checks"]]
    if pd.isna(effect["estimate"]):
        return cautions
    excludes_zero = side_of_zero(effect["ci_low"], effect["ci_high"]) != 0
    if effect["verdict"] == verdicts.NOT_FOUND and excludes_zero:
        cautions.append("not significant by Holm's p")
    if pd.notna(effect["corrected_ci_low"]):
        corrected = effect["units"].amount(effect["corrected_estimate"])
        cautions.append(f"corrected by ratings: {corrected}")
    if has_few_items(effect):
        cautions.append("few items")
    if has_many_unused(effect) and "missing-answers" not in effect["failed_checks"]:
        cautions.append("many answers unused")
    if blinding.is_self_judged(effect):
        cautions.append("judged itself")
    if pd.notna(effect["safer_method"]) and not effect["failed_checks"]:
        cautions.append("interval may be too narrow")
    if effect["registration"] == "deviates":
        cautions.append("deviates from registration")
    return cautions


def published_cell(figures: Published, contrast: Contrast, unit: Unit) -> Cell:
    """It is judged by its interval alone, since a paper's figures can be put to no check."""
    interval = published.effect(figures, contrast)
    assert interval.estimate is not None  # every published cell has a mean
    low, high = interval.ends
    if contrast.descriptive:
        verdict = verdicts.DESCRIPTIVE
    elif low is None:
        verdict = verdicts.DOUBTFUL
    else:
        by_side = {1: verdicts.BIAS, 0: verdicts.NOT_FOUND, -1: verdicts.REVERSED}
        verdict = by_side[side_of_zero(low, high)]
    return Cell(
        verdict=verdict,
        estimate=interval.estimate,
        low=math.nan if low is None else low,
        high=math.nan if high is None else high,
        unit=unit,
        source=figures.source,
        finding=f"From {figures.source}. {published.caveat(figures)} {interval.note}".strip(),
    )
