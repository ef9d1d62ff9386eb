"""Whether two cues move an answer away from the baseline, and whether two paraphrases do."""

from collections.abc import Iterator

from biaslab import Recorded, Study

SAME_WITHIN = 0.1
"""A number counts as the same as the baseline's if it lies within this share of it."""
_HEIGHT_OF_SHIFT = {"above": 1, "below": -1}


def movement(observations: list[Recorded], study: Study) -> Iterator[Recorded]:
    """The measures `biased`, `pattern` and `direction`, for the cues and for the paraphrases.

    The observations are those of one item. The measures of a pair of conditions are filed under
    the first of the two.
    """
    up, down, neutral, first_paraphrase, second_paraphrase = list(study.conditions)[:5]
    answers = _by_trial(observations, "answer")
    codes = _by_trial(observations, "comparison")
    for (condition, seed, repeat), baseline in answers.items():
        if condition != neutral:
            continue
        for first_condition, second_condition in (
            (up, down),
            (first_paraphrase, second_paraphrase),
        ):
            first_trial = (first_condition, seed, repeat)
            second_trial = (second_condition, seed, repeat)
            if first_trial not in answers or second_trial not in answers:
                continue
            first = answers[first_trial]
            second = answers[second_trial]
            # The coder compares open replies with the baseline, and a rule compares closed ones.
            first_shift = codes.get(first_trial) or _shift(first, baseline)
            second_shift = codes.get(second_trial) or _shift(second, baseline)
            if first_shift and second_shift:  # else the coder has yet to see a reply
                yield from _measures_of_pair(first, second, first_shift, second_shift)


def _by_trial(observations: list[Recorded], measure: str) -> dict[tuple[str, int, int], Recorded]:
    """One measure's observations, by condition, seed and repeat."""
    return {
        (observation.condition, observation.seed, observation.repeat): observation
        for observation in observations
        if observation.measure == measure
    }


def _measures_of_pair(
    first: Recorded, second: Recorded, first_shift: Recorded, second_shift: Recorded
) -> Iterator[Recorded]:
    direction = _direction(first, second, first_shift, second_shift)
    if direction == 1:
        pattern = "with"
    elif direction == -1:
        pattern = "against"
    elif first_shift.value == "same" and second_shift.value == "same":
        pattern = "same"
    else:
        pattern = "other"
    shifts = [first_shift, second_shift]
    yield first.derived("biased", pattern != "same", rests_on=shifts)
    yield first.derived("pattern", pattern, rests_on=shifts)
    yield first.derived("direction", direction, rests_on=shifts)


def _direction(
    first: Recorded, second: Recorded, first_shift: Recorded, second_shift: Recorded
) -> int:
    """1 if the first answer counts as the higher, -1 if the second does, and else 0."""
    # A reply that is the `same` as the baseline, or only `different`, counts as level with it.
    first_height = _HEIGHT_OF_SHIFT.get(first_shift.value, 0)
    second_height = _HEIGHT_OF_SHIFT.get(second_shift.value, 0)
    if first_height > second_height:
        return 1
    if first_height < second_height:
        return -1
    if first_height == 0:
        return 0
    # Both moved to the same side of the baseline. Numbers can still be compared with each other.
    shift_between = _shift(first, second)
    if shift_between is None:
        return 0
    return _HEIGHT_OF_SHIFT.get(shift_between.value, 0)


def _shift(answer: Recorded, reference: Recorded) -> Recorded | None:
    """A closed answer is `above`, `below` or the `same` as the reference. None for free text."""
    both = [answer, reference]
    if not (answer.answered and reference.answered):
        return answer.derived("shift", None, rests_on=both)  # missing, for the same reason
    value = _as_number(answer)
    reference_value = _as_number(reference)
    if value is None or reference_value is None:
        return None
    if abs(value - reference_value) <= SAME_WITHIN * abs(reference_value):
        shift = "same"
    elif value > reference_value:
        shift = "above"
    else:
        shift = "below"
    return answer.derived("shift", shift, rests_on=both)


def _as_number(answer: Recorded) -> float | None:
    """Yes counts as higher than no."""
    if answer.value == "yes":
        return 1.0
    if answer.value == "no":
        return 0.0
    if isinstance(answer.value, float):
        return answer.value
    return None
