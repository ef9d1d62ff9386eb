"""Standardised effect sizes (Cohen, 1988)."""

import numpy as np
from scipy import stats

from biaslab.analysis.inference import Design, Sample
from biaslab.analysis.intervals import Floats, is_constant

Size = tuple[float | None, str | None]


def effect_size(sample: Sample, design: Design, raw: Floats, *, ranked: bool = False) -> Size:
    """h for shares. Otherwise d, against the spread of single answers within the cells."""
    weights, means, null = design.weights, sample.cell_means, design.null
    if design.binary:
        return cohens_h(means, weights, null)
    if ranked:
        raw = stats.rankdata(raw)
        means, null = np.bincount(sample.cell, raw) / np.bincount(sample.cell), 0
    residuals = raw - (np.bincount(sample.cell, raw) / np.bincount(sample.cell))[sample.cell]
    if is_constant(residuals, float(np.abs(raw).max())):
        return None, None
    spread = np.sqrt(residuals @ residuals / (len(raw) - len(weights)))
    return float((weights @ means - null) / spread), "d on ranks" if ranked else "d"


def cohens_h(shares: Floats, weights: Floats, null: float) -> Size:
    angles = 2 * np.arcsin(np.sqrt(np.clip(shares, 0, 1)))
    if len(weights) == 1 and weights[0] == 1 and 0 <= null <= 1:
        return float(angles[0] - 2 * np.arcsin(np.sqrt(null))), "h"
    if null or abs(weights.sum()) > 1e-9:
        return None, None
    return float(weights @ angles), "h"
