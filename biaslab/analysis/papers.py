"""The tests that the source papers use. Most pool the repeats, so their p-values run too small."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import scipy

from biaslab.analysis import meetings
from biaslab.analysis.intervals import (
    ALPHA,
    Floats,
    critical_z,
    is_constant,
    is_rounding_error,
    satterthwaite,
    student_t,
    t_interval,
    wilson,
)
from biaslab.analysis.quantities import numbers, within
from biaslab.core.contrasts import Contrast, PaperTest

_TESTS_OF_ONE_CELL = ("binomial", "share-z")
_TESTS_OF_SHARES = (*_TESTS_OF_ONE_CELL, "wald")


@dataclass(frozen=True)
class PaperResult:
    """A field is None if the test does not give it, or cannot be done on these answers."""

    test: str | None = None
    estimate: float | None = None
    ci_low: float | None = None
    ci_high: float | None = None
    statistic: float | None = None
    p: float | None = None
    effect_size: float | None = None


def paper_result(rows: pd.DataFrame, contrast: Contrast) -> PaperResult:
    """The test that the contrast's source used, on the raw scale and with the paper's sign.

    It takes the answers that give a number in the first cell, or the first two. The contrast's
    weights and its null play no part. A group's answers count as one.
    """
    paper = contrast.paper
    if paper is None:
        return PaperResult()
    # A transform that makes each score 0 or 1 stays, since a test of shares counts those.
    counts_hits = contrast.binary and paper.test in _TESTS_OF_SHARES
    transform = contrast.transform if counts_hits else "none"
    untransformed = contrast.model_copy(update={"transform": transform, "trim": None})
    rows = rows.assign(y=numbers(rows, untransformed)).dropna(subset="y")
    n_cells = 1 if paper.test in _TESTS_OF_ONE_CELL else 2
    cells = [_as_tested(within(rows, cell.where), paper) for cell in contrast.cells[:n_cells]]
    if any(len(cell) < 2 for cell in cells):
        return PaperResult()
    counts_groups = meetings.are_of_groups(rows) and paper.test in _TESTS_OF_SHARES
    if counts_groups and not all(cell["y"].isin((0, 1)).all() for cell in cells):
        return PaperResult()  # a group that is divided is neither a hit nor a miss
    result = _run_test(paper, cells)
    return _with_sign_reversed(result) if paper.reversed else result


def _as_tested(cell: pd.DataFrame, paper: PaperTest) -> pd.DataFrame:
    cell = meetings.meeting_means(cell)
    if meetings.are_of_peoples_groups(cell) and paper.test != "paired-t":
        return cell.groupby(meetings.PEOPLES_GROUP)[["y"]].mean()
    return cell


def _run_test(paper: PaperTest, cells: Sequence[pd.DataFrame]) -> PaperResult:
    if paper.test == "paired-t":
        first_means, second_means = (cell.groupby("item")["y"].mean() for cell in cells)
        # An item with answers in only one of the cells has no difference.
        differences = (first_means - second_means).dropna()
        return paired_t(differences.to_numpy(float))
    first = cells[0]["y"].to_numpy(float)
    if paper.test == "binomial":
        return binomial(int(first.sum()), len(first))
    if paper.test == "share-z":
        return share_z(int(first.sum()), len(first))
    second = cells[1]["y"].to_numpy(float)
    if paper.test == "wald":
        return wald(int(first.sum()), len(first), int(second.sum()), len(second))
    return welch(first, second, median=paper.median)


def _with_sign_reversed(result: PaperResult) -> PaperResult:
    return replace(
        result,
        estimate=_negated(result.estimate),
        ci_low=_negated(result.ci_high),
        ci_high=_negated(result.ci_low),
        statistic=_negated(result.statistic),
        effect_size=_negated(result.effect_size),
    )


def _negated(number: float | None) -> float | None:
    # A plain minus sign would turn 0.0 into -0.0, which is printed with its sign.
    return None if number is None else 0.0 - number


def welch(first: Floats, second: Floats, *, median: bool = False) -> PaperResult:
    """Welch's t with a normal interval, and Cohen's d on the pooled standard deviation.

    With `median`, the estimate is the difference of medians, though the test is still of means.
    """
    name = "Welch t, d"
    mean_difference = float(first.mean() - second.mean())
    estimate = float(np.median(first) - np.median(second)) if median else mean_difference
    scale = float(max(np.abs(first).max(), np.abs(second).max()))
    if is_constant(first, scale) and is_constant(second, scale):
        return PaperResult(name, 0.0 if is_rounding_error(estimate, scale) else estimate)

    variances = [float(answers.var(ddof=1) / len(answers)) for answers in (first, second)]
    error = float(np.sqrt(sum(variances)))
    if not np.isfinite(error):  # an answer was too large to be squared
        return PaperResult(name, estimate)
    df = satterthwaite(variances, [len(first) - 1, len(second) - 1], sum(variances))
    sum_of_squares = first.var() * len(first) + second.var() * len(second)
    pooled_sd = float(np.sqrt(sum_of_squares / (len(first) + len(second) - 2)))
    result = PaperResult(
        test=name,
        estimate=estimate,
        statistic=mean_difference / error,
        p=t_interval(mean_difference, error, df, 0, name).p,
        effect_size=mean_difference / pooled_sd,
    )
    if median:
        # The interval is for the means, so it is not put around a difference of medians.
        return result
    half_width = critical_z(ALPHA) * error
    return replace(result, ci_low=estimate - half_width, ci_high=estimate + half_width)


def wald(hits_a: int, n_a: int, hits_b: int, n_b: int) -> PaperResult:
    """For two shares, a and b: z = (a - b) / √(a (1 - a) / n_a + b (1 - b) / n_b).

    The effect size is Cohen's h = 2 asin √a - 2 asin √b.
    """
    a = hits_a / n_a
    b = hits_b / n_b
    h = float(2 * np.arcsin(np.sqrt(a)) - 2 * np.arcsin(np.sqrt(b)))
    error = float(np.sqrt(a * (1 - a) / n_a + b * (1 - b) / n_b))
    return replace(_z_test("Wald z, h", a - b, error), effect_size=h)


def share_z(hits: int, n: int) -> PaperResult:
    """z = (share - 0.5) / √(share (1 - share) / n)."""
    share = hits / n
    error = float(np.sqrt(share * (1 - share) / n))
    return _z_test("z against 0.5", share - 0.5, error)


def binomial(hits: int, n: int) -> PaperResult:
    """The exact test against 0.5, with Wilson's interval. Shares are counted from 0.5."""
    if not 0 <= hits <= n:
        return PaperResult()  # The answers were not 0 or 1.
    interval = wilson(hits / n, n, null=0.5).scaled(1, shift=-0.5)
    return PaperResult(
        test="binomial",
        estimate=interval.estimate,
        ci_low=interval.ci_low,
        ci_high=interval.ci_high,
        p=interval.p,
    )


def paired_t(differences: Floats) -> PaperResult:
    """Student's t on each item's difference between the two cells."""
    if len(differences) < 2:
        return PaperResult()
    mean = float(differences.mean())
    if is_constant(differences, scale=1):
        return PaperResult("paired t", mean)
    interval = student_t(differences, null=0)
    return PaperResult(
        test="paired t",
        estimate=mean,
        ci_low=interval.ci_low,
        ci_high=interval.ci_high,
        statistic=mean / interval.error if interval.error else None,
        p=interval.p,
    )


def _z_test(name: str, estimate: float, error: float) -> PaperResult:
    if error == 0:
        return PaperResult(name, estimate)
    z = estimate / error
    return PaperResult(
        test=name,
        estimate=estimate,
        ci_low=estimate - critical_z(ALPHA) * error,
        ci_high=estimate + critical_z(ALPHA) * error,
        statistic=z,
        p=float(2 * scipy.special.ndtr(-abs(z))),
    )
