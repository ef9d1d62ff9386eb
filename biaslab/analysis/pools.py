"""The interval for items that share content, such as a topic, a logical form or a feature.

Items that share something can share an effect too, so they are not independent. An interval that
treats them so holds only for the very pool that they were drawn from.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from biaslab.analysis import intervals
from biaslab.analysis.counting import combinations, count_distinct, group_sums, without_gaps
from biaslab.analysis.intervals import Floats, Interval, Ints, Limits
from biaslab.analysis.samples import Design, Sample, answer_weights


class Clustered(NamedTuple):
    interval: Interval
    tags: tuple[str, ...] = ()
    """The tags that it is clustered by."""
    n_clusters: int | None = None
    """The number of values of the tag that has the fewest."""


def clustered(
    sample: Sample, design: Design, fixed: Interval, clusters_by_tag: Mapping[str, Ints]
) -> Clustered:
    """The interval that also speaks for other members of each pool. It is never the narrower one.

    `fixed` is the interval that takes the units as independent. `clusters_by_tag` labels each
    answer's cluster, of which each tag must have two or more.
    """
    shared = {}
    for tag, clusters in clusters_by_tag.items():
        spans_units = count_distinct(combinations(sample.unit, clusters)) > count_distinct(clusters)
        if spans_units:  # a cluster that lies within one unit is counted by `fixed` already
            shared[tag] = clusters
    if not shared or fixed.estimate is None or fixed.ends_at is None:
        return Clustered(fixed)

    n_clusters = min(count_distinct(clusters) for clusters in shared.values())
    if fixed.method == "exact":
        # Every unit gave the same value, but a whole cluster may have done so for one reason.
        n_independent = min(n_clusters, count_distinct(sample.unit))
        interval = intervals.constant(fixed.estimate, n_independent, design.null, design.span())
        return Clustered(replace(interval, note=fixed.note), tuple(shared), n_clusters)

    residuals = sample.y - sample.cell_means[sample.cell]
    scores = answer_weights(sample, design) * residuals
    variance = _variance(scores, sample.unit, list(shared.values()), fixed.error)
    if variance == 0:
        return Clustered(fixed)
    df = min(n_clusters - 1, fixed.df or np.inf)
    error = float(np.sqrt(variance))
    interval = intervals.t_interval(fixed.estimate, error, df, design.null, fixed.method)
    if not fixed.error:  # it is no t interval, so either of its ends may be the farther one
        interval = _covering_both(interval, fixed)
    interval = replace(interval, note=fixed.note).clipped(design.span())
    return Clustered(interval, tuple(shared), n_clusters)


def _variance(scores: Floats, units: Ints, tags: list[Ints], fixed_error: float | None) -> float:
    """Clustered by unit and by each tag at once (Cameron, Gelbach and Miller, 2011).

    `scores` are each answer's weight times its residual. To V(unit), each tag adds V(tag) - V(both
    unit and tag). We depart from the source in two ways, which both widen the interval: no tag may
    take anything away, and what two tags have in common is counted for each.
    """
    # A t interval's own error is that of V(unit), with the variance between any participants.
    variance = fixed_error**2 if fixed_error else _clustered_variance(scores, units)
    for clusters in tags:
        by_tag = _clustered_variance(scores, clusters)
        by_both = _clustered_variance(scores, combinations(units, clusters))
        variance = max(variance, variance + by_tag - by_both, by_tag)
    return variance


def _clustered_variance(scores: Floats, clusters: Ints) -> float:
    """V = Σ total² × G / (G - 1), from the total score of each of G clusters."""
    totals = group_sums(without_gaps(clusters), scores)
    return float(totals @ totals) * len(totals) / (len(totals) - 1)


def _covering_both(first: Interval, second: Interval) -> Interval:
    """The interval from the lower of two lower ends to the higher of two upper ones."""
    first_ends_at = first.ends_at
    second_ends_at = second.ends_at
    assert first_ends_at and second_ends_at  # the caller has seen to this

    def ends_at(alpha: float) -> Limits:
        ends = (*first_ends_at(alpha), *second_ends_at(alpha))
        return min(ends), max(ends)

    p = None
    if first.p is not None and second.p is not None:
        p = max(first.p, second.p)
    return Interval(estimate=first.estimate, method=second.method, ends_at=ends_at, p=p)
