"""How well raters agree. A table has a row for each text and a column for each rater."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy import stats

from biaslab.analysis.intervals import ALPHA, Floats

Metric = Literal["nominal", "ordinal", "interval", "ratio"]


@dataclass(frozen=True)
class Icc:
    value: float
    ci_low: float
    ci_high: float


def iccs(ratings: Floats) -> dict[str, Icc]:
    """Shrout and Fleiss's (1979) six, on the rows that are complete. None if nothing varies."""
    y = ratings[~np.isnan(ratings).any(axis=1)]
    n, k = y.shape
    if n < 2 or k < 2 or np.ptp(y.mean(axis=1)) == 0:
        return {}
    rows, raters = k * y.mean(axis=1).var(ddof=1), n * y.mean(axis=0).var(ddof=1)
    within = float(y.var(axis=1, ddof=1).mean())
    error = max((within * n - raters) / (n - 1), 1e-15 * rows)
    single = {
        "ICC1": _from_ratio(rows / max(within, 1e-15 * rows), n - 1, n * (k - 1), k),
        "ICC2": _absolute(rows, raters, error, n, k),
        "ICC3": _from_ratio(rows / error, n - 1, (n - 1) * (k - 1), k),
    }
    found = {name: Icc(*map(float, ends)) for name, ends in single.items()}
    return found | {
        f"{name}k": Icc(*(float(k * r / (1 + (k - 1) * r)) for r in ends))
        for name, ends in single.items()
    }


def _from_ratio(f: float, df: int, df_error: int, k: int) -> list[float]:
    low, high = f / stats.f.isf(ALPHA / 2, df, df_error), f * stats.f.isf(ALPHA / 2, df_error, df)
    return [float((each - 1) / (each + k - 1)) for each in (f, low, high)]


def _absolute(rows: float, raters: float, error: float, n: int, k: int) -> list[float]:
    r = (rows - error) / (rows + (k - 1) * error + k * (raters - error) / n)
    a, b = k * r * raters / error, n * (1 + (k - 1) * r) - k * r
    df = (k - 1) * (n - 1) * (a + b) ** 2 / ((n - 1) * a**2 + b**2)
    up, down = float(stats.f.isf(ALPHA / 2, n - 1, df)), float(stats.f.isf(ALPHA / 2, df, n - 1))
    rest = k * raters + (k * n - k - n) * error
    low = n * (rows - up * error) / (up * rest + n * rows)
    return [r, low, n * (down * rows - error) / (rest + n * down * rows)]


def krippendorff(ratings: Floats, metric: Metric = "interval") -> float | None:
    """Krippendorff's (2004) alpha, which allows gaps. None if nothing varies."""
    y = ratings[(~np.isnan(ratings)).sum(axis=1) > 1]
    values = np.unique(y[~np.isnan(y)])
    if len(values) < 2:
        return None
    counts = (y[:, :, None] == values).sum(axis=1).astype(float)
    totals = counts.sum(axis=0)
    places = np.cumsum(totals) - totals / 2 if metric == "ordinal" else values
    distance = np.subtract.outer(places, places) ** 2
    if metric == "nominal":
        distance = (distance > 0).astype(float)
    if metric == "ratio":
        distance = distance / np.where(distance > 0, np.add.outer(values, values) ** 2, 1)
    observed = (((counts @ distance) * counts).sum(axis=1) / (counts.sum(axis=1) - 1)).sum()
    return float(1 - (totals.sum() - 1) * observed / (totals @ distance @ totals))
