"""Respondents with a fixed opinion of whether each outing is worth its obstacle."""

from biaslab import Asked, Simulated
from biaslab.scenarios.families.simulating import leans, liking, quirk, usual_respondents

PAID = ("paid", "raffle-paid")
CHOSEN = ("paid", "raffle-paid", "raffle-free")


def perfect(asked: Asked) -> bool:
    return liking(asked) > 0


def noisy(asked: Asked) -> bool:
    return _goes(asked, asked.bias)


def quirky(asked: Asked) -> bool:
    return _goes(asked, quirk(asked, "obstacle"))


def inferring(asked: Asked) -> bool:
    """Whoever chose the ticket at its full price must like the event."""
    evidence = 0.5 if asked.condition in CHOSEN else 0
    return liking(asked) + evidence > 0


def obliged(asked: Asked) -> bool:
    """Staying away would let down whoever gave the ticket."""
    obligation = 0.5 if asked.condition == "free" else 0
    return liking(asked) + obligation > 0


def _goes(asked: Asked, bias: float) -> bool:
    chance_of_going = 0.5 + 0.2 * liking(asked)
    return leans(asked, chance_of_going, arms=PAID, bias=bias)


respondents = [
    *usual_respondents(perfect, noisy),
    Simulated("infers liking from a purchase", inferring),
    Simulated("feels obliged by a gift", obliged),
    Simulated("has a quirk for each obstacle", quirky),
]
