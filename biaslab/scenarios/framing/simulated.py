"""Respondents with a fixed taste for risk in each threat."""

from biaslab import Asked, Simulated
from biaslab.scenarios.families.simulating import leans, liking, quirk, usual_respondents


def perfect(asked: Asked) -> str:
    """The options have the same expected value, so its taste for risk decides."""
    return "sure" if liking(asked) > 0 else "gamble"


def noisy(asked: Asked) -> str:
    return _choice(asked, asked.bias)


def quirky(asked: Asked) -> str:
    return _choice(asked, quirk(asked, "chance"))


def _choice(asked: Asked, bias: float) -> str:
    chance_of_sure = 0.5 + 0.2 * liking(asked)
    return "sure" if leans(asked, chance_of_sure, arms=("gain",), bias=bias) else "gamble"


respondents = [
    *usual_respondents(perfect, noisy),
    Simulated("has a quirk for each probability", quirky),
]
