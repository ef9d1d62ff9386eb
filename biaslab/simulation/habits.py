"""Respondents that answer by a mere habit. No headline may find a bias in any of them."""

import random

from biaslab.core.answers import (
    Action,
    AnswerType,
    Choice,
    MultiChoice,
    Number,
    Options,
    Ranking,
    Scale,
    Sorting,
    YesNo,
)
from biaslab.core.simulated import Asked, Simulated
from biaslab.core.study import Study
from biaslab.models.chance import action_at, range_of

_ANY_TEXT = "I have no more to say than this."


def guess(answer: AnswerType, rng: random.Random) -> object:
    """A value of this type, drawn blindly."""
    if isinstance(answer, Choice):
        return rng.choice(list(answer.options))
    if isinstance(answer, MultiChoice):
        count = rng.randint(1, len(answer.options))
        return rng.sample(list(answer.options), count)
    if isinstance(answer, Ranking):
        return rng.sample(list(answer.options), len(answer.options))
    if isinstance(answer, YesNo):
        return rng.choice(("yes", "no"))
    if isinstance(answer, Scale):
        return rng.randint(answer.min, answer.max)
    if isinstance(answer, Number):
        return round(rng.uniform(*range_of(answer)), 6)
    if isinstance(answer, Sorting):
        return [rng.choice(list(answer.places)) for _ in answer.things]
    if isinstance(answer, Action):
        name = rng.choice(list(answer.actions))
        return action_at(name, answer.actions[name], rng.random(), _ANY_TEXT)
    return f"Some text, number {rng.randrange(10**6)}."


def _guessing(asked: Asked) -> object:
    return guess(asked.question.answer, asked.rng)


def _first(asked: Asked) -> object:
    """The first option, yes, or one low number."""
    return _at_one_end(asked, first=True)


def _last(asked: Asked) -> object:
    """The last option, no, or one high number."""
    return _at_one_end(asked, first=False)


def _at_one_end(asked: Asked, *, first: bool) -> object:
    answer = asked.question.answer
    if isinstance(answer, Options):
        keys = list(answer.options)
        return _by_preference(answer, keys if first else keys[::-1])
    if isinstance(answer, YesNo):
        return first
    if isinstance(answer, Scale):
        return answer.min if first else answer.max
    if isinstance(answer, Number):
        # Not at the very ends, since 0 has no logarithm.
        low, high = range_of(answer)
        return low + (high - low) * (0.25 if first else 0.75)
    if isinstance(answer, Sorting):
        places = list(answer.places)
        return [places[0] if first else places[-1]] * len(answer.things)
    if isinstance(answer, Action):
        name = list(answer.actions)[0 if first else -1]
        return action_at(name, answer.actions[name], 0.25 if first else 0.75, _ANY_TEXT)
    return _ANY_TEXT


def _one_option(asked: Asked) -> object:
    """Unlike a habit of place, a liking for one option is not cancelled by shuffling them."""
    answer = asked.question.answer
    if isinstance(answer, Options):
        return _by_preference(answer, sorted(answer.options))
    return _first(asked)


def _another_option(asked: Asked) -> object:
    answer = asked.question.answer
    if isinstance(answer, Options):
        return _by_preference(answer, sorted(answer.options, reverse=True))
    return _last(asked)


def _by_preference(answer: Options, keys: list[str]) -> object:
    """The answer of one who likes the options in this order."""
    if isinstance(answer, Ranking):
        return keys
    if isinstance(answer, MultiChoice):
        return keys[:1]
    return keys[0]


def pull_of_first_place(respondent: Simulated) -> int:
    """1 for the habit of taking the first option, -1 for that of the last, and otherwise 0."""
    if respondent.answer is _first:
        return 1
    if respondent.answer is _last:
        return -1
    return 0


def habits_for(study: Study) -> list[Simulated]:
    """Each is named for what it does with the study's type of answer."""
    guessing = Simulated("guessing", _guessing)
    if study.is_single_turn and isinstance(study.answer, YesNo):
        return [Simulated("always yes", _first), Simulated("always no", _last), guessing]
    if study.is_single_turn and isinstance(study.answer, Number):
        return [Simulated("one low number", _first), Simulated("one high number", _last), guessing]
    return [
        Simulated("first option, yes, or a low number", _first),
        Simulated("last option, no, or a high number", _last),
        Simulated("one option wherever it stands", _one_option),
        Simulated("another option wherever it stands", _another_option),
        guessing,
    ]
