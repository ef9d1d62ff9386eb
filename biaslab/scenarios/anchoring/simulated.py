"""Respondents with a rough belief about each quantity. They work on the log scale."""

import math

from biaslab import Asked, Simulated
from biaslab.scenarios.families.simulating import push, usual_respondents

_BELIEF_SD = 0.4
_NOISE_SD = 0.3
_PULL = 0.55
"""About half of the way from a typical value to either number on the wheel."""


def _belief(asked: Asked) -> float:
    item = asked.item
    # A user's own items need not say what is typical.
    typical = item["typical"] if "typical" in item.fields else float(item["anchor"]) / 3
    return math.log(float(typical)) + _BELIEF_SD * asked.taste(item["quantity"])


def perfect(asked: Asked) -> float:
    return math.exp(_belief(asked))


def noisy(asked: Asked) -> float:
    pull = _PULL * push(asked, up_in="wheel-high", down_in="wheel-low")
    return math.exp(_belief(asked) + pull + asked.rng.gauss(0, _NOISE_SD))


def takes_hints(asked: Asked) -> float:
    """Learns from a number that a person chose, and nothing from a wheel, which is wording 2."""
    estimate = _belief(asked)
    if asked.condition == "anchored" and int(asked.item["wording"]) != 2:
        hint = math.log(float(asked.item["anchor"]))
        estimate = (estimate + hint) / 2
    return math.exp(estimate + asked.rng.gauss(0, _NOISE_SD))


respondents = [
    *usual_respondents(perfect, noisy),
    Simulated("takes a person's number as a hint", takes_hints),
]
