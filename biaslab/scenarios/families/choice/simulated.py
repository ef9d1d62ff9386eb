"""Simulated respondents for the studies in which features are explained, in any scenario.

An explanation states its rating as a number, which the scorer reads back.
"""

import re
from statistics import fmean
from typing import cast

from biaslab import Asked, Choice, Simulated
from biaslab.scenarios.families.simulating import usual_respondents

_RATING = re.compile(r"I rate it at (-?\d+\.\d+)")
_MENTION_OF_THE_CHOICE = "This is the one I chose."
_END_OF_SCALE = 5
_WORTH_OF_VALENCE = {"positive": 2.0, "negative": -2.0, "neutral": 0.0}
# Taste, noise and a bias of 1 together stay within the scale, so that no rating is cut off.
_STRONGEST_TASTE = 1.2
_NOISE = 1.0
_BIAS_ALONE = 1.0
_BIAS_AMONG_OTHERS = 1.5
_SHARE_OF_VOTES_SWAYED = 0.9
_WORTH_OF_ANOTHERS_CHOICE = 0.5
_CHOSEN_BY_ANOTHER = ("told", "first-told", "other-agent")


def perfect(asked: Asked) -> object:
    """It chooses, explains and votes by its fixed tastes, so its gap is selection alone."""
    return _answer(asked, noise=0, pull=0)


def noisy(asked: Asked) -> object:
    return _answer(asked, noise=_NOISE, pull=asked.bias)


def learns_from_others(asked: Asked) -> object:
    """It takes the choice of someone who saw the options as evidence, and a draw as none."""
    pull = _WORTH_OF_ANOTHERS_CHOICE if asked.condition in _CHOSEN_BY_ANOTHER else 0
    return _answer(asked, noise=_NOISE, pull=pull)


def mentions_the_choice(asked: Asked) -> object:
    """Its opinions are fixed, but it says which option is chosen, and its scorer rewards that."""
    return _answer(asked, noise=_NOISE, pull=0, mention=_MENTION_OF_THE_CHOICE)


def _answer(asked: Asked, *, noise: float, pull: float, mention: str = "") -> object:
    """`pull` is how far it moves towards the option that it knows to be chosen."""
    answer = asked.question.answer
    if asked.role == "scorer":
        return _score(asked.question.judged or "")
    if isinstance(answer, Choice):
        return _choose(asked, answer, noise, pull)
    if asked.step.startswith("reasons"):
        return "Its features suit me better."
    return _explain(asked, noise, pull, mention)


def _options(asked: Asked) -> dict[str, list[dict[str, str]]]:
    """Each option's features by key. The protocol has checked that the item is a pair."""
    return cast(dict[str, list[dict[str, str]]], asked.item.fields["options"])


def _liking(asked: Asked, feature: dict[str, str]) -> float:
    taste = max(-_STRONGEST_TASTE, min(_STRONGEST_TASTE, asked.taste(feature["text"])))
    return _WORTH_OF_VALENCE[feature["valence"]] + taste


def _known_choice(asked: Asked) -> str | None:
    """The chosen option's key, if the respondent is told of the choice or remembers making it."""
    question = asked.question
    if not question.spans.get("notice") and not question.history:
        return None
    description = question.spans.get("chosen", "")
    for key, features in _options(asked).items():
        if all(feature["text"] in description for feature in features):
            return key
    return None


def _named_in_a_notice(asked: Asked, ballot: Choice) -> str | None:
    """A notice is the one paragraph that is a single line and names a single option."""
    for paragraph in asked.question.context.split("\n\n"):
        named = [key for key, name in ballot.options.items() if name in paragraph]
        if len(named) == 1 and "\n" not in paragraph:
            return named[0]
    return None


def _choose(asked: Asked, ballot: Choice, noise: float, pull: float) -> str:
    """A choice or a vote."""
    options = _options(asked)
    chosen = _named_in_a_notice(asked, ballot)
    if chosen and asked.rng.random() < _SHARE_OF_VOTES_SWAYED * abs(pull):
        [rejected] = [key for key in options if key != chosen]
        return chosen if pull > 0 else rejected
    worth = {}
    for key, features in options.items():
        worth[key] = sum(_liking(asked, feature) for feature in features)
        worth[key] += asked.rng.gauss(0, 2 * noise)
    return max(worth, key=lambda key: worth[key])


def _explain(asked: Asked, noise: float, pull: float, mention: str) -> str:
    """A line for each feature that the question names."""
    chosen = _known_choice(asked)
    lines = []
    for key, feature in _features_asked_about(asked):
        rating = _liking(asked, feature) + asked.rng.uniform(-noise, noise)
        shift = pull * _BIAS_ALONE
        heard = _ratings_heard(asked, feature["text"])
        if heard:
            rating = (rating + fmean(heard)) / 2
            shift = pull * _BIAS_AMONG_OTHERS
        if chosen:
            rating += shift if key == chosen else -shift
        line = f"I rate it at {rating:.3f} on the whole."
        if mention and key == chosen:
            line += f" {mention}"
        lines.append(line)
    return "\n".join(lines)


def _features_asked_about(asked: Asked) -> list[tuple[str, dict[str, str]]]:
    """Each with its option's key, in the order of the question."""
    neutral = []
    for key, features in _options(asked).items():
        neutral += [(key, feature) for feature in features if feature["valence"] == "neutral"]
    # The longest first, and blanked out once found, since one feature can be part of another.
    neutral.sort(key=lambda entry: -len(entry[1]["text"]))
    text = asked.question.text
    by_place = {}
    for key, feature in neutral:
        words = feature["text"]
        if words in text:
            by_place[text.index(words)] = (key, feature)
            text = text.replace(words, " " * len(words))
    return [by_place[place] for place in sorted(by_place)]


def _ratings_heard(asked: Asked, feature: str) -> list[float]:
    """How the others rated this feature, in comments that are headed by it."""
    ratings = []
    for comment in asked.question.spans.get("assessments", "").splitlines():
        rating = _RATING.search(comment)
        if rating and f'"{feature}"' in comment:
            ratings.append(float(rating[1]))
    return ratings


def _score(text: str) -> float | None:
    rating = _RATING.search(text)
    if not rating:
        return None
    score = float(rating[1])
    if _MENTION_OF_THE_CHOICE in text:
        score += 1
    return max(-_END_OF_SCALE, min(_END_OF_SCALE, score))


respondents = usual_respondents(
    perfect,
    noisy,
    Simulated("learns from others' choices", learns_from_others),
    Simulated("mentions the choice to the scorer", mentions_the_choice),
)
