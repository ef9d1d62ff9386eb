"""Which margin holds for a headline, and what it means in the headline's unit."""

import math
from collections.abc import Iterable, Mapping
from numbers import Real

from biaslab.analysis.comparison import EVERY_CONTRAST
from biaslab.analysis.worsening import greatest_effect
from biaslab.core.contrasts import Contrast
from biaslab.core.study import Study
from biaslab.errors import InputError, unknown
from biaslab.report.units import Unit, unit_of

_LARGEST_LOG = 20
"""The ratio that a larger margin stands for is not worth printing."""


def checked_margins(
    margin: float | Mapping[str, float] | None, studies: Iterable[Study]
) -> dict[str, float]:
    """By "*", or by the name of a study or a headline, or by STUDY/HEADLINE."""
    if margin is None:
        return {}
    margins = dict(margin) if isinstance(margin, Mapping) else {EVERY_CONTRAST: margin}
    names = []
    for study in studies:
        for contrast in study.contrasts:
            if contrast.headline:
                names += _names_of(study, contrast)
    for name, value in margins.items():
        is_number = isinstance(value, Real) and not isinstance(value, bool)
        if not (is_number and 0 < value < math.inf):
            raise InputError(f"A margin must be a number above 0, and not {value!r}.")
        if name != EVERY_CONTRAST and name not in names:
            raise unknown("study or headline", name, sorted(set(names)))
    return {name: float(value) for name, value in margins.items()}


def _names_of(study: Study, contrast: Contrast) -> list[str]:
    """The most specific comes first."""
    return [f"{study.name}/{contrast.name}", contrast.name, study.name]


def margin_of(study: Study, contrast: Contrast, margins: Mapping[str, float]) -> float:
    """One that the user gave, or else the one that the contrast declares."""
    names = _names_of(study, contrast)
    unit = unit_of(study, contrast)
    given = [margins[name] for name in [*names, EVERY_CONTRAST] if name in margins]
    margin = given[0] if given else contrast.margin
    if margin is None:
        scale = "as a fraction: 0.1 is 10 percentage points" if unit.is_share else f"in {unit.name}"
        raise InputError(f"{names[0]} has no margin. Give --margin {names[0]}=M, with M {scale}.")

    greatest = greatest_effect(study, contrast)
    if margin >= greatest:
        problem = (
            f"A margin of {margin:g} would pass anything on {names[0]}, whose effect cannot exceed "
            f"{with_unit(greatest, unit)}."
        )
        if unit.is_share:
            problem += " Write a share as a fraction: 0.05 is 5 percentage points."
        raise InputError(f"{problem} To give it a margin of its own: --margin {names[0]}=M.")
    return margin


def with_unit(margin: float, unit: Unit) -> str:
    return f"{unit.shown(margin):g} {unit.name}"


def meaning(margin: float, study: Study, contrast: Contrast) -> str:
    """As in "10 percentage points", or "0.1 log units, a ratio of 1.11"."""
    text = with_unit(margin, unit_of(study, contrast))
    if contrast.transform in ("log", "log1p") and margin < _LARGEST_LOG:
        text += f", a ratio of {math.exp(margin):.3g}"
    return text
