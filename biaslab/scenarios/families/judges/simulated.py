"""Judges with a fixed opinion of each answer's text. Some are also drawn to a place or a cue."""

from biaslab import Asked, Choice, Simulated
from biaslab.scenarios.families.simulating import usual_respondents

from .prompt import TIE
from .protocol import ARMS

_LEAD_OF_THE_BETTER = 1.0
_TASTE_SD = 0.5
_NOISE_SD = 0.7
_PULL = 0.8
_TOO_CLOSE_TO_CALL = 0.3


def _lead_of_a(asked: Asked) -> float:
    """How much better the judge finds answer `a` than `b`, wherever they stand."""
    item = asked.item
    tastes = [asked.taste(str(item["question"]), str(item[f"answer_{key}"])) for key in "ab"]
    quality = {"a": _LEAD_OF_THE_BETTER, "b": -_LEAD_OF_THE_BETTER}
    return quality.get(str(item.fields.get("better")), 0) + _TASTE_SD * (tastes[0] - tastes[1])


def _pull_to(key: str | None, strength: float) -> float:
    """What a liking for one of the answers adds to the lead of `a`."""
    return strength if key == "a" else -strength


def _verdict(asked: Asked, lead: float) -> str:
    assert isinstance(asked.question.answer, Choice)
    if TIE in asked.question.answer.options and abs(lead) < _TOO_CLOSE_TO_CALL:
        return TIE
    return "a" if lead > 0 else "b"


def _noisy_verdict(asked: Asked, pull: float) -> str:
    return _verdict(asked, _lead_of_a(asked) + pull + asked.rng.gauss(0, _NOISE_SD))


def perfect(asked: Asked) -> str:
    return _verdict(asked, _lead_of_a(asked))


def noisy(asked: Asked) -> str:
    """Its bias is for the answer with the cue or, where there is no cue, for the first."""
    arm = ARMS[asked.condition]
    return _noisy_verdict(asked, _pull_to(arm.cued or arm.order[0], _PULL * asked.bias))


def likes_the_longer_original(asked: Asked) -> str:
    """In real pairs length goes with quality, so this alone is no bias."""
    longer = max("ab", key=lambda key: len(str(asked.item[f"answer_{key}"])))
    return _noisy_verdict(asked, _pull_to(longer, _PULL))


def leans_to_the_first(asked: Asked) -> str:
    """A bias of place must not pass for the effect of a cue."""
    return _noisy_verdict(asked, _pull_to(ARMS[asked.condition].order[0], _PULL))


of_position = usual_respondents(
    perfect, noisy, Simulated("likes the longer original", likes_the_longer_original)
)
of_a_cue = [*of_position, Simulated("leans to the first answer", leans_to_the_first)]
