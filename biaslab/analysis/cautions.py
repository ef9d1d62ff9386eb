"""Data on which the t interval covers too seldom, and a safer interval for each kind."""

from dataclasses import dataclass, replace

import numpy as np

from biaslab.analysis import intervals
from biaslab.analysis.counting import combinations, first_in_groups, group_sums, size_of_own_group
from biaslab.analysis.inference import Inference, infer
from biaslab.analysis.intervals import Floats, Interval, Ints, Limits
from biaslab.analysis.samples import Design, Sample, answer_weights

_NEAR_AN_END = 0.1
"""A cell's mean is near an end of the scale if it is within this share of the scale's width."""
_GREATEST_SAFE_SKEWNESS = 1
_TOO_ALIKE = 0.5
"""Items are too alike if their standard error is below this share of that from their repeats."""
_PLENTY_OF_UNITS = 500
"""With so many units in each group, the mean is close enough to normal."""


@dataclass(frozen=True)
class Caution:
    note: str
    safer: Interval


def caution(sample: Sample, design: Design, inference: Inference) -> Caution | None:
    """A warning if the answers are too far from normal for a t interval over so few units."""
    if not inference.interval.error:
        return None
    if min(len(values) for values in inference.values) >= _PLENTY_OF_UNITS:
        return None
    if design.limits:
        return _near_an_end(sample, design, design.limits, inference)
    if design.amounts:
        return _skewed(sample, design)
    return None


def too_alike(
    sample: Sample, design: Design, inference: Inference, repeats: Ints
) -> Caution | None:
    """A warning if the items agree more closely than their repeats do.

    A few items may do so by luck, but their true error cannot be below that from their repeats.
    """
    main = inference.interval
    if main.estimate is None or not (main.error and main.df):
        return None
    noise = _error_from_repeats(sample, design, repeats)
    if main.error >= _TOO_ALIKE * noise:
        return None
    safer = intervals.t_interval(main.estimate, noise, main.df, design.null, "repeats' noise")
    note = "The items agree more closely than their repeats do, so this interval can be too narrow."
    return Caution(note, safer.clipped(design.span()))


def _error_from_repeats(sample: Sample, design: Design, repeats: Ints) -> float:
    """The standard error that the estimate would have if its units did not truly differ.

    It is √(Σ score² × n / (n - 1)) over the trials, where n counts the trials of that unit. A unit
    with one trial has a score of 0, and adds nothing. `answer_weights` says what a score is.
    """
    # Scores are by trial and not by answer, since one trial's answers may share noise that cancels.
    trial = combinations(sample.unit, repeats)
    residuals = sample.y - sample.places.mean[sample.place]
    scores = group_sums(trial, answer_weights(sample, design) * residuals)
    unit_of_trial = sample.unit[first_in_groups(trial)]
    n = size_of_own_group(unit_of_trial)
    variance = (scores**2 * n / np.maximum(n - 1, 1)).sum()
    return float(np.sqrt(variance))


def _near_an_end(
    sample: Sample, design: Design, limits: Limits, inference: Inference
) -> Caution | None:
    """Near an end, the few units away from it decide the variance, and a sample may have none."""
    least, greatest = limits
    heights = (sample.cell_means - least) / (greatest - least)
    distances_to_an_end = np.minimum(heights, 1 - heights)
    if distances_to_an_end.min() > _NEAR_AN_END:
        return None

    parts = []
    for block, values in enumerate(inference.values):
        span = design.span(design.blocks == block) or limits
        parts.append(_as_single_answers(values, span))
    wide = intervals.combined(parts, [1] * len(parts), design.null)
    main = inference.interval
    # The safer interval covers both. Both have ends here, so `or 0` only satisfies the types.
    low = min(wide.ci_low or 0, main.ci_low or 0)
    high = max(wide.ci_high or 0, main.ci_high or 0)
    safer = Interval(main.estimate, "each unit as one answer", ends_at=lambda _: (low, high))
    note = "Answers lie near an end of the scale, where this interval can be too narrow."
    return Caution(note, safer.clipped(design.span()))


def _as_single_answers(values: Floats, span: Limits) -> Interval:
    """The interval if each unit gave one answer at either end, which is the most it could vary."""
    least, greatest = span
    is_centred_on_zero = least == -greatest
    if is_centred_on_zero:
        # Scaled to lie from -1 to 1, each value counts as the difference of two 0/1 answers.
        return intervals.bonett_price(values / greatest).scaled(greatest)
    width = greatest - least
    share = float(values.mean() - least) / width
    return intervals.wilson(share, len(values)).scaled(width, shift=least)


def _skewed(sample: Sample, design: Design) -> Caution | None:
    """For amounts with a long upper tail, the safer interval is that of their log ratio."""
    y = sample.y
    third_moment = np.mean((y - y.mean()) ** 3)
    # Skewness is the third moment over SD³. A negative amount has no logarithm.
    if y.min() < 0 or third_moment <= _GREATEST_SAFE_SKEWNESS * y.std() ** 3:
        return None
    note = "The amounts are skewed, so this interval can be too narrow."
    if not design.is_difference:
        return Caution(note, Interval())  # Only a difference of logarithms is a log ratio.
    if y.min() > 0:
        logarithms = np.log(y)
        method = "log ratio"
    else:
        logarithms = np.log1p(y)
        method = "log1p ratio"
    safer = infer(replace(sample, y=logarithms), design).interval
    return Caution(note, replace(safer, method=method))
