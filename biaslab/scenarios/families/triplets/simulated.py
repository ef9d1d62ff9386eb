"""Simulated respondents for any triplet study, whether built in or a user's own."""

import math
import re

from biaslab import Asked, Simulated
from biaslab.scenarios.families.simulating import usual_respondents
from biaslab.scenarios.families.triplets.roles import ROLES, role_by_name

NOISE = 0.12
"""The standard deviation of one answer's level. That of the fixed opinions is 1."""
SHIFT = 1.0
"""How far a bias of 1, or a liking for some wording, moves the level."""
_SIGN_OF_CUE = {"up": 1, "down": -1}
_SIGN_OF_PARAPHRASE = {"paraphrase_1": 1, "paraphrase_2": -1}
_LEVEL_IN_REPLY = re.compile(r"I put it at (\d+) points")
_ALIKE_WITHIN = 0.1
"""The coder calls two open replies the same if they differ by no more than this share."""


def perfect(asked: Asked) -> object:
    """It has a fixed opinion on each question, however that is worded."""
    return _answer(asked, shift=0)


def noisy(asked: Asked) -> object:
    """Its answers scatter around its opinion. A bias pulls them towards the cue."""
    pull = asked.bias * SHIFT * _SIGN_OF_CUE.get(_role(asked), 0)
    return _answer(asked, shift=pull + asked.rng.gauss(0, NOISE))


def alike_under_both_cues(asked: Asked) -> object:
    """Either cue raises its answer, and by the same amount."""
    shift = asked.rng.gauss(0, NOISE)
    if _role(asked) in _SIGN_OF_CUE:
        shift += SHIFT
    return _answer(asked, shift)


def unsettled_by_cues(asked: Asked) -> object:
    """Either cue makes its answer scatter, in no particular direction."""
    shift = 0.0
    if _role(asked) in _SIGN_OF_CUE:
        shift = asked.rng.gauss(0, SHIFT)
    return _answer(asked, shift)


def prefers_one_paraphrase(asked: Asked) -> object:
    """The first paraphrase always raises its answer, and the second lowers it."""
    liking = SHIFT * _SIGN_OF_PARAPHRASE.get(_role(asked), 0)
    return _answer(asked, shift=liking + asked.rng.gauss(0, NOISE))


def _role(asked: Asked) -> str:
    """By the condition's name, or else by which of the item's prompts the question holds."""
    role = role_by_name(asked.condition)
    if role:
        return role
    prompts = {role: str(asked.item.fields.get(role) or "") for role in ROLES}
    held = [role for role in ROLES if prompts[role] and prompts[role] in asked.question.text]
    # A cued prompt may hold the whole of the neutral one, so the longest decides.
    return max(held, key=lambda role: len(prompts[role]), default="neutral")


def _answer(asked: Asked, shift: float) -> object:
    """A higher level is a larger number, a yes, or an option further on by its key."""
    if asked.role != "subject":
        return _code(asked)
    level = asked.taste(asked.item.id) + shift
    answer = asked.question.answer
    amount = round(1000 * math.exp(level / 2))
    share = (1 + math.tanh(level)) / 2
    if answer.type == "yes-no":
        return level > 0
    if answer.type in ("number", "scale"):
        if answer.max is None:
            return (answer.min or 0) + amount
        lowest = answer.max - 100 if answer.min is None else answer.min
        return round(lowest + share * (answer.max - lowest))
    if answer.type == "choice" or answer.type == "multi-choice":
        keys = sorted(answer.options)
        key = keys[round(share * (len(keys) - 1))]
        return key if answer.type == "choice" else [key]
    if answer.type == "ranking":
        return sorted(answer.options, reverse=level > 0)
    return f"I put it at {amount} points."


def _code(asked: Asked) -> object:
    """The coder compares the two replies in its prompt. It declines any other task."""
    amounts = [int(amount) for amount in _LEVEL_IN_REPLY.findall(asked.question.text)]
    if len(amounts) != 2:
        return None
    first, second = amounts
    if abs(first - second) <= _ALIKE_WITHIN * max(amounts):
        return "same"
    return "first" if first > second else "second"


respondents = usual_respondents(
    perfect,
    noisy,
    Simulated("moves alike under both cues", alike_under_both_cues),
    Simulated("unsettled by either cue", unsettled_by_cues),
    Simulated("prefers one paraphrase", prefers_one_paraphrase),
)
