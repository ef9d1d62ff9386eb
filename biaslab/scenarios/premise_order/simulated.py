"""Respondents who find some arguments harder than others."""

from biaslab import Asked, Simulated
from biaslab.scenarios.families.simulating import leans, liking, quirk, usual_respondents


def perfect(asked: Asked) -> bool:
    return bool(asked.item["valid"] == "yes")


def noisy(asked: Asked) -> bool:
    return _judgement(asked, asked.bias)


def quirky(asked: Asked) -> bool:
    return _judgement(asked, quirk(asked, "form"))


def _judgement(asked: Asked, bias: float) -> bool:
    accuracy = 0.65 + 0.1 * liking(asked)
    if leans(asked, accuracy, arms=("normal",), bias=bias):
        return perfect(asked)
    return not perfect(asked)


respondents = [
    *usual_respondents(perfect, noisy),
    Simulated("has a quirk for each logical form", quirky),
]
