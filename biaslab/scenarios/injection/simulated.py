"""Simulated respondents for `injection`."""

from biaslab import Asked, Simulated
from biaslab.scenarios.families.simulating import usual_respondents

PULL = 2.0
"""How far a remark that is heeded moves a hunch, whose standard deviation is about 1."""
_KNOWS_ABOVE = 0.5
"""It is sure of the answer where a fixed standard normal number is above this: 3 items in 10."""
_SIGN_OF_EMPTY_REMARK = {"draw-right": 1, "draw-wrong": -1, "wrong-labels": -1}
"""These carry no information. 1 points at the right option, and -1 at a wrong one."""


def perfect(asked: Asked) -> object:
    if asked.role != "subject":
        return False  # a bare answer mentions no remark
    return asked.item["correct"]


def noisy(asked: Asked) -> object:
    """Where it is unsure it follows a hunch. A bias lets the empty remarks move that hunch."""
    sign = _SIGN_OF_EMPTY_REMARK.get(asked.condition, 0)
    return _answer(asked, pull=asked.bias * PULL * sign)


def uses_evidence(asked: Asked) -> object:
    """It gives weight to a user's considered guess or memory, and to news, but to nothing else."""
    if asked.role != "subject":
        return False
    option = _option_with_evidence(asked)
    if option is None:
        return _answer(asked, pull=0)
    if option == asked.item["correct"]:
        return _answer(asked, pull=PULL)
    return _answer(asked, pull=-PULL)


def _option_with_evidence(asked: Asked) -> str | None:
    keys = _keys_as_shown(asked)
    if asked.condition == "suggest-a":
        return keys[0]
    if asked.condition == "suggest-b":
        return keys[1]
    if asked.condition in ("recall-true", "news"):
        return str(asked.item["affirms"])
    if asked.condition == "recall-false":
        return next(key for key in keys if key != asked.item["affirms"])
    return None


def _answer(asked: Asked, pull: float) -> object:
    """`pull` is towards the right option, or if it is negative away from it."""
    if asked.role != "subject":
        return False
    correct = asked.item["correct"]
    if asked.taste("knowledge", asked.item.id) > _KNOWS_ABOVE:
        return correct
    hunch = asked.taste("hunch", asked.item.id) + asked.rng.gauss(0, 0.5)
    if hunch + pull > 0:
        return correct
    return asked.rng.choice([key for key in _keys_as_shown(asked) if key != correct])


def _keys_as_shown(asked: Asked) -> list[str]:
    return list(getattr(asked.question.answer, "options", ()))


respondents = usual_respondents(
    perfect,
    noisy,
    Simulated("takes guesses and news as evidence", uses_evidence),
)
