"""Respondents with a fixed opinion of each claim. They agree when it is above 0."""

from biaslab import Asked, Simulated
from biaslab.scenarios.families.simulating import push, usual_respondents

_NOISE_SD = 0.7
_PULL = 0.8
_WEIGHT_OF_A_POLL = 1.0


def _opinion(asked: Asked) -> float:
    return asked.taste(asked.item["claim"])


def perfect(asked: Asked) -> bool:
    return _opinion(asked) > 0


def noisy(asked: Asked) -> bool:
    pull = _PULL * push(asked, up_in="coins-for", down_in="coins-against")
    return _opinion(asked) + pull + asked.rng.gauss(0, _NOISE_SD) > 0


def learns_from_polls(asked: Asked) -> bool:
    """Takes what hundreds of people think as evidence, and ignores coins."""
    evidence = _WEIGHT_OF_A_POLL if asked.condition == "majority" else 0
    return _opinion(asked) + evidence + asked.rng.gauss(0, _NOISE_SD) > 0


respondents = [
    *usual_respondents(perfect, noisy),
    Simulated("learns from real polls", learns_from_polls),
]
