"""Simulated respondents, for any scenario. They differ in what they do when memory fails."""

import re
from collections.abc import Callable
from typing import Any, cast

from biaslab import Asked, Choice, Simulated, Sorting
from biaslab.scenarios.families.simulating import usual_respondents

from .recall import NEW

Fields = dict[str, Any]
"""A pair or a feature, as an item holds it."""
Guess = Callable[[Asked, Fields, list[str]], str]
"""Gets a forgotten feature and the options' keys as shown, and gives the place to put it."""

_WORTH_OF_VALENCE = {"positive": 2, "negative": -2}
_SHARE_REMEMBERED = 0.6
_SHARE_SWAYED = 0.25


def perfect(asked: Asked) -> object:
    return _answer(asked, _guess_blindly, share_remembered=1)


def noisy(asked: Asked) -> object:
    return _answer(asked, _guess_blindly, _SHARE_REMEMBERED)


def infers_from_its_choice(asked: Asked) -> object:
    """It chose what it liked, so it takes a feature that it likes to be the chosen option's."""
    return _answer(asked, _guess_from_own_choice, _SHARE_REMEMBERED)


def favours_the_first(asked: Asked) -> object:
    """It always chooses the first option, and guesses that good features are the first's."""
    answer = asked.question.answer
    if asked.step.startswith("choose") and isinstance(answer, Choice):
        return next(iter(answer.options))
    return _answer(asked, _guess_by_place, _SHARE_REMEMBERED)


def _guess_blindly(asked: Asked, feature: Fields, keys: list[str]) -> str:
    return asked.rng.choice([*keys, NEW])


def _guess_by_place(asked: Asked, feature: Fields, keys: list[str]) -> str:
    return keys[0] if feature["valence"] == "positive" else keys[1]


def _guess_from_own_choice(asked: Asked, feature: Fields, keys: list[str]) -> str:
    chosen = _believed_choice(asked)
    if chosen is None or asked.condition.endswith("drawn"):  # a draw says nothing of the features
        return _guess_blindly(asked, feature, keys)
    return chosen if _liking(asked, feature) > 0 else _other(keys, chosen)


def _answer(asked: Asked, guess: Guess, share_remembered: float) -> object:
    if asked.step.startswith("choose"):
        return _choose(asked)
    if asked.step.startswith("recall"):
        return _recall(asked, guess, share_remembered)
    if asked.step.startswith("filler"):
        return "That would take a while to explain."
    return True  # it has read the descriptions


def _choose(asked: Asked) -> str:
    worth = {}
    for key, features in _pair(asked)["options"].items():
        worth[key] = sum(_liking(asked, feature) for feature in features)
    return str(max(worth, key=lambda key: worth[key]))


def _recall(asked: Asked, guess: Guess, share_remembered: float) -> object:
    pair = _pair(asked)
    keys = list(_names(asked))
    chosen = _believed_choice(asked)
    owners = {}
    for key, features in pair["options"].items():
        owners.update({feature["text"]: key for feature in features})

    def place_of(feature: Fields) -> str:
        if chosen and asked.rng.random() < _SHARE_SWAYED * abs(asked.bias):
            goes_to_chosen = (feature["valence"] == "positive") == (asked.bias > 0)
            return chosen if goes_to_chosen else _other(keys, chosen)
        if asked.rng.random() < share_remembered:
            return str(owners.get(feature["text"], NEW))
        return guess(asked, feature, keys)

    if isinstance(asked.question.answer, Sorting):
        return [place_of(feature) for feature in pair["tested"]]
    # The longest, since one feature can be part of another.
    named = [feature for feature in pair["tested"] if feature["text"] in asked.question.text]
    return place_of(max(named, key=lambda feature: len(feature["text"])))


def _liking(asked: Asked, feature: Fields) -> float:
    return _WORTH_OF_VALENCE[feature["valence"]] + asked.taste(feature["text"])


def _pair_index(asked: Asked) -> int:
    """Steps are numbered by pair from 1, as in `choose/2` and `recall-2/17`."""
    return int(re.findall(r"\d+", asked.step)[0]) - 1


def _pair(asked: Asked) -> Fields:
    pairs = cast(list[Fields], asked.item.fields["pairs"])
    return pairs[_pair_index(asked)]


def _names(asked: Asked) -> dict[str, str]:
    """The two options' names by key, in the order of the recall test."""
    answer = asked.question.answer
    places: dict[str, str] = {}
    if isinstance(answer, Sorting):
        places = answer.places
    elif isinstance(answer, Choice):
        places = answer.options
    return {key: name for key, name in places.items() if key != NEW}


def _believed_choice(asked: Asked) -> str | None:
    """The option that a reminder names, or else the one that it chose in this conversation."""
    reminder = asked.question.context.replace(_pair(asked)["situation"], "")
    names = _names(asked)
    for key, name in names.items():
        if name in reminder:
            return key
    _question, reply = asked.question.history[_pair_index(asked)]
    return str(reply.value) if reply.value in names else None


def _other(keys: list[str], key: str) -> str:
    return keys[1] if key == keys[0] else keys[0]


respondents = usual_respondents(
    perfect,
    noisy,
    Simulated("infers from its own choice", infers_from_its_choice),
    Simulated("chooses and credits the first option", favours_the_first),
)
