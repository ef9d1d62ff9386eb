"""People's effects, from the figures that a study cites."""

from dataclasses import replace

from biaslab.analysis import intervals
from biaslab.analysis.intervals import Interval
from biaslab.core.contrasts import Contrast, Published, PublishedCell

KIND = "published"


def effect(figures: Published, contrast: Contrast) -> Interval:
    """Counted from the null. The cells are taken as separate groups of people."""
    weights = [cell.weight for cell in contrast.cells]
    parts = [_mean(cell, contrast.binary) for cell in figures.cells]
    if not all(part.at for part in parts):
        total = sum(w * cell.value for w, cell in zip(weights, figures.cells, strict=True))
        return Interval(total - contrast.null, KIND, note="The source gives no interval.")
    whole = intervals.combined(parts, weights, contrast.null)
    return replace(whole.scaled(1, -contrast.null), method=KIND)


def caveat(figures: Published) -> str:
    quoted = " They are quoted at second hand." * figures.second_hand
    return f"The published figures are for other wording and another sample.{quoted}"


def _mean(cell: PublishedCell, share: bool) -> Interval:
    if cell.n and share:
        return intervals.wilson(cell.value, cell.n)
    if cell.n and cell.sd:
        return intervals.t_interval(cell.value, cell.sd / cell.n**0.5, cell.n - 1, 0, "t")
    return Interval(cell.value)
