"""The unit of an effect or a mean, and how a number is written in it."""

import math
from dataclasses import dataclass

import pandas as pd

from biaslab.core.answers import Scale
from biaslab.core.contrasts import SHARE, Contrast, Quantity
from biaslab.core.study import Study
from biaslab.report.formatting import number

_MOST_PLACES = 6
_UNITS_OF_TRANSFORMS = {
    "log": "log units",
    "log1p": "log(1 + x) units",
    "sqrt": "square-root units",
}
_SHORT_FORMS = {"percentage points": "pp", "log(1 + x) units": "log units"}


@dataclass(frozen=True)
class Unit:
    name: str
    """In full, as in "percentage points"."""
    short: str
    """For a cell of a table, as in "pp"."""
    is_share: bool = False
    """Shares are stored as fractions, and shown out of 100."""

    def shown(self, value: float) -> float:
        """The stored value on the scale on which it is shown."""
        return 100 * value if self.is_share else value

    def signed(self, value: float, low: float = math.nan, high: float = math.nan) -> str:
        """A difference without its unit, rounded to suit the interval from `low` to `high`."""
        if pd.isna(value):
            return "n/a"
        places = self._places(low, high)
        shown = self.shown(value)
        if pd.notna(low) and low < 0 < high:
            shown = round(shown, places)  # Its sign says nothing, so it may well come out as 0.
        return number(shown, signed=True, places=places)

    def amount(self, value: float, low: float = math.nan, high: float = math.nan) -> str:
        """As `signed`, with the short unit."""
        if pd.isna(value):
            return "n/a"
        return f"{self.signed(value, low, high)} {self.short}"

    def ends(self, low: float, high: float) -> str:
        """An interval, as in "-1.5 to +9.8". An end that is not 0 is never rounded to 0."""
        if pd.isna(low):
            return "no interval"
        places = self._places(low, high)
        ends = [number(self.shown(end), signed=True, places=places) for end in (low, high)]
        return " to ".join(ends)

    def mean(self, value: float) -> str:
        """A mean, which for a share is a percentage."""
        if pd.isna(value):
            return "n/a"
        if self.is_share:
            return f"{number(100 * value, places=1)}%"
        return number(value)

    def _places(self, low: float, high: float) -> int:
        """One for a share. Otherwise two: more for a narrow interval, and fewer for a wide one."""
        if self.is_share:
            return 1
        if pd.isna(low) or not 0 < high - low < math.inf:
            return 2
        magnitude = math.floor(math.log10(high - low))  # 0 for a width from 1 to 10
        if magnitude >= 0:
            return max(2 - magnitude, 0)
        return min(1 - magnitude, _MOST_PLACES)


PERCENTAGE_POINTS = Unit("percentage points", "pp", is_share=True)


def unit_of(study: Study, quantity: Quantity) -> Unit:
    """That of a contrast's effect, or of a summary's mean."""
    unit = unit_of_answers(study, quantity)
    if isinstance(quantity, Contrast) and quantity.slope:
        name = f"{unit.name} per step of {quantity.slope}"
        return Unit(name, f"{unit.short}/step", unit.is_share)
    return unit


def unit_of_answers(study: Study, quantity: Quantity) -> Unit:
    """That of the numbers which are averaged."""
    if quantity.binary:
        return PERCENTAGE_POINTS
    declared = _declared_unit(study, quantity)
    if quantity.transform == "sqrt" and declared:
        return _named(f"square roots of {declared}")
    if quantity.transform in _UNITS_OF_TRANSFORMS:
        return _named(_UNITS_OF_TRANSFORMS[quantity.transform])
    if quantity.measure == "probability":
        return PERCENTAGE_POINTS
    if declared == SHARE:
        return PERCENTAGE_POINTS
    if declared:
        return _named(declared)
    limits = study.limits(quantity)
    if limits and _is_rated(study, quantity.measure):
        least, greatest = limits
        return Unit(f"points on a scale from {least:g} to {greatest:g}", "points")
    measure = "the answer" if quantity.measure == "answer" else f"'{quantity.measure}'"
    return Unit(f"units of {measure}", "units")


def _named(name: str) -> Unit:
    return Unit(name, _SHORT_FORMS.get(name, name))


def _declared_unit(study: Study, quantity: Quantity) -> str:
    """A summary has the unit of the contrasts on the same answers, if they all agree on one."""
    if isinstance(quantity, Contrast):
        return quantity.measured_in
    units = set()
    for contrast in study.contrasts:
        same_answers = (contrast.measure, contrast.only) == (quantity.measure, quantity.only)
        if same_answers and not contrast.binary:
            units.add(contrast.measured_in)
    return units.pop() if len(units) == 1 else ""


def _is_rated(study: Study, measure: str) -> bool:
    """A number between limits may be a sum of money, which is not in points."""
    answer: object = study.answer if measure == "answer" else None
    if measure in study.rubrics:
        answer = study.rubrics[measure].answer
    elif study.group:
        answer = study.group.answer_of(measure)
    return isinstance(answer, Scale)
