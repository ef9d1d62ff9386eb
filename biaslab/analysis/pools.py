"""A second interval for items that draw their features from one shared pool."""

import numpy as np

from biaslab.analysis import intervals
from biaslab.analysis.counting import combinations, group_sums, without_gaps
from biaslab.analysis.intervals import ALPHA, Floats, Interval, Ints, Limits
from biaslab.analysis.samples import Design, Sample, answer_weights

_METHODS_THAT_CAN_BE_CLUSTERED = ("t", "Satterthwaite t", "Welch", "Newcombe")


def pool_ends(sample: Sample, design: Design, main: Interval, members: Ints) -> Limits | None:
    """The 95% interval that also speaks for other members of the pool.

    `members` labels each answer's member of the pool. The result is never narrower than `main`.
    """
    main_low, main_high = main.ends
    if main.estimate is None or main_low is None or main_high is None:
        return None
    if main.method not in _METHODS_THAT_CAN_BE_CLUSTERED:
        return None
    residuals = sample.y - sample.cell_means[sample.cell]
    scores = answer_weights(sample, design) * residuals
    half_width = _two_way_half_width(scores, sample.unit, members)
    if half_width is None:
        return None
    low = min(main.estimate - half_width, main_low)
    high = max(main.estimate + half_width, main_high)
    span = design.span()
    return intervals.clipped((low, high), span) if span else (low, high)


def _two_way_half_width(scores: Floats, units: Ints, members: Ints) -> float | None:
    """Clustered by unit and by pool member at once (Cameron, Gelbach and Miller, 2011).

    `scores` are each answer's weight times its residual. The variance is V(unit) + V(member)
    - V(both). We depart from the source in never going below either one-way variance.
    """
    unit_totals = group_sums(without_gaps(units), scores)
    member_totals = group_sums(without_gaps(members), scores)
    fewest_clusters = min(len(unit_totals), len(member_totals))
    if fewest_clusters < 2:
        return None
    by_unit = _clustered_variance(unit_totals)
    by_member = _clustered_variance(member_totals)
    by_both = _clustered_variance(group_sums(combinations(units, members), scores))
    variance = max(by_unit + by_member - by_both, by_unit, by_member)
    return float(intervals.critical_t(ALPHA, fewest_clusters - 1) * np.sqrt(variance))


def _clustered_variance(totals: Floats) -> float:
    """V = Σ total² × G / (G - 1), from the total score of each of G clusters."""
    return float(totals @ totals) * len(totals) / (len(totals) - 1)
