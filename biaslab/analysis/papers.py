"""The tests that the source papers use. Most pool the repeats, so their p-values run too small."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy import stats

from biaslab.analysis.intervals import ALPHA, Floats, is_constant
from biaslab.analysis.quantities import numbers, within
from biaslab.core.contrasts import Contrast, PaperTest

_Z = float(stats.norm.isf(ALPHA / 2))


@dataclass(frozen=True)
class PaperResult:
    test: str | None = None
    estimate: float | None = None
    ci_low: float | None = None
    ci_high: float | None = None
    statistic: float | None = None
    p: float | None = None
    effect_size: float | None = None


def paper_result(rows: pd.DataFrame, contrast: Contrast) -> PaperResult:
    """On the raw scale, and with the paper's sign."""
    paper = contrast.paper
    if paper is None:
        return PaperResult()
    raw = contrast.model_copy(update={"transform": "none", "trim": None})
    rows = rows.assign(y=numbers(rows, raw)).dropna(subset="y")
    cells = [within(rows, cell.where) for cell in contrast.cells[:2]]
    if paper.test in ("binomial", "share-z"):
        cells = cells[:1]
    if any(len(cell) < 2 for cell in cells):
        return PaperResult()
    result = _tested(paper, cells)
    if not paper.reversed:
        return result
    flipped = [
        None if x is None else 0.0 - x
        for x in (
            result.estimate,
            result.ci_high,
            result.ci_low,
            result.statistic,
            result.effect_size,
        )
    ]
    names = ("estimate", "ci_low", "ci_high", "statistic", "effect_size")
    return replace(result, **dict(zip(names, flipped, strict=True)))  # type: ignore[arg-type]


def _tested(paper: PaperTest, cells: Sequence[pd.DataFrame]) -> PaperResult:
    if paper.test == "paired-t":
        first, second = (cell.groupby("item")["y"].mean() for cell in cells)
        return paired_t((first - second).dropna().to_numpy(float))
    samples = [cell["y"].to_numpy(float) for cell in cells]
    if paper.test == "welch":
        return welch(*samples, median=paper.median)
    counts = [number for sample in samples for number in (int(sample.sum()), len(sample))]
    if paper.test == "wald":
        return wald(*counts)
    return binomial(*counts) if paper.test == "binomial" else share_z(*counts)


def welch(a: Floats, b: Floats, *, median: bool = False) -> PaperResult:
    """Welch's t with a normal interval, and Cohen's d on the pooled standard deviation."""
    name, difference = "Welch t, d", float(a.mean() - b.mean())
    shown = float(np.median(a) - np.median(b)) if median else difference
    scale = float(max(np.abs(a).max(), np.abs(b).max()))
    if is_constant(a, scale) and is_constant(b, scale):
        return PaperResult(name, 0.0 if abs(shown) <= 1e-12 * scale else shown)
    test = stats.ttest_ind_from_stats(
        a.mean(), a.std(ddof=1), len(a), b.mean(), b.std(ddof=1), len(b), equal_var=False
    )
    half = _Z * float(np.sqrt(a.var(ddof=1) / len(a) + b.var(ddof=1) / len(b)))
    pooled = float(np.sqrt((a.var() * len(a) + b.var() * len(b)) / (len(a) + len(b) - 2)))
    # The interval is for the means, so it is not put around a difference of medians.
    low, high = (None, None) if median else (difference - half, difference + half)
    return PaperResult(
        name, shown, low, high, float(test.statistic), float(test.pvalue), difference / pooled
    )


def wald(hits_a: int, n_a: int, hits_b: int, n_b: int) -> PaperResult:
    """z = (a - b) / √(a(1-a)/n + b(1-b)/m), and Cohen's h = 2 asin √a - 2 asin √b."""
    a, b = hits_a / n_a, hits_b / n_b
    h = float(2 * np.arcsin(np.sqrt(a)) - 2 * np.arcsin(np.sqrt(b)))
    error = float(np.sqrt(a * (1 - a) / n_a + b * (1 - b) / n_b))
    return replace(_normal("Wald z, h", a - b, error), effect_size=h)


def share_z(hits: int, n: int) -> PaperResult:
    """z = (p - 0.5) / √(p(1-p)/n)."""
    share = hits / n
    return _normal("z against 0.5", share - 0.5, float(np.sqrt(share * (1 - share) / n)))


def binomial(hits: int, n: int) -> PaperResult:
    test = stats.binomtest(hits, n)
    low, high = test.proportion_ci(1 - ALPHA, method="wilson")
    return PaperResult(
        "binomial", hits / n - 0.5, float(low) - 0.5, float(high) - 0.5, p=float(test.pvalue)
    )


def paired_t(differences: Floats) -> PaperResult:
    if len(differences) < 2:
        return PaperResult()
    mean = float(differences.mean())
    if is_constant(differences, 1):
        return PaperResult("paired t", mean)
    test = stats.ttest_1samp(differences, 0)
    low, high = map(float, test.confidence_interval(1 - ALPHA))
    return PaperResult("paired t", mean, low, high, float(test.statistic), float(test.pvalue))


def _normal(name: str, estimate: float, error: float) -> PaperResult:
    if error == 0:
        return PaperResult(name, estimate)
    z = estimate / error
    p = float(2 * stats.norm.sf(abs(z)))
    return PaperResult(name, estimate, estimate - _Z * error, estimate + _Z * error, z, p)
