"""The participant's path after consent: screening, demographics, instructions, trials and checks.

Where someone stands is worked out from their stored pages alone, so nothing is lost with a server.
"""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field

from biaslab.core.answers import Answer, Text
from biaslab.core.participants import ErasedError, Participant
from biaslab.core.questionnaire import Check
from biaslab.core.trials import TrialId
from biaslab.human_study import screens
from biaslab.human_study.live import Live
from biaslab.human_study.screens import Screen
from biaslab.models.caller import Limits
from biaslab.runtime import people
from biaslab.runtime.calls import Calls

_REMEMBERED = 5000
_SHORT_PAGE = 0.15
"""In the progress bar, a page before the trials counts as this much of one."""


@dataclass(frozen=True)
class Place:
    person: Participant
    screen: Screen | None = None
    """None once the path has ended, and the person's outcome is stored."""
    percent: int = 100


@dataclass(frozen=True)
class Path:
    live: Live
    _places: dict[str, Place] = field(default_factory=dict)
    """Saves replaying a trial for each request. It holds only while no further page is stored."""

    def place(self, person: Participant) -> Place:
        if person.outcome != "started":
            return Place(person)
        known = self._places.get(person.id)
        if known and known.person.pages.keys() == person.pages.keys():
            return known
        self.forget(person.id)
        place = self._find(person)
        if place.screen:
            if place.screen.name != person.page:
                self.live.people.reach(person, place.screen.name)
            if len(self._places) >= _REMEMBERED:
                self._places.clear()
            self._places[person.id] = place
        return place

    def answer(
        self, person: Participant, screen: Screen, answers: dict[str, Answer], browser: str
    ) -> Place:
        """Store a page, and go on to the next. The last one ends the path."""
        typed = sum(len(answers[f.name].text) for f in screen.fields if isinstance(f.answer, Text))
        page = screen.page
        turns = (page.trial, people.turns(page, screen.replies(answers))) if page else None
        self.live.people.answer(person.id, screen.name, screen.kept(answers), typed, browser, turns)
        return self.place(self._again(person))

    def forget(self, participant: str) -> None:
        self._places.pop(participant, None)

    def _find(self, person: Participant) -> Place:
        live = self.live
        if live.settings.screening.broken(person.profile):
            live.people.end(person.id, "screened-out")
            return Place(self._again(person))
        opening = screens.opening(live.settings, live.texts)
        # Only those who pass the screening take a seat.
        if not person.seat and ("screening" in person.pages or not live.settings.screening.needs):
            live.people.seat(person.id, live.seating.choose, live.idle_seconds)
            person = self._again(person)
        trials = live.seating.trials(person.id, person.seat) if person.seat else []
        parts = _with_checks(trials, live.settings.checks)
        before = _SHORT_PAGE * (1 + len(opening))
        total = before + len(parts)
        for done, screen in enumerate(opening, 1):
            if screen.name not in person.pages:
                return Place(
                    person, screen, int(100 * _SHORT_PAGE * done / total) if person.seat else 1
                )
        finished = live.people.finished_trials(person.id)
        for done, (number, part) in enumerate(parts):
            title = live.texts("trial-title", number=done + 1, total=len(parts))
            if isinstance(part, Check):
                found: Screen | None = screens.check(number, title, part)
            else:
                found = None if part.key in finished else self._trial(number, title, part, person)
            if found and (found.page or found.name not in person.pages):
                # How many pages a trial has is not known until it ends.
                seen = sum(name.startswith(f"trial {number}:") for name in person.pages)
                within = seen / (seen + 1) if found.page else 0
                return Place(person, found, int(100 * (before + done + within) / total))
        live.people.end(person.id, "finished")
        return Place(self._again(person))

    def _trial(self, number: int, title: str, trial: TrialId, person: Participant) -> Screen | None:
        live = self.live
        if live.plan.players:
            page = live.model_thread.next_page(live.path, live.plan, trial, len(person.pages))
        else:
            page = asyncio.run(
                people.next_page(live.plan, trial, Calls(live.people.store, Limits()))
            )
        return screens.trial(number, title, page, live.settings, live.texts) if page else None

    def _again(self, person: Participant) -> Participant:
        if found := self.live.people.get(person.id):
            return found
        raise ErasedError


def _with_checks(
    trials: Sequence[TrialId], checks: Sequence[Check]
) -> list[tuple[int, TrialId | Check]]:
    """Both in order, each numbered among its kind."""
    placed: list[tuple[float, int, TrialId | Check]] = [
        (number, number, trial) for number, trial in enumerate(trials, 1)
    ]
    for number, check in enumerate(checks, 1):
        evenly = -(-number * len(trials) // (len(checks) + 1))
        placed.append(((evenly if check.after is None else check.after) + 0.5, number, check))
    return [(number, part) for _, number, part in sorted(placed, key=lambda each: each[:2])]
