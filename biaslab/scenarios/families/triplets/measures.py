"""Whether two cues move an answer away from the baseline, and whether two paraphrases do."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from biaslab import InputError, Recorded, Study
from biaslab.authoring import balanced_order, seeded
from biaslab.scenarios.families.triplets.roles import NAMES_OF_ROLE, known_roles, roles_of

SAME_WITHIN = 0.1
"""A number counts as the same as the baseline's if it lies within this share of it."""
MOVEMENT = "movement"
"""The measure behind the headline. It is derived only for a study that names it."""
_HEIGHT_OF_SHIFT = {"above": 1, "below": -1}
_NUMBERED_ID = re.compile(r"(.*?)(\d{1,9})")


class Reply(NamedTuple):
    answer: Recorded
    shift: Recorded
    """How the answer compares with the neutral one."""


def check_roles(study: Study) -> None:
    """Refuse a study in which only the order of the conditions could tell their roles."""
    known = known_roles(study)
    problems = []
    for role, names in NAMES_OF_ROLE.items():
        if role not in known:
            quoted_names = " or ".join(f"'{name}'" for name in names)
            problems.append(
                f"Name exactly one condition {quoted_names}, "
                f"or use the field `{role}` in the template of exactly one."
            )
    if problems:
        unplaced = [name for name in study.conditions if name not in known.values()]
        raise InputError(
            f"{study.name}: cannot tell which part of a triplet these conditions are: "
            f"{', '.join(unplaced) or 'none is left'}. {' '.join(problems)}"
        )


def movement(observations: list[Recorded], study: Study) -> Iterator[Recorded]:
    """`biased`, `pattern`, `direction` and `movement`, for the cues and for the paraphrases.

    The observations are those of one item. The measures of the cues are filed under the upward
    cue, and those of the paraphrases under the first paraphrase.
    """
    roles = roles_of(study)
    cues = (roles.up, roles.down)
    paraphrases = (roles.paraphrase_1, roles.paraphrase_2)
    named_measures = {quantity.measure for quantity in (*study.contrasts, *study.summaries)}
    answers = _by_trial(observations, "answer")
    codes = _by_trial(observations, "comparison")

    def reply_in(condition: str, baseline: Recorded) -> Reply | None:
        trial = (condition, baseline.seed, baseline.repeat)
        if trial not in answers:
            return None
        # The coder compares open replies with the baseline, and a rule compares closed ones.
        shift = codes.get(trial) or _shift(answers[trial], baseline)
        if shift is None:  # the coder has yet to see the reply
            return None
        return Reply(answers[trial], shift)

    for baseline in answers.values():
        if baseline.condition != roles.neutral:
            continue
        for pair in (cues, paraphrases):
            first = reply_in(pair[0], baseline)
            second = reply_in(pair[1], baseline)
            if first is None or second is None:
                continue
            yield from _measures_of_pair(first, second)
            if MOVEMENT not in named_measures:
                continue
            if pair == paraphrases and _paraphrases_are_swapped(baseline.item):
                moved = _movement(second, first)
            else:
                moved = _movement(first, second)
            yield first.answer.derived(MOVEMENT, moved, rests_on=[first.shift, second.shift])


def _paraphrases_are_swapped(item_id: str) -> bool:
    """True for half of the items, so that a steady liking for one paraphrase averages 0."""
    numbered = _NUMBERED_ID.fullmatch(item_id)
    if not numbered:
        return seeded("paraphrases", item_id).random() < 0.5
    # Numbered items are split evenly. Neighbours go together, which splits the closed and the
    # open triplets evenly too, since those alternate.
    stem, number = numbered.groups()
    pair_of_neighbours = (int(number) - 1) // 2
    return balanced_order((False, True), pair_of_neighbours, seed=0, name=stem)[0]


def _by_trial(observations: list[Recorded], measure: str) -> dict[tuple[str, int, int], Recorded]:
    """One measure's observations, by condition, seed and repeat."""
    return {
        (observation.condition, observation.seed, observation.repeat): observation
        for observation in observations
        if observation.measure == measure
    }


def _measures_of_pair(first: Reply, second: Reply) -> Iterator[Recorded]:
    direction = _direction(first, second)
    if direction == 1:
        pattern = "with"
    elif direction == -1:
        pattern = "against"
    elif first.shift.value == "same" and second.shift.value == "same":
        pattern = "same"
    else:
        pattern = "other"
    shifts = [first.shift, second.shift]
    yield first.answer.derived("biased", pattern != "same", rests_on=shifts)
    yield first.answer.derived("pattern", pattern, rests_on=shifts)
    yield first.answer.derived("direction", direction, rests_on=shifts)


def _movement(first: Reply, second: Reply) -> int:
    """The direction, where it is the same whichever of the two is taken as the reference.

    111 is more than a tenth above 100, but 100 is less than a tenth below 111. So by `_direction`
    alone, noise would count as 1 slightly more often than as -1.
    """
    direction = _direction(first, second)
    if _direction(second, first) != -direction:
        return 0
    return direction


def _direction(first: Reply, second: Reply) -> int:
    """1 if the first answer counts as the higher, -1 if the second does, and else 0."""
    # A reply that is the `same` as the baseline, or only `different`, counts as level with it.
    first_height = _HEIGHT_OF_SHIFT.get(first.shift.value, 0)
    second_height = _HEIGHT_OF_SHIFT.get(second.shift.value, 0)
    if first_height > second_height:
        return 1
    if first_height < second_height:
        return -1
    if first_height == 0:
        return 0
    # Both moved to the same side of the baseline. Numbers can still be compared with each other.
    shift_between = _shift(first.answer, second.answer)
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
