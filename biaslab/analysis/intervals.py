"""Intervals for the mean of one number per unit of inference, and for sums of such means."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, special, stats

ALPHA = 0.05
Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Limits = tuple[float, float]
_TINY_ALPHA = 1e-300


@dataclass(frozen=True)
class Interval:
    estimate: float | None = None
    method: str = "not estimable"
    at: Callable[[float], Limits] | None = field(default=None, compare=False)
    """The two ends, for any two-sided alpha."""
    p: float | None = None
    note: str = ""
    error: float | None = None
    df: float | None = None
    """The standard error and the degrees of freedom, of a t interval alone."""

    @cached_property
    def ends(self) -> tuple[float | None, float | None]:
        return self.at(ALPHA) if self.at else (None, None)

    @property
    def ci_low(self) -> float | None:
        return self.ends[0]

    @property
    def ci_high(self) -> float | None:
        return self.ends[1]

    def clipped(self, span: Limits | None) -> Self:
        if not (span and (at := self.at)):
            return self
        return replace(self, at=lambda alpha: clipped(at(alpha), span))

    def scaled(self, weight: float, shift: float = 0) -> Self:
        """The interval of weight × this + shift."""

        estimate = None if self.estimate is None else weight * self.estimate + shift
        if (own := self.at) is None:
            return replace(self, estimate=estimate)

        def at(alpha: float) -> Limits:
            low, high = sorted(weight * end + shift for end in own(alpha))
            return low, high

        return replace(
            self, estimate=estimate, at=at, error=self.error and abs(weight) * self.error
        )

    def p_within(self, margin: float) -> float | None:
        """Two one-sided tests that the truth lies within ± margin (Schuirmann, 1987)."""
        low, high = self._p_beyond(-margin, above=True), self._p_beyond(margin, above=False)
        return None if low is None or high is None else max(low, high)

    def _p_beyond(self, value: float, *, above: bool) -> float | None:
        """One-sided, against the hypothesis that the truth is `value` or on its other side."""
        if self.estimate is None or (at := self.at) is None:
            return None
        gap = (self.estimate - value) * (1 if above else -1)
        if self.error and self.df:
            return float(special.stdtr(self.df, -gap / self.error))

        side = _root(lambda x: _clearance(at(float(np.exp(x))), value)) / 2
        return side if gap > 0 else 1 - side


def _clearance(ends: Limits, value: float) -> float:
    return max(ends[0] - value, value - ends[1])


def _root(clearance: Callable[[float], float]) -> float:
    """The least alpha at which an interval is clear of a value."""
    least = float(np.log(_TINY_ALPHA))
    if clearance(0) <= 0:
        return 1.0
    if clearance(least) >= 0:
        return _TINY_ALPHA
    return float(np.exp(optimize.brentq(clearance, least, 0, xtol=1e-9)))


def clipped(ends: Limits, span: Limits) -> Limits:
    return max(ends[0], span[0]), min(ends[1], span[1])


def is_constant(values: Floats, scale: float) -> bool:
    """Equal but for rounding error, which a t-test would mistake for a tiny, certain spread."""
    return bool(np.ptp(values) <= 1e-12 * scale)


def t_interval(estimate: float, error: float, df: float, null: float, method: str) -> Interval:
    def at(alpha: float) -> Limits:
        half = -float(special.stdtrit(df, alpha / 2)) * error
        return estimate - half, estimate + half

    p = float(2 * special.stdtr(df, -abs(estimate - null) / error))
    return Interval(estimate, method, at, p, error=error, df=df)


def student_t(values: Floats, null: float) -> Interval:
    error = float(values.std(ddof=1) / np.sqrt(len(values)))
    return t_interval(float(values.mean()), error, len(values) - 1, null, "t")


def satterthwaite(variances: Sequence[float], dfs: Sequence[float], total: float) -> float:
    """The degrees of freedom of `total`, a sum of these variances with any signs (1946)."""
    return total**2 / sum(v**2 / df for v, df in zip(variances, dfs, strict=True) if v)


def wilson(share: float, n: int, null: float | None = None) -> Interval:
    """For one 0/1 answer per unit (Wilson, 1927), with the exact binomial test."""

    def at(alpha: float) -> Limits:
        z = -float(special.ndtri(alpha / 2))
        half = z * np.sqrt(share * (1 - share) / n + (z / (2 * n)) ** 2)
        low, high = ((share + z**2 / (2 * n) + end) / (1 + z**2 / n) for end in (-half, half))
        return float(low) if share > 0 else 0.0, float(high) if share < 1 else 1.0

    return Interval(
        share, "Wilson", at, None if null is None else _binomial_p(round(share * n), n, null)
    )


def bonett_price(differences: Floats) -> Interval:
    """For paired 0/1 answers (Bonett and Price, 2012), with McNemar's exact test.

    With u = (ups + 1) / (n + 2) and d likewise for downs:
    u - d ± z √((u + d - (u - d)²) / (n + 2)).
    """
    n = len(differences)
    ups, downs = (float(np.maximum(sign * differences, 0).sum()) for sign in (1, -1))
    up, down = (ups + 1) / (n + 2), (downs + 1) / (n + 2)

    def at(alpha: float) -> Limits:
        half = float(-special.ndtri(alpha / 2) * np.sqrt((up + down - (up - down) ** 2) / (n + 2)))
        return up - down - half, up - down + half

    return Interval(
        (ups - downs) / n,
        "Bonett-Price",
        at,
        _binomial_p(round(ups), round(ups) + round(downs), 0.5),
    )


def _binomial_p(hits: int, n: int, null: float) -> float:
    if null == 0.5 or not n:  # the common case, which needs none of scipy's search
        return min(1.0, 2 * float(special.bdtr(min(hits, n - hits), n, 0.5)))
    return float(stats.binomtest(hits, n, null).pvalue)


def constant(value: float, n: int, null: float, limits: Limits | None) -> Interval:
    """For n units that all gave one value.

    By Clopper and Pearson (1934), up to 1 - (α/2)^(1/n) of further units could differ. The
    interval lets them lie at either limit, and p inverts it. For 0/1 differences that is the
    sign test.
    """
    same = f"All {n} units gave the same value"
    if limits is None:
        note = f"{same}, and the scale has no limits, so there is no interval."
        return Interval(value, "constant", p=1.0 if value == null else None, note=note)
    low, high = limits

    def at(alpha: float) -> Limits:
        others = 1 - (alpha / 2) ** (1 / n)
        return value - others * (value - low), value + others * (high - value)

    far = low if null < value else high
    share = (
        1.0 if value == null else max(0.0, (null - far) / (value - far)) if value != far else 0.0
    )
    note = f"{same}. The interval allows for unseen ones anywhere on the scale."
    return Interval(value, "exact", at, min(1.0, 2 * share**n), note)


def combined(parts: Sequence[Interval], weights: Sequence[float], null: float) -> Interval:
    """A weighted sum of independent estimates.

    Of t intervals, it is Welch's. Otherwise each end adds the parts' distances to their own ends
    in quadrature (Zou and Donner, 2008), which for two of Wilson's is Newcombe's (1998). A part
    with no interval, since it never varied, counts as certain.
    """
    pairs = list(zip(parts, weights, strict=True))
    centres = [weight * (part.estimate or 0) for part, weight in pairs]
    estimate = sum(centres)
    estimate = null if abs(estimate - null) <= 1e-12 * max(map(abs, centres)) else estimate
    varying = [(part, weight) for part, weight in pairs if part.at]
    if not varying:
        return Interval(estimate, "constant", note="No cell varies, so there is no interval.")
    note = "One group never varied, and is taken as certain." * (len(varying) < len(pairs))
    if all(part.error for part, _ in varying):
        variances = [(weight * (part.error or 0)) ** 2 for part, weight in varying]
        df = satterthwaite(variances, [part.df or 0 for part, _ in varying], sum(variances))
        welch = t_interval(estimate, float(np.sqrt(sum(variances))), df, null, "Welch")
        return replace(welch, note=note)

    def at(alpha: float) -> Limits:
        reaches = [
            sorted(weight * (end - (part.estimate or 0)) for end in part.at(alpha))
            for part, weight in varying
            if part.at
        ]
        down = math.hypot(*(min(low, 0) for low, _ in reaches))
        return estimate - down, estimate + math.hypot(*(max(high, 0) for _, high in reaches))

    newcombe = all(part.method == "Wilson" for part in parts)
    p = _root(lambda x: _clearance(at(float(np.exp(x))), null))
    return Interval(estimate, "Newcombe" if newcombe else "MOVER", at, p, note)


def fieller(part: Interval, whole: Interval, rest: Interval) -> Interval:
    """part / whole, with Fieller's (1954) 95% interval. `rest` is whole - part.

    There is none unless the whole is clearly not 0.
    """
    top, bottom = part.estimate, whole.estimate
    if top is None or bottom is None:
        return Interval(note="Not estimable.")
    # Squared half-widths stand for variances. The third gives the covariance of the other two.
    ends = [each.ends for each in (whole, part, rest)]
    a, b, c = (0.0 if low is None or high is None else (high - low) ** 2 / 4 for low, high in ends)
    low, high = whole.ends
    if bottom**2 <= a or (low is not None and high is not None and low <= 0 <= high):
        return Interval(note="There is no clear effect to remove.")
    if not (part.at or whole.at):
        return Interval(top / bottom, "Fieller", note="Nothing varies, so there is no interval.")
    shared = max(-((a * b) ** 0.5), min((a * b) ** 0.5, (a + b - c) / 2))
    centre, scale = top * bottom - shared, bottom**2 - a
    half = max(0, centre**2 - scale * (top**2 - b)) ** 0.5
    return Interval(
        top / bottom, "Fieller", lambda _: ((centre - half) / scale, (centre + half) / scale)
    )


def two_way(estimate: float, scores: Floats, units: Ints, pool: Ints) -> Limits | None:
    """Clustered by unit and by pool member at once (Cameron, Gelbach and Miller, 2011).

    `scores` are each observation's weight times its residual. The variance is V(unit) + V(pool)
    - V(both), where V sums the squared cluster totals times G / (G - 1). We depart from the
    source in never going below either one-way variance.
    """
    totals = [np.bincount(codes(*by), scores) for by in ((units,), (pool,), (units, pool))]
    fewest = min(map(len, totals))
    if fewest < 2:
        return None
    by_unit, by_pool, by_both = (float(t @ t) * len(t) / (len(t) - 1) for t in totals)
    error = np.sqrt(max(by_unit + by_pool - by_both, by_unit, by_pool))
    half = float(-special.stdtrit(fewest - 1, ALPHA / 2) * error)
    return estimate - half, estimate + half


def codes(*labels: Ints) -> Ints:
    """Number the distinct combinations of labels from 0."""
    key = labels[0].astype(np.int64)
    for more in labels[1:]:
        key = key * (int(more.max(initial=0)) + 1) + more
    return np.unique(key, return_inverse=True)[1]
