"""The participant's path after consent: screening, demographics, instructions, trials and checks.

Where someone stands is worked out from their stored pages alone, so nothing is lost with a server.
"""

import asyncio
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from biaslab.core.answers import Answer
from biaslab.core.participants import ErasedError, Outcome, Participant
from biaslab.core.questionnaire import Check
from biaslab.core.trials import TrialId
from biaslab.human_study import screens
from biaslab.human_study.screens import Screen
from biaslab.human_study.served_study import ServedStudy
from biaslab.models.caller import Limits
from biaslab.runtime import people
from biaslab.runtime.calls import Calls
from biaslab.runtime.trial import Page

_MAX_CACHED_POSITIONS = 5000
_OPENING_PAGE_WEIGHT = 0.15
"""In the progress bar, a page before the trials counts as this much of a trial."""
_PERCENT_BEFORE_SEATING = 1
"""Until someone has a seat, it is not known how many trials they will get."""


@dataclass(frozen=True)
class Position:
    """Where a participant stands."""

    person: Participant
    screen: Screen | None = None
    """None once the path has ended, and the person's outcome is stored."""
    percent: int = 100
    awaits_group: bool = False
    """They have done the pages that they do alone. The lobby and their group have the rest."""


class _Task(NamedTuple):
    """A trial or an attention check. The participant sees both as numbered questions."""

    number: int
    """Trials and checks are each counted from 1."""
    content: TrialId | Check


class ParticipantPath:
    def __init__(self, served: ServedStudy) -> None:
        self._served = served
        # By participant, to save replaying a trial for each request. Storing a page outdates one.
        self._cached_positions: dict[str, Position] = {}

    def position(self, person: Participant) -> Position:
        """Where someone stands. On the way, this seats them or ends their path if that is due."""
        if person.outcome != "started":
            return Position(person)
        cached = self._cached_positions.get(person.id)
        if cached and cached.person.pages.keys() == person.pages.keys():
            return cached
        self.forget(person.id)
        position = self._find_position(person)
        if position.screen:
            if position.screen.name != person.page:
                self._served.people.reach(person, position.screen.name)
            if len(self._cached_positions) >= _MAX_CACHED_POSITIONS:
                self._cached_positions.clear()
            self._cached_positions[person.id] = position
        return position

    def answer(
        self, person: Participant, screen: Screen, answers: dict[str, Answer], browser: str
    ) -> Position:
        """Store a page, and go on to the next. The last one ends the path."""
        trial_and_turns = None
        if screen.page:
            turns = people.turns(screen.page, screen.trial_answers(answers))
            trial_and_turns = (screen.page.trial, turns)
        self._served.people.answer(
            person.id,
            screen.name,
            screen.values_to_store(answers),
            screen.characters_typed(answers),
            browser,
            trial_and_turns,
        )
        return self.position(self._reload(person))

    def forget(self, participant_id: str) -> None:
        self._cached_positions.pop(participant_id, None)

    def _find_position(self, person: Participant) -> Position:
        served = self._served
        settings = served.settings
        if settings.screening.broken_rules(person.profile):
            return self._end(person, "screened-out")
        opening_screens = screens.opening(settings, served.texts)
        # Only those who pass the screening take a seat.
        awaits_screening = bool(settings.screening.needs) and "screening" not in person.pages
        if not (person.seat or awaits_screening or served.is_live):
            served.people.seat(person.id, served.seating.choose_seat, served.idle_seconds)
            person = self._reload(person)
        trials = []
        if person.seat and not served.is_live:  # a group's trials are played by the group
            trials = served.seating.trials(person.id, person.seat)
        tasks = _in_order(trials, settings.checks)

        # Progress is measured in tasks. The consent page is one more before the opening screens.
        opening_weight = _OPENING_PAGE_WEIGHT * (1 + len(opening_screens))
        total_weight = opening_weight + len(tasks)
        for pages_done, opening_screen in enumerate(opening_screens, 1):
            if opening_screen.name in person.pages:
                continue
            percent = _PERCENT_BEFORE_SEATING
            if person.seat:
                percent = int(100 * _OPENING_PAGE_WEIGHT * pages_done / total_weight)
            return Position(person, opening_screen, percent)

        finished_trials = served.people.finished_trials(person.id)
        for tasks_done, task in enumerate(tasks):
            title = served.texts("trial-title", number=tasks_done + 1, total=len(tasks))
            screen = self._next_screen(person, task, title, finished_trials)
            if screen:
                weight_done = opening_weight + tasks_done + _share_done(person, task)
                return Position(person, screen, int(100 * weight_done / total_weight))
        if served.is_live:
            return Position(person, awaits_group=True)
        return self._end(person, "finished")

    def _next_screen(
        self, person: Participant, task: _Task, title: str, finished_trials: set[str]
    ) -> Screen | None:
        """The task's first screen that is still to be answered, or None if it is done."""
        if isinstance(task.content, Check):
            screen = screens.attention_check(task.number, title, task.content)
            return None if screen.name in person.pages else screen
        if task.content.key in finished_trials:
            return None
        page = self._next_page(person, task.content)
        if page is None:
            return None
        return screens.trial(task.number, title, page, self._served.settings, self._served.texts)

    def _next_page(self, person: Participant, trial: TrialId) -> Page | None:
        served = self._served
        models_take_part = bool(served.plan.players)
        if models_take_part:
            return served.model_thread.next_page(served.path, served.plan, trial, len(person.pages))
        return asyncio.run(people.next_page(served.plan, trial, Calls(served.store, Limits())))

    def _end(self, person: Participant, outcome: Outcome) -> Position:
        self._served.people.end(person.id, outcome)
        return Position(self._reload(person))

    def _reload(self, person: Participant) -> Participant:
        stored = self._served.people.get(person.id)
        if stored is None:
            raise ErasedError
        return stored


def _share_done(person: Participant, task: _Task) -> float:
    """How much of a task is done, from 0 to 1.

    How many pages a trial has is not known until it ends, so the next is taken as its last.
    """
    if isinstance(task.content, Check):
        return 0
    prefix = screens.trial_prefix(task.number)
    pages_answered = len([name for name in person.pages if name.startswith(prefix)])
    return pages_answered / (pages_answered + 1)


def _in_order(trials: Sequence[TrialId], checks: Sequence[Check]) -> list[_Task]:
    """The trials with the checks among them. A check that names no place is spread evenly."""
    # The checks are filed first, so that each comes before the trial that shares its place.
    tasks_by_trials_before: dict[int, list[_Task]] = {}
    for number, check in enumerate(checks, 1):
        trials_before = check.after
        if trials_before is None:
            trials_before = math.ceil(number * len(trials) / (len(checks) + 1))
        tasks_by_trials_before.setdefault(trials_before, []).append(_Task(number, check))
    for trials_before, trial in enumerate(trials):
        task = _Task(trials_before + 1, trial)
        tasks_by_trials_before.setdefault(trials_before, []).append(task)
    tasks = []
    for trials_before in sorted(tasks_by_trials_before):
        tasks.extend(tasks_by_trials_before[trials_before])
    return tasks
