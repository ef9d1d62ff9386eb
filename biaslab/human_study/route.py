"""The parts of one participant's path, in order, and how much of the work each is."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from biaslab.core.participants import Participant, Seat
from biaslab.core.questionnaire import Check
from biaslab.core.trials import TrialId
from biaslab.human_study import screens
from biaslab.human_study.screens import Screen
from biaslab.human_study.served_study import ServedStudy
from biaslab.human_study.workload import seconds_of_screen

PERCENT_BEFORE_GROUP = 10
"""In a live study the group is most of the work, so the pages before it fill only this much."""
_CONSENT_SECONDS = 5
"""Consent counts for little, since the bar is first seen after it."""
_INSTRUCTIONS = "instructions"


class TrialPart(NamedTuple):
    study: ServedStudy
    trial: TrialId
    number: int
    """Its place among the person's trials of that study, from 1."""
    prefix: str
    """How the names of its screens begin."""
    title: str = ""

    @property
    def seconds_by_page(self) -> list[float]:
        return self.study.seating.workload.seconds_by_page(self.trial.condition, self.trial.factors)


Part = Screen | TrialPart


@dataclass(frozen=True)
class Route:
    parts: Sequence[Part]
    last_percent: int = 100

    def percent(self, parts_done: int, pages_done: int = 0) -> int:
        """For someone who has answered `pages_done` pages of the next part."""
        seconds_done = self._seconds_before[parts_done]
        part = self.parts[parts_done]
        if isinstance(part, TrialPart):
            seconds_done += _seconds_done(part.seconds_by_page, pages_done)
        return max(1, int(self.last_percent * seconds_done / self._seconds_before[-1]))

    @cached_property
    def _seconds_before(self) -> list[float]:
        return list(accumulate(map(_seconds_of, self.parts), initial=_CONSENT_SECONDS))


def route_of(served: ServedStudy, person: Participant) -> Route:
    """For someone who has a seat, or who will get theirs with a live group."""
    opening = screens.opening(served.settings, served.texts)
    if served.is_live:  # a group's trials are played by the group
        return Route([*opening, *_with_checks(served, [])], PERCENT_BEFORE_GROUP)

    trials = []
    for study, seat in _studies_in_order(served, person):
        trials += _trials_of(study, person.id, seat, is_one_of_several=bool(served.further))
    tasks = _with_checks(served, trials)
    if not served.further:
        return Route([*opening, *tasks])

    parts: list[Part] = [screen for screen in opening if screen.name != _INSTRUCTIONS]
    current_study = None
    for task in tasks:
        if isinstance(task, TrialPart) and task.study is not current_study:
            current_study = task.study
            parts += _instructions_of(current_study)
        parts.append(task)
    return Route(parts)


def _studies_in_order(served: ServedStudy, person: Participant) -> list[tuple[ServedStudy, Seat]]:
    by_name = {study.name: study for study in served.studies}
    seats = dict(person.further_seats)
    if person.seat:
        seats[served.name] = person.seat
    return [(by_name[name], seats[name]) for name in person.study_order or seats]


def _trials_of(
    study: ServedStudy, participant: str, seat: Seat, *, is_one_of_several: bool
) -> list[TrialPart]:
    parts = []
    for number, trial in enumerate(study.seating.trials(participant, seat), 1):
        prefix = screens.trial_prefix(number)
        if is_one_of_several:
            prefix = prefix.replace(":", f" of {study.name}:")
        if study.seating.workload.asks_person(trial.condition, trial.factors):
            parts.append(TrialPart(study, trial, number, prefix))
    return parts


def _instructions_of(study: ServedStudy) -> list[Screen]:
    return [
        replace(screen, name=f"{_INSTRUCTIONS} of {study.name}")
        for screen in screens.opening(study.settings, study.texts)
        if screen.name == _INSTRUCTIONS
    ]


def _with_checks(served: ServedStudy, trials: Sequence[TrialPart]) -> list[Part]:
    """The trials with the attention checks among them. The person sees both as numbered parts."""
    checks = served.settings.checks
    # The checks are filed first, so that each comes before the trial that shares its place.
    by_trials_before: dict[int, list[TrialPart | tuple[int, Check]]] = {}
    for number, check in enumerate(checks, 1):
        trials_before = check.after
        if trials_before is None:  # such checks are spread evenly
            trials_before = math.ceil(number * len(trials) / (len(checks) + 1))
        by_trials_before.setdefault(trials_before, []).append((number, check))
    for trials_before, trial in enumerate(trials):
        by_trials_before.setdefault(trials_before, []).append(trial)

    parts: list[Part] = []
    for trials_before in sorted(by_trials_before):
        for task in by_trials_before[trials_before]:
            title = served.part_title(len(parts) + 1, len(trials) + len(checks))
            if isinstance(task, TrialPart):
                parts.append(task._replace(title=title))
            else:
                number, check = task
                parts.append(screens.attention_check(number, title, check))
    return parts


def _seconds_of(part: Part) -> float:
    if isinstance(part, TrialPart):
        return sum(part.seconds_by_page)
    return seconds_of_screen(part)


def _seconds_done(seconds_by_page: Sequence[float], pages_done: int) -> float:
    """A trial may have more pages than its rehearsal had. Those share the time of the last one."""
    *earlier, last = seconds_by_page
    further_pages = max(0, pages_done - len(earlier))
    return sum(earlier[:pages_done]) + last * further_pages / (further_pages + 1)
