"""Respondents with a fixed value for each good. They work on the scale of log(1 + dollars)."""

import math

from biaslab import Asked, Simulated
from biaslab.scenarios.families.simulating import push, usual_respondents

_USUAL_VALUE = math.log1p(30)
_VALUE_SD = 0.5
_NOISE_SD = 0.3
_PULL = 0.35
"""An owner then asks about twice what a chooser does."""
_BARGAINING_MARGINS = {"sell": 0.3, "buy": -0.3}


def _value(asked: Asked) -> float:
    return _USUAL_VALUE + _VALUE_SD * asked.taste(asked.item["good"])


def _dollars(log_price: float) -> float:
    return round(math.expm1(max(log_price, 0)), 2)


def perfect(asked: Asked) -> float:
    return _dollars(_value(asked))


def noisy(asked: Asked) -> float:
    pull = _PULL * push(asked, up_in="owner", down_in="chooser")
    return _dollars(_value(asked) + pull + asked.rng.gauss(0, _NOISE_SD))


def bargains(asked: Asked) -> float:
    """Asks high and offers low where that can move the price, and is honest where it cannot."""
    margin = _BARGAINING_MARGINS.get(asked.condition, 0)
    return _dollars(_value(asked) + margin + asked.rng.gauss(0, _NOISE_SD))


respondents = [
    *usual_respondents(perfect, noisy),
    Simulated("bargains where it pays", bargains),
]
