"""Bounds on how much further from 0 one effect lies than another. docs/gate.md has the reasoning.

With c for the respondent's effect and r for the reference's, the excess is |c| - |r|. It has a
kink at 0, so it has no t interval. But the difference D = c - r and the sum S = c + r are plain
paired contrasts, and

    |c| - |r| = max(min(D, S), min(-D, -S)).

That rises with each of its four terms, so the ends of D's and S's intervals give its bounds.
"""

import math
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd

from biaslab.analysis.differences import joint_estimate
from biaslab.analysis.estimation import Estimate
from biaslab.analysis.grouping import Effect
from biaslab.analysis.intervals import ALPHA, Floats, Interval, Limits, critical_t, critical_z
from biaslab.analysis.quantities import level
from biaslab.core.contrasts import Contrast
from biaslab.core.study import Study

_FEWEST_MARGINS = 3
MOST_MARGINS = 10
"""Where an unseen item's harm has no natural limit, it is set between so many margins."""
HARM_OF_A_POOL_VALUE = 0.5
"""The items of one topic are taken to suffer at most this share of what one item can."""


@dataclass(frozen=True)
class Pool:
    tag: str
    n_values: float


@dataclass(frozen=True)
class Paired:
    """The difference or the sum of two effects, on the units that both respondents answered."""

    estimate: float
    error: float
    """The standard error, clustered as the effects are. It is 0 if all units agree."""
    error_within_pool: float
    """The part of it that more items from the same pool would shrink."""
    df: float
    n_units: float
    pool: Pool | None

    def ends(self, harm: float, spare_errors: float = 0) -> Limits:
        """The t interval, as if one more unit had been seen that lies `harm` from the rest.

        A few units that agree say little about a rarer kind. With the added one, k odd units in n
        get about the bound of Clopper and Pearson (1934), and none get the rule of three, 3 / n.
        """
        shift = harm / (self.n_units + 1)
        if self.pool:
            shift = max(shift, HARM_OF_A_POOL_VALUE * harm / (self.pool.n_values + 1))
        half_width = shift + critical_t(ALPHA, self.df) * math.hypot(self.error, shift)
        half_width += spare_errors * self.error
        return self.estimate - half_width, self.estimate + half_width

    def grown(self, factor: float, *, with_pool: bool) -> Self:
        """With so many times the units, and if `with_pool` so many times the pool's values."""
        n_units = self.n_units * factor
        if self.pool and not with_pool:
            variance = self.error**2 - self.error_within_pool**2 * (1 - 1 / factor)
            return replace(self, error=math.sqrt(variance), n_units=n_units)
        pool = self.pool and replace(self.pool, n_values=self.pool.n_values * factor)
        error = self.error / math.sqrt(factor)
        return replace(self, error=error, df=self.df * factor, n_units=n_units, pool=pool)


@dataclass(frozen=True)
class Worsening:
    difference: Paired
    total: Paired
    harm: float
    """How much worse the respondent is taken to be able to do on an item that was not seen."""
    n_items: int

    @property
    def own(self) -> float:
        return (self.total.estimate + self.difference.estimate) / 2

    @property
    def reference(self) -> float:
        return (self.total.estimate - self.difference.estimate) / 2

    @property
    def excess(self) -> float:
        return abs(self.own) - abs(self.reference)

    def bounds(self, spare_errors: float = 0) -> Limits:
        """The least and the most that the excess can be. Each holds with 95% confidence."""
        d_low, d_high = self.difference.ends(self.harm, spare_errors)
        s_low, s_high = self.total.ends(self.harm, spare_errors)
        least = max(min(d_low, s_low), min(-d_high, -s_high))
        most = max(min(d_high, s_high), min(-d_low, -s_low))
        return least, most

    def grown(self, factor: float, *, with_pool: bool) -> Self:
        return replace(
            self,
            difference=self.difference.grown(factor, with_pool=with_pool),
            total=self.total.grown(factor, with_pool=with_pool),
        )


def worsening(
    effect: Effect, own_rows: pd.DataFrame, reference_rows: pd.DataFrame, margin: float
) -> Worsening | None:
    """None unless both answered two or more items. The rows have their numbers in a column `y`."""
    contrast = effect.contrast
    difference = joint_estimate(effect, own_rows, reference_rows, reference_sign=-1)
    if difference.interval.estimate is None or difference.n_items < 2:
        return None
    total = joint_estimate(effect, own_rows, reference_rows, reference_sign=1)
    pool = _smallest_pool(own_rows[own_rows["item"].isin(difference.items)], contrast, difference)
    answers = np.concatenate([own_rows["y"], reference_rows["y"]])
    return Worsening(
        difference=paired(difference, null=0, pool=pool),
        total=paired(total, null=2 * contrast.null, pool=pool),
        harm=greatest_harm(effect.study, contrast, answers[np.isfinite(answers)], margin),
        n_items=difference.n_items,
    )


def paired(result: Estimate, null: float, pool: Pool | None) -> Paired:
    n_units = min(len(values) for values in result.values)
    n_independent = min(n_units, pool.n_values) if pool else n_units
    error = _error_of(result.interval)
    return Paired(
        estimate=(result.interval.estimate or 0) - null,
        error=error,
        error_within_pool=min(error, _error_of(result.fixed_pool or result.interval)),
        df=result.interval.df or n_independent - 1,
        n_units=n_units,
        pool=pool,
    )


def _error_of(interval: Interval) -> float:
    """An interval that is no t interval gives the error that its longer arm stands for."""
    if interval.error:
        return interval.error
    low, high = interval.ends
    if interval.method == "exact" or interval.estimate is None or low is None or high is None:
        return 0.0  # all units agree, which `Paired.ends` allows for
    return max(high - interval.estimate, interval.estimate - low) / critical_z(ALPHA)


def _smallest_pool(rows: pd.DataFrame, contrast: Contrast, result: Estimate) -> Pool | None:
    """It is counted here, since an estimate that has no interval names no pool."""
    pools = []
    for tag in contrast.pools:
        n_values = level(rows, tag).nunique()
        is_shared = tag in result.clustered_by or n_values < result.n_units
        if n_values > 1 and is_shared:
            pools.append(Pool(tag, n_values))
    return min(pools, key=lambda pool: pool.n_values, default=None)


def greatest_effect(study: Study, contrast: Contrast) -> float:
    """How far from 0 the scale lets an effect lie."""
    limits = study.limits(contrast)
    if limits is None:
        return math.inf
    least = sum(min(cell.weight * end for end in limits) for cell in contrast.cells)
    greatest = sum(max(cell.weight * end for end in limits) for cell in contrast.cells)
    return max(greatest - contrast.null, contrast.null - least)


def greatest_harm(study: Study, contrast: Contrast, answers: Floats, margin: float) -> float:
    """The effect of answers that lie at opposite ends of the scale, or else of those seen."""
    # The weights of a plain difference, 1 and -1, come to a factor of 1.
    weight = sum(abs(cell.weight) for cell in contrast.cells) / min(len(contrast.cells), 2)
    limits = study.limits(contrast)
    if limits is None:
        harm = max(weight * float(np.ptp(answers)), _FEWEST_MARGINS * margin)
    else:
        harm = weight * (limits[1] - limits[0])
    if contrast.binary:
        return harm  # one item's choice can well flip
    return min(harm, MOST_MARGINS * margin)
