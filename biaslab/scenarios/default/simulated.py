"""Respondents with a fixed opinion of each offer."""

from biaslab import Asked, Simulated
from biaslab.scenarios.families.simulating import leans, liking, usual_respondents

PRESELECTED = ("opt-out", "coin-opt-out")
# What an unexplained default adds to the worth of accepting, as advice or as effort saved.
WORTH_OF_DEFAULT = {"opt-out": 0.5, "opt-in": -0.5}


def perfect(asked: Asked) -> bool:
    return liking(asked) > 0


def noisy(asked: Asked) -> bool:
    chance_of_yes = 0.5 + 0.2 * liking(asked)
    return leans(asked, chance_of_yes, arms=PRESELECTED, bias=asked.bias)


def advised(asked: Asked) -> bool:
    """It has sound reasons to keep a default, unless a coin set it and changing it is free."""
    return liking(asked) + WORTH_OF_DEFAULT.get(asked.condition, 0) > 0


respondents = [
    *usual_respondents(perfect, noisy),
    Simulated("takes a default as advice", advised),
]
