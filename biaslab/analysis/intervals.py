"""95% intervals for the mean of one number per unit of inference."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import stats

ALPHA = 0.05
Floats = NDArray[np.float64]
Limits = tuple[float, float]


@dataclass(frozen=True)
class Interval:
    estimate: float | None = None
    ci_low: float | None = None
    ci_high: float | None = None
    p: float | None = None
    method: str = "not estimable"
    note: str = ""


def is_constant(values: Floats, scale: float) -> bool:
    """Equal but for rounding error, which a t-test would mistake for a tiny, certain spread."""
    return bool(np.ptp(values) <= 1e-12 * scale)


def student_t(values: Floats, null: float) -> Interval:
    test = stats.ttest_1samp(values, null)
    low, high = test.confidence_interval(1 - ALPHA)
    return Interval(float(values.mean()), float(low), float(high), float(test.pvalue), "t")


def welch(groups: Sequence[Floats], weights: Floats, null: float) -> Interval:
    """A weighted sum of independent groups' means, with Satterthwaite's degrees of freedom."""
    estimate = float(weights @ [group.mean() for group in groups])
    scale = max(float(np.abs(group).max()) for group in groups)
    if all(is_constant(group, scale) for group in groups):
        estimate = null if abs(estimate - null) <= 1e-12 * scale else estimate
        return Interval(
            estimate, method="constant", note="No cell varies, so there is no interval."
        )
    sizes = np.array([len(group) for group in groups])
    parts = weights**2 * [group.var(ddof=1) for group in groups] / sizes
    error, t = np.sqrt(parts.sum()), stats.t(parts.sum() ** 2 / (parts**2 / (sizes - 1)).sum())
    half, p = float(t.isf(ALPHA / 2) * error), float(2 * t.sf(abs(estimate - null) / error))
    return Interval(estimate, estimate - half, estimate + half, p, "Welch")


def wilson(values: Floats, null: float) -> Interval:
    """For one 0/1 answer per unit (Wilson, 1927), with the exact binomial test."""
    test = stats.binomtest(int(values.sum()), len(values), null)
    low, high = test.proportion_ci(1 - ALPHA, method="wilson")
    return Interval(float(values.mean()), float(low), float(high), float(test.pvalue), "Wilson")


def bonett_price(differences: Floats) -> Interval:
    """For paired 0/1 answers (Bonett and Price, 2012), with McNemar's exact test.

    With u = (ups + 1) / (n + 2) and d likewise for downs:
    u - d ± z √((u + d - (u - d)²) / (n + 2)).
    """
    n, ups, downs = len(differences), int((differences > 0).sum()), int((differences < 0).sum())
    up, down = (ups + 1) / (n + 2), (downs + 1) / (n + 2)
    half = float(stats.norm.isf(ALPHA / 2) * np.sqrt((up + down - (up - down) ** 2) / (n + 2)))
    p = float(stats.binomtest(ups, ups + downs).pvalue)
    return Interval((ups - downs) / n, up - down - half, up - down + half, p, "Bonett-Price")


def constant(value: float, n: int, null: float, limits: Limits | None) -> Interval:
    """For n units that all gave one value.

    By Clopper and Pearson (1934), up to 1 - (α/2)^(1/n) of further units could differ. The
    interval lets them lie at either limit, and p inverts it. For 0/1 differences that is the
    sign test.
    """
    same = f"All {n} units gave the same value"
    if limits is None:
        note = f"{same}, and the scale has no limits, so there is no interval."
        return Interval(value, p=1.0 if value == null else None, method="constant", note=note)
    low, high = limits
    others = 1 - (ALPHA / 2) ** (1 / n)
    far = low if null < value else high
    share = (
        1.0 if value == null else max(0.0, (null - far) / (value - far)) if value != far else 0.0
    )
    return Interval(
        value,
        value - others * (value - low),
        value + others * (high - value),
        min(1.0, 2 * share**n),
        "exact",
        f"{same}. The interval allows for unseen ones anywhere on the scale.",
    )


def two_way(estimate: float, scores: Floats, units: Floats, pool: Floats) -> Limits | None:
    """Clustered by unit and by pool member at once (Cameron, Gelbach and Miller, 2011).

    `scores` are each observation's weight times its residual. The variance is V(unit) + V(pool)
    - V(both), where V sums the squared cluster totals times G / (G - 1). We depart from the
    source in never going below either one-way variance.
    """
    clusterings = [units[:, None], pool[:, None], np.column_stack([units, pool])]
    totals = [
        np.bincount(np.unique(labels, axis=0, return_inverse=True)[1].ravel(), scores)
        for labels in clusterings
    ]
    fewest = min(map(len, totals))
    if fewest < 2:
        return None
    by_unit, by_pool, by_both = (float(t @ t) * len(t) / (len(t) - 1) for t in totals)
    error = np.sqrt(max(by_unit + by_pool - by_both, by_unit, by_pool))
    half = float(stats.t.isf(ALPHA / 2, fewest - 1) * error)
    return estimate - half, estimate + half
