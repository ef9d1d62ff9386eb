"""Intervals for the mean of one number per unit of inference, and for sums of such means."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
import scipy  # It imports each part on first use. `special` is quick, and `stats` is very slow.
from numpy.typing import NDArray

ALPHA = 0.05
Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Mask = NDArray[np.bool_]
Limits = tuple[float, float]
"""The lower and the upper end of an interval or a scale."""

_LEAST_ALPHA = 1e-300
"""The search for a p-value stops here, just above the smallest float."""
_LOG_P_TOLERANCE = 1e-11
_RELATIVE_ROUNDING_ERROR = 1e-12


@dataclass(frozen=True)
class Interval:
    """An estimate with its confidence interval and its two-sided p-value."""

    estimate: float | None = None
    method: str = "not estimable"
    ends_at: Callable[[float], Limits] | None = field(default=None, compare=False)
    """Gives the two ends at a two-sided alpha. It is None if there is no interval.

    Fieller's interval and the safer one near a scale's end give their 95% ends at every alpha.
    """
    p: float | None = None
    note: str = ""
    error: float | None = None
    """The standard error. Only a t interval has one."""
    df: float | None = None
    """The degrees of freedom. Only a t interval has them."""

    @cached_property
    def ends(self) -> tuple[float | None, float | None]:
        """The ends of the 95% interval."""
        return self.ends_at(ALPHA) if self.ends_at else (None, None)

    @property
    def ci_low(self) -> float | None:
        return self.ends[0]

    @property
    def ci_high(self) -> float | None:
        return self.ends[1]

    def clipped(self, span: Limits | None) -> Self:
        """This interval, cut where it reaches beyond `span`."""
        ends_at = self.ends_at
        if span is None or ends_at is None:
            return self
        return replace(self, ends_at=lambda alpha: clipped(ends_at(alpha), span))

    def scaled(self, weight: float, shift: float = 0) -> Self:
        """The interval of weight × this + shift."""
        estimate = None if self.estimate is None else weight * self.estimate + shift
        ends_at = self.ends_at
        if ends_at is None:
            return replace(self, estimate=estimate)

        def scaled_ends_at(alpha: float) -> Limits:
            # A negative weight swaps the ends.
            low, high = sorted(weight * end + shift for end in ends_at(alpha))
            return low, high

        error = None if self.error is None else abs(weight) * self.error
        return replace(self, estimate=estimate, ends_at=scaled_ends_at, error=error)

    def p_within(self, margin: float) -> float | None:
        """Two one-sided tests that the truth lies within ± margin (Schuirmann, 1987)."""
        p_above = self._one_sided_p(-margin, above=True)
        p_below = self._one_sided_p(margin, above=False)
        if p_above is None or p_below is None:
            return None
        return max(p_above, p_below)

    def _one_sided_p(self, value: float, *, above: bool) -> float | None:
        """The p-value for the claim that the truth lies above `value`, or else below it."""
        if self.estimate is None or self.ends_at is None:
            return None
        lead = self.estimate - value if above else value - self.estimate
        if self.error and self.df:
            return float(scipy.special.stdtr(self.df, -lead / self.error))
        tail = _p_by_inversion(self.ends_at, value) / 2
        return tail if lead > 0 else 1 - tail


def _p_by_inversion(ends_at: Callable[[float], Limits], value: float) -> float:
    """The least alpha at which an interval leaves out `value`."""

    # The search is over log alpha, so that a small p is as precise as a large one.
    def distance_outside(log_alpha: float) -> float:
        low, high = ends_at(math.exp(log_alpha))
        return max(low - value, value - high)

    least_log_alpha = float(np.log(_LEAST_ALPHA))
    greatest_log_alpha = 0.0  # an alpha of 1
    if distance_outside(greatest_log_alpha) <= 0:
        return 1.0
    if distance_outside(least_log_alpha) >= 0:
        return _LEAST_ALPHA
    # By halving, since scipy.optimize takes longer to import than a short run takes to analyse.
    includes, leaves_out = least_log_alpha, greatest_log_alpha
    while leaves_out - includes > _LOG_P_TOLERANCE:
        middle = (includes + leaves_out) / 2
        if distance_outside(middle) > 0:
            leaves_out = middle
        else:
            includes = middle
    return math.exp((includes + leaves_out) / 2)


def clipped(ends: Limits, span: Limits) -> Limits:
    low, high = ends
    least, greatest = span
    return max(low, least), min(high, greatest)


def side_of_zero(low: float | None, high: float | None) -> int:
    """1 if an interval lies wholly above 0, and -1 if wholly below. Any other, or none, gives 0."""
    if low is not None and low > 0:
        return 1
    if high is not None and high < 0:
        return -1
    return 0


def is_rounding_error(difference: float, scale: float) -> bool:
    """Whether arithmetic on numbers as large as `scale` could give this in place of 0."""
    return bool(abs(difference) <= _RELATIVE_ROUNDING_ERROR * scale)


def is_constant(values: Floats, scale: float) -> bool:
    """Whether the values differ only by rounding error, which a t test would take for spread."""
    return is_rounding_error(np.ptp(values), scale)


def critical_z(alpha: float) -> float:
    """The two-sided critical value of the normal distribution: 1.96 for an alpha of 0.05."""
    return -float(scipy.special.ndtri(alpha / 2))


def critical_t(alpha: float, df: float) -> float:
    """The two-sided critical value of Student's t."""
    return -float(scipy.special.stdtrit(df, alpha / 2))


def t_interval(estimate: float, error: float, df: float, null: float, method: str) -> Interval:
    """estimate ± t × error, with the t test against `null`."""

    def ends_at(alpha: float) -> Limits:
        half_width = critical_t(alpha, df) * error
        return estimate - half_width, estimate + half_width

    p = float(2 * scipy.special.stdtr(df, -abs(estimate - null) / error))
    return Interval(estimate=estimate, method=method, ends_at=ends_at, p=p, error=error, df=df)


def student_t(values: Floats, null: float) -> Interval:
    """The mean of n values, with a standard error of SD / √n and n - 1 degrees of freedom."""
    error = float(values.std(ddof=1) / np.sqrt(len(values)))
    return t_interval(float(values.mean()), error, len(values) - 1, null, "t")


def satterthwaite(variances: Sequence[float], dfs: Sequence[float], total: float) -> float:
    """Satterthwaite's (1946) degrees of freedom: total² / Σ (variance² / df).

    `total` is the sum of the variances, each of which may be added or subtracted.
    """
    # In units of the largest, since the square of a huge variance would overflow.
    largest = max(abs(variance) for variance in variances)
    terms = []
    for variance, df in zip(variances, dfs, strict=True):
        if variance:
            terms.append((variance / largest) ** 2 / df)
    return (total / largest) ** 2 / sum(terms)


def wilson(share: float, n: int, null: float | None = None) -> Interval:
    """For one 0/1 answer from each of n units (Wilson, 1927), with the exact binomial test.

    With s for the share: (s + z² / 2n ± z √(s (1 - s) / n + (z / 2n)²)) / (1 + z² / n).
    """

    def ends_at(alpha: float) -> Limits:
        z = critical_z(alpha)
        centre = share + z**2 / (2 * n)
        half_width = z * np.sqrt(share * (1 - share) / n + (z / (2 * n)) ** 2)
        divisor = 1 + z**2 / n
        # At a share of 0 or 1, rounding could leave the share outside its own interval.
        low = float((centre - half_width) / divisor) if share > 0 else 0.0
        high = float((centre + half_width) / divisor) if share < 1 else 1.0
        return low, high

    p = None if null is None else _binomial_p(round(share * n), n, null)
    return Interval(estimate=share, method="Wilson", ends_at=ends_at, p=p)


def bonett_price(differences: Floats) -> Interval:
    """For n pairs of 0/1 answers (Bonett and Price, 2012), with McNemar's exact test.

    Ups are differences of 1, and downs of -1. With u = (ups + 1) / (n + 2), and d likewise for
    downs: u - d ± z √((u + d - (u - d)²) / (n + 2)).
    """
    n = len(differences)
    ups = float(np.maximum(differences, 0).sum())
    downs = float(np.maximum(-differences, 0).sum())
    u = (ups + 1) / (n + 2)
    d = (downs + 1) / (n + 2)

    def ends_at(alpha: float) -> Limits:
        half_width = float(critical_z(alpha) * np.sqrt((u + d - (u - d) ** 2) / (n + 2)))
        return u - d - half_width, u - d + half_width

    p = _binomial_p(round(ups), round(ups) + round(downs), 0.5)
    return Interval(estimate=(ups - downs) / n, method="Bonett-Price", ends_at=ends_at, p=p)


def _binomial_p(hits: int, n: int, null: float) -> float:
    """The exact two-sided p-value of so many hits in n tries. With no tries it is 1."""
    if null == 0.5 or not n:
        # Around 0.5 the two tails are equal, which spares scipy's search for the second.
        tail = float(scipy.special.bdtr(min(hits, n - hits), n, 0.5))
        return min(1.0, 2 * tail)
    return float(scipy.stats.binomtest(hits, n, null).pvalue)


def constant(value: float, n: int, null: float, limits: Limits | None) -> Interval:
    """For n units that all gave one value.

    By Clopper and Pearson (1934), up to 1 - (α/2)^(1/n) of further units could differ. The
    interval lets them lie at either limit, and p inverts it. For 0/1 differences that is the
    sign test.
    """
    all_alike = f"All {n} units gave the same value"
    if limits is None:
        note = f"{all_alike}, and the scale has no limits, so there is no interval."
        p = 1.0 if value == null else None
        return Interval(estimate=value, method="constant", p=p, note=note)
    least, greatest = limits

    def ends_at(alpha: float) -> Limits:
        differing = 1 - (alpha / 2) ** (1 / n)
        return value - differing * (value - least), value + differing * (greatest - value)

    p = min(1.0, 2 * _greatest_share_at(value, null, limits) ** n)
    note = f"{all_alike}. The interval allows for unseen ones anywhere on the scale."
    return Interval(estimate=value, method="exact", ends_at=ends_at, p=p, note=note)


def _greatest_share_at(value: float, mean: float, limits: Limits) -> float:
    """The greatest share of units that can give `value`, if the mean of all is `mean`.

    It is reached when all the other units lie at the limit on the far side of the mean.
    """
    if value == mean:
        return 1.0
    least, greatest = limits
    far_limit = least if mean < value else greatest
    if value == far_limit:
        return 0.0
    return max(0.0, (mean - far_limit) / (value - far_limit))


class _WeightedPart(NamedTuple):
    interval: Interval
    weight: float


def combined(parts: Sequence[Interval], weights: Sequence[float], null: float) -> Interval:
    """A weighted sum of independent estimates.

    If all are t intervals, it is Welch's. Otherwise it is MOVER (Zou and Donner, 2008), which for
    two of Wilson's is Newcombe's (1998). A part that never varied has no interval, and counts as
    certain.
    """
    terms = []
    varying = []
    for part, weight in zip(parts, weights, strict=True):
        terms.append(weight * (part.estimate or 0))
        if part.ends_at:
            varying.append(_WeightedPart(part, weight))
    estimate = sum(terms)
    if is_rounding_error(estimate - null, scale=max(map(abs, terms))):
        estimate = null
    if not varying:
        return Interval(estimate, "constant", note="No cell varies, so there is no interval.")

    if all(part.error for part, _ in varying):
        interval = _welch(estimate, varying, null)
    elif all(part.method == "Wilson" for part in parts):
        interval = _mover(estimate, varying, null, "Newcombe")
    else:
        interval = _mover(estimate, varying, null, "MOVER")
    constant = len(parts) - len(varying)
    if constant == 1:
        return replace(interval, note="One group never varied, and is taken as certain.")
    if constant > 1:
        return replace(interval, note=f"{constant} groups never varied, and are taken as certain.")
    return interval


def _welch(estimate: float, parts: Sequence[_WeightedPart], null: float) -> Interval:
    """The t interval whose variance is Σ (weight × standard error)²."""
    variances = [(weight * (part.error or 0)) ** 2 for part, weight in parts]
    dfs = [part.df or 0 for part, _ in parts]
    variance = sum(variances)
    df = satterthwaite(variances, dfs, variance)
    return t_interval(estimate, float(np.sqrt(variance)), df, null, "Welch")


def _mover(estimate: float, parts: Sequence[_WeightedPart], null: float, method: str) -> Interval:
    """The method of variance estimates recovery (Zou and Donner, 2008).

    Each end lies √(Σ reach²) from the estimate. A part's reach is the weighted distance from its
    own estimate to its own end on that side.
    """

    def ends_at(alpha: float) -> Limits:
        reaches_down = []
        reaches_up = []
        for part, weight in parts:
            if part.ends_at:
                centre = part.estimate or 0
                down, up = sorted(weight * (end - centre) for end in part.ends_at(alpha))
                reaches_down.append(min(down, 0))
                reaches_up.append(max(up, 0))
        return estimate - math.hypot(*reaches_down), estimate + math.hypot(*reaches_up)

    return Interval(
        estimate=estimate, method=method, ends_at=ends_at, p=_p_by_inversion(ends_at, null)
    )


def fieller(part: Interval, whole: Interval, rest: Interval) -> Interval:
    """part / whole, with Fieller's (1954) 95% interval. `rest` is whole - part.

    The ends are the two ratios r at which (part - r × whole)² = V(part) - 2 r C + r² V(whole).
    V is a squared half-width, which is a variance times the squared critical value, and C is the
    covariance on that scale. There is no interval unless the whole is clearly not 0.
    """
    numerator = part.estimate
    denominator = whole.estimate
    if numerator is None or denominator is None:
        return Interval(note="Not estimable.")
    v_whole = _squared_half_width(whole)
    v_part = _squared_half_width(part)
    if denominator**2 <= v_whole or _includes_zero(whole):
        return Interval(note="There is no clear effect to remove.")
    ratio = numerator / denominator
    if not (part.ends_at or whole.ends_at):
        return Interval(ratio, "Fieller", note="Nothing varies, so there is no interval.")

    # V(rest) = V(whole) + V(part) - 2 C, and no correlation lies beyond -1 or 1.
    covariance = (v_whole + v_part - _squared_half_width(rest)) / 2
    greatest_covariance = (v_whole * v_part) ** 0.5
    covariance = max(-greatest_covariance, min(greatest_covariance, covariance))
    # The ends solve a r² - 2 b r + c = 0.
    a = denominator**2 - v_whole
    b = numerator * denominator - covariance
    c = numerator**2 - v_part
    root = max(0, b**2 - a * c) ** 0.5
    return Interval(ratio, "Fieller", ends_at=lambda _: ((b - root) / a, (b + root) / a))


def _squared_half_width(interval: Interval) -> float:
    low, high = interval.ends
    if low is None or high is None:
        return 0.0
    return (high - low) ** 2 / 4


def _includes_zero(interval: Interval) -> bool:
    low, high = interval.ends
    return low is not None and high is not None and low <= 0 <= high
