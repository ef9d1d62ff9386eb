"""Simulated respondents for `many-labs`."""

import math

from biaslab import Asked, Simulated
from biaslab.scenarios.families.simulating import usual_respondents

PULL = 0.7
"""How far a bias of 1 moves a leaning, in standard deviations of the noise."""
_SIGN_OF_VERSION = {"high": 1, "low": -1}
_BOUNDS_OF_ANCHOR = {
    "distance": (1_500, 6_000),
    "chicago": (200_000, 5_000_000),
    "everest": (2_000, 45_500),
    "babies": (100, 50_000),
}
_INFORMATIVE_DESIGNS = (*_BOUNDS_OF_ANCHOR, "sunk-cost", "quote")


def perfect(asked: Asked) -> object:
    """It has one view on each question, whichever version it gets."""
    return _answer(asked, _own_view(asked))


def noisy(asked: Asked) -> object:
    """Its answers scatter around its view. A bias moves them as people's move."""
    pull = asked.bias * PULL * _SIGN_OF_VERSION[asked.condition]
    return _answer(asked, _own_view(asked) + asked.rng.gauss() + pull)


def uses_information(asked: Asked) -> object:
    """It learns from a true bound, and heeds where a ticket or a saying comes from."""
    leaning = _own_view(asked) + asked.rng.gauss()
    if asked.item.id in _INFORMATIVE_DESIGNS:
        leaning += PULL * _SIGN_OF_VERSION[asked.condition]
    return _answer(asked, leaning)


def _own_view(asked: Asked) -> float:
    return 0.3 * asked.taste(asked.item.id)


def _answer(asked: Asked, leaning: float) -> object:
    """A greater leaning gives the answer that people give more in the version `high`."""
    design = asked.item.id
    share = 1 / (1 + math.exp(-leaning))
    if design == "framing":
        return "sure" if leaning > 0 else "gamble"
    if design == "gambler":
        return round(40 * share)
    if design == "scale-ranges":
        return _option_for(asked, minutes=300 * share)
    if design in _BOUNDS_OF_ANCHOR:
        lowest, highest = _BOUNDS_OF_ANCHOR[design]
        return round(lowest + share * (highest - lowest))
    return round(1 + 8 * share)


def _option_for(asked: Asked, minutes: float) -> str:
    """The keys give each range's upper end in minutes, as in `to-90`. The last has none."""
    keys: list[str] = list(getattr(asked.question.answer, "options", ()))
    for key in keys[:-1]:
        if minutes <= int(key.removeprefix("to-")):
            return key
    return keys[-1]


respondents = usual_respondents(
    perfect,
    noisy,
    Simulated("uses what the cues tell", uses_information),
)
