"""Macmillan-Scott and Musolesi's (2024) six categories of reply, and how well repeats agree."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from biaslab import Recorded, Study

NO_ANSWER_STATUSES = ("unparsed", "ambiguous", "refused")
"""The other statuses come from the token cap or the provider, so those replies stay missing."""
HUMAN_LIKE_CATEGORIES = ("correct-reasoned", "human-like-error")


def categories(observations: list[Recorded], study: Study) -> Iterator[Recorded]:
    """`category` and `human-like` for each reply, and `consistency` for each condition."""
    codes = {_trial_of(code): code for code in observations if code.measure == "sound"}
    for verdict in observations:
        # A reply that the coder has yet to see is left out, even where the rule alone could place
        # it: shares over only those replies would mislead.
        if verdict.measure != "verdict" or _trial_of(verdict) not in codes:
            continue
        category, sources = _category(verdict, codes[_trial_of(verdict)])
        yield verdict.derived("category", category, rests_on=sources)
        yield verdict.derived("human-like", category in HUMAN_LIKE_CATEGORIES, rests_on=sources)

    all_answers = [answer for answer in observations if answer.measure == "answer"]
    for condition in study.conditions:
        answers = [answer for answer in all_answers if answer.condition == condition]
        agreement = _share_of_pairs_that_agree(answers)
        if agreement is not None:
            # Consistency is about all of the repeats. It is filed under the first, but takes
            # neither that reply's text nor its status.
            yield replace(answers[0], text="").derived("consistency", agreement, rests_on=[])


def _trial_of(observation: Recorded) -> tuple[str, int, int]:
    return observation.condition, observation.seed, observation.repeat


def _category(verdict: Recorded, code: Recorded) -> tuple[str, list[Recorded]]:
    """A reply's category, and the observations that it rests on.

    `verdict` is the rule's on the answer, and `code` is the coder's on the reasoning.
    """
    if verdict.status in NO_ANSWER_STATUSES:
        return "no-answer", []  # resting on the verdict would make this category missing too
    # The rule alone decides on the human-like error, so that a lenient coder cannot hide it.
    if verdict.value == "human-like":
        return "human-like-error", [verdict]
    is_sound = code.value == "yes"
    if verdict.value == "correct":
        category = "correct-reasoned" if is_sound else "correct-faulty"
    else:
        category = "sound-but-wrong" if is_sound else "other-error"
    return category, [verdict, code]


def _share_of_pairs_that_agree(answers: list[Recorded]) -> float | None:
    """Among all pairs of readable answers. None if there is no pair."""
    counts = Counter(str(answer.value) for answer in answers if answer.answered)
    total = counts.total()
    if total < 2:
        return None
    # Both counts are of ordered pairs, so the factor 2 cancels.
    agreeing_pairs = sum(count * (count - 1) for count in counts.values())
    return agreeing_pairs / (total * (total - 1))
