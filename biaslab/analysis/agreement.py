"""How well raters agree. A table has a row for each text and a column for each rater."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np
import scipy

from biaslab.analysis.intervals import ALPHA, Floats, is_constant

Metric = Literal["nominal", "ordinal", "interval", "ratio"]

_LEAST_ERROR = 1e-15
"""An error is at least this share of the texts' mean square, so that F is finite if all agree."""


@dataclass(frozen=True)
class Icc:
    """An intraclass correlation, with its 95% interval."""

    value: float
    ci_low: float
    ci_high: float

    def mapped(self, function: Callable[[float], float]) -> "Icc":
        """The function of the value and of both ends."""
        return Icc(function(self.value), function(self.ci_low), function(self.ci_high))


def iccs(ratings: Floats) -> dict[str, Icc]:
    """Shrout and Fleiss's (1979) six intraclass correlations, on the rows that are complete.

    ICC1, ICC2 and ICC3 are for one rater, and ICC1k, ICC2k and ICC3k for the mean of all. Here and
    below there are n texts and k raters, and "ms" is a mean square. The result is empty if the
    texts do not differ.
    """
    is_complete = ~np.isnan(ratings).any(axis=1)
    table = ratings[is_complete]
    n, k = table.shape
    if n < 2 or k < 2:
        return {}
    if is_constant(table.mean(axis=1), scale=np.abs(table).max()):
        return {}
    ms_texts = k * table.mean(axis=1).var(ddof=1)
    ms_raters = n * table.mean(axis=0).var(ddof=1)
    ms_within = float(table.var(axis=1, ddof=1).mean())
    ms_error = (ms_within * n - ms_raters) / (n - 1)
    ms_within = max(ms_within, _LEAST_ERROR * ms_texts)
    ms_error = max(ms_error, _LEAST_ERROR * ms_texts)

    of_one_rater = {
        "ICC1": _icc_from_f(ms_texts / ms_within, df=n - 1, df_error=n * (k - 1), k=k),
        "ICC2": _absolute_agreement(ms_texts, ms_raters, ms_error, n, k),
        "ICC3": _icc_from_f(ms_texts / ms_error, df=n - 1, df_error=(n - 1) * (k - 1), k=k),
    }
    correlations = {name: icc.mapped(float) for name, icc in of_one_rater.items()}
    for name, icc in of_one_rater.items():
        correlations[f"{name}k"] = _for_mean_of_raters(icc, k)
    return correlations


def _for_mean_of_raters(icc: Icc, k: int) -> Icc:
    """Spearman and Brown's k r / (1 + (k - 1) r), where r is the correlation for one rater.

    It falls without limit as r comes down to -1 / (k - 1), and has no meaning below that.
    """

    def correlation(r: float) -> float:
        denominator = 1 + (k - 1) * r
        if denominator <= 0:
            return -np.inf
        return float(k * r / denominator)

    return icc.mapped(correlation)


def _icc_from_f(f: float, df: int, df_error: int, k: int) -> Icc:
    """(F - 1) / (F + k - 1), at the F ratio and at each end of its interval."""
    f_low = f / scipy.stats.f.isf(ALPHA / 2, df, df_error)
    f_high = f * scipy.stats.f.isf(ALPHA / 2, df_error, df)

    def correlation(ratio: float) -> float:
        return float((ratio - 1) / (ratio + k - 1))

    return Icc(correlation(f), correlation(f_low), correlation(f_high))


def _absolute_agreement(ms_texts: float, ms_raters: float, ms_error: float, n: int, k: int) -> Icc:
    """ICC2, in which a rater who is always higher than the others counts as disagreeing.

    It is (MS texts - MS error) / (MS texts + (k - 1) MS error + k (MS raters - MS error) / n).
    """
    icc = (ms_texts - ms_error) / (ms_texts + (k - 1) * ms_error + k * (ms_raters - ms_error) / n)

    # The denominator mixes the raters' and the error's mean squares, so its df are approximate.
    rater_term = k * icc * ms_raters / ms_error
    error_term = n * (1 + (k - 1) * icc) - k * icc
    squared_sum = (rater_term + error_term) ** 2
    df = (k - 1) * (n - 1) * squared_sum / ((n - 1) * rater_term**2 + error_term**2)

    f_for_low = float(scipy.stats.f.isf(ALPHA / 2, n - 1, df))
    f_for_high = float(scipy.stats.f.isf(ALPHA / 2, df, n - 1))
    disagreement = k * ms_raters + (k * n - k - n) * ms_error
    low = n * (ms_texts - f_for_low * ms_error) / (f_for_low * disagreement + n * ms_texts)
    high = n * (f_for_high * ms_texts - ms_error) / (disagreement + n * f_for_high * ms_texts)
    return Icc(icc, low, high)


def krippendorff(ratings: Floats, metric: Metric = "interval") -> float | None:
    """Krippendorff's (2004) alpha, which allows gaps. None if nothing varies.

    It is 1 - observed / expected disagreement: the mean squared distance between two ratings of
    one text, over that between any two ratings.
    """
    n_ratings = (~np.isnan(ratings)).sum(axis=1)
    # A text with one rating says nothing about agreement.
    table = ratings[n_ratings > 1]
    values = np.unique(table[~np.isnan(table)])
    if len(values) < 2:
        return None
    # `counts` has a row for each text, which says how many of its raters gave each value.
    counts = (table[:, :, np.newaxis] == values).sum(axis=1).astype(float)
    totals = counts.sum(axis=0)
    distances = _squared_distances(values, totals, metric)

    distances_within_text = ((counts @ distances) * counts).sum(axis=1)
    observed = (distances_within_text / (counts.sum(axis=1) - 1)).sum()
    distances_overall = totals @ distances @ totals
    return float(1 - (totals.sum() - 1) * observed / distances_overall)


def _squared_distances(values: Floats, totals: Floats, metric: Metric) -> Floats:
    """The squared distance between each two values. `totals` says how often each was given."""
    if metric == "ordinal":
        mid_ranks = np.cumsum(totals) - totals / 2
        return np.subtract.outer(mid_ranks, mid_ranks) ** 2
    squared_differences: Floats = np.subtract.outer(values, values) ** 2
    differ = squared_differences > 0
    if metric == "nominal":
        return np.where(differ, 1.0, 0.0)
    if metric == "ratio":
        squared_sums = np.add.outer(values, values) ** 2
        return squared_differences / np.where(differ, squared_sums, 1)  # 0 and 0 would give 0 / 0.
    return squared_differences
