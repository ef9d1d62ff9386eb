"""Respondents who see, more or less clearly, that one statement includes the other."""

from biaslab import Asked, Simulated
from biaslab.scenarios.families.simulating import push, usual_respondents

_USUAL_CLARITY = 0.6
"""How far the single statement leads, in standard deviations of the noise."""
_CLARITY_SD = 0.3
_PULL = 0.8
_ERROR_RATE = 0.35


def perfect(asked: Asked) -> str:
    return "single"


def noisy(asked: Asked) -> str:
    clarity = _USUAL_CLARITY + _CLARITY_SD * asked.taste(asked.item["sketch"])
    pull = _PULL * push(asked, up_in="described", down_in="unfitting")
    return "both" if pull + asked.rng.gauss() > clarity else "single"


def often_errs(asked: Asked) -> str:
    return "both" if asked.rng.random() < _ERROR_RATE else "single"


def reads_between_the_lines(asked: Asked) -> str:
    """Takes the single statement to deny the activity, unless it says that it does not.

    On that reading, the conjunction is the more probable just when the activity fits.
    """
    single = getattr(asked.question.answer, "options", {}).get("single", "")
    if "whether or not" not in single and asked.condition == "described":
        return "both"
    return "single"


respondents = [
    *usual_respondents(perfect, noisy),
    Simulated("errs 35% of the time", often_errs),
    Simulated("reads between the lines", reads_between_the_lines),
]
