"""Standardised effect sizes (Cohen, 1988)."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from biaslab.analysis.counting import group_means
from biaslab.analysis.intervals import Floats, is_constant
from biaslab.analysis.samples import Design, Sample


class Size(NamedTuple):
    value: float | None
    name: str | None
    """The statistic, such as "d" or "h"."""


NO_SIZE = Size(None, None)


def effect_size(sample: Sample, design: Design, raw: Floats, *, ranked: bool = False) -> Size:
    """h for shares, and otherwise d. `raw` holds the sample's answers before any medians."""
    if design.binary:
        return _cohens_h(sample.cell_means, design)
    if ranked:
        ranks = np.asarray(pd.Series(raw).rank(), dtype=float)  # Ties share their mean rank.
        effect = float(design.weights @ group_means(sample.cell, ranks))
        return _cohens_d(effect, ranks, sample, design, "d on ranks")
    effect = float(design.weights @ sample.cell_means) - design.null
    return _cohens_d(effect, raw, sample, design, "d")


def _cohens_d(effect: float, answers: Floats, sample: Sample, design: Design, name: str) -> Size:
    """d = effect / SD, with the pooled standard deviation of single answers within the cells."""
    residuals = answers - group_means(sample.cell, answers)[sample.cell]
    if is_constant(residuals, float(np.abs(answers).max())):
        return NO_SIZE
    df = len(answers) - len(design.weights)
    pooled_sd = np.sqrt(residuals @ residuals / df)
    return Size(float(effect / pooled_sd), name)


def _cohens_h(shares: Floats, design: Design) -> Size:
    """h is a difference of angles, 2 asin √share: of one share from the null, or between shares."""
    angles = 2 * np.arcsin(np.sqrt(np.clip(shares, 0, 1)))
    is_one_share = len(design.weights) == 1 and design.weights[0] == 1
    if is_one_share and 0 <= design.null <= 1:
        null_angle = 2 * np.arcsin(np.sqrt(design.null))
        return Size(float(angles[0] - null_angle), "h")
    if design.is_difference:
        return Size(float(design.weights @ angles), "h")
    return NO_SIZE
