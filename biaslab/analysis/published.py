"""People's effects, from the figures that a study cites."""

from dataclasses import replace

from biaslab.analysis import intervals
from biaslab.analysis.intervals import Interval
from biaslab.core.contrasts import Contrast, Published, PublishedCell

KIND = "published"
"""Where a respondent's kind or an interval's method is shown, this marks a cited figure."""


def effect(figures: Published, contrast: Contrast) -> Interval:
    """The effect, counted from the null. The cells are taken as separate groups of people."""
    weights = [cell.weight for cell in contrast.cells]
    means = [_cell_mean(cell, is_share=contrast.binary) for cell in figures.cells]
    if not all(mean.ends_at for mean in means):
        terms = [weight * cell.value for weight, cell in zip(weights, figures.cells, strict=True)]
        return Interval(sum(terms) - contrast.null, KIND, note="The source gives no interval.")
    weighted_sum = intervals.combined(means, weights, contrast.null)
    return replace(weighted_sum.scaled(1, shift=-contrast.null), method=KIND)


def caveat(figures: Published) -> str:
    """The note that goes with every comparison to these figures."""
    note = "The published figures are for other wording and another sample."
    if figures.second_hand:
        note += " They are quoted at second hand."
    return note


def _cell_mean(cell: PublishedCell, *, is_share: bool) -> Interval:
    """A cell's mean, with an interval if the source gives enough for one."""
    if cell.n and is_share:
        return intervals.wilson(cell.value, cell.n)
    if cell.n and cell.sd:
        error = cell.sd / cell.n**0.5
        return intervals.t_interval(cell.value, error, df=cell.n - 1, null=0, method="t")
    return Interval(cell.value)
