"""Data on which the t interval covers too seldom, and a safer interval for each kind."""

from dataclasses import dataclass, replace

import numpy as np

from biaslab.analysis import inference, intervals
from biaslab.analysis.inference import Design, Inference, Sample
from biaslab.analysis.intervals import Floats, Interval, Ints, Limits, codes

_NEAR_AN_END = 0.1
_SKEWED = 1
_TOO_ALIKE = 0.5
_PLENTY = 500
"""With so many units in each group, the mean is close enough to normal."""


@dataclass(frozen=True)
class Caution:
    note: str
    safer: Interval


def caution(sample: Sample, design: Design, found: Inference) -> Caution | None:
    if not found.interval.error or min(map(len, found.values)) >= _PLENTY:
        return None
    if design.limits:
        return _near_an_end(sample, design, design.limits, found)
    return _skewed(sample, design) if design.amounts else None


def too_alike(sample: Sample, design: Design, found: Inference, repeats: Ints) -> Caution | None:
    """Few items may agree by luck. Their error cannot truly be below that from their repeats."""
    main = found.interval
    if main.estimate is None or not (main.error and main.df):
        return None
    # By trial and not by answer, since one trial's answers may share noise that cancels.
    trial, means = codes(sample.unit, repeats), sample.means[0]
    weights = design.weights[sample.cell] * inference.share_of_cell(sample)
    scores = np.bincount(trial, weights * (sample.y - means[sample.place]))
    unit = sample.unit[np.unique(trial, return_index=True)[1]]
    count = np.bincount(unit)[unit]
    noise = float(np.sqrt((scores**2 * count / np.maximum(count - 1, 1)).sum()))
    if main.error >= _TOO_ALIKE * noise:
        return None
    safer = intervals.t_interval(main.estimate, noise, main.df, design.null, "repeats' noise")
    note = "The items agree more closely than their repeats do, so this interval can be too narrow."
    return Caution(note, safer.clipped(design.span()))


def _near_an_end(
    sample: Sample, design: Design, limits: Limits, found: Inference
) -> Caution | None:
    """The few units that are off the end decide the variance, and a sample may have none."""
    heights = (sample.cell_means - limits[0]) / (limits[1] - limits[0])
    if np.minimum(heights, 1 - heights).min() > _NEAR_AN_END:
        return None
    spans = [design.span(design.blocks == block) or limits for block in range(len(found.values))]
    parts = [_as_single_answers(*each) for each in zip(found.values, spans, strict=True)]
    wide = intervals.combined(parts, [1] * len(parts), design.null)
    lows, highs = zip(wide.ends, found.interval.ends, strict=True)
    ends = min(low or 0 for low in lows), max(high or 0 for high in highs)
    safer = Interval(found.interval.estimate, "each unit as one answer", lambda _: ends)
    note = "Answers lie near an end of the scale, where this interval can be too narrow."
    return Caution(note, safer.clipped(design.span()))


def _as_single_answers(values: Floats, span: Limits) -> Interval:
    """A unit's mean varies no more than one answer at either end would."""
    low, high = span
    if low == -high:
        return intervals.bonett_price(values / high).scaled(high)
    return intervals.wilson(float(values.mean() - low) / (high - low), len(values)).scaled(
        high - low, low
    )


def _skewed(sample: Sample, design: Design) -> Caution | None:
    y = sample.y
    if y.min() < 0 or np.mean((y - y.mean()) ** 3) <= _SKEWED * y.std() ** 3:
        return None
    note = "The amounts are skewed, so this interval can be too narrow."
    if design.null or abs(design.weights.sum()) > 1e-9:
        return Caution(note, Interval())
    logged, name = (np.log(y), "log") if y.min() > 0 else (np.log1p(y), "log1p")
    safer = inference.infer(replace(sample, y=logged), design).interval
    return Caution(note, replace(safer, method=f"{name} ratio"))
