"""The participant's path after consent: screening, demographics, instructions, trials and checks.

Where someone stands is worked out from their stored pages alone, so nothing is lost with a server.
What is kept in memory only saves working it out again.
"""

import logging
from dataclasses import dataclass, replace
from typing import NamedTuple

from biaslab.core.answers import Answer
from biaslab.core.participants import ErasedError, Outcome, Participant
from biaslab.core.recent import Recent
from biaslab.human_study import screens
from biaslab.human_study.model_thread import ModelFailedError
from biaslab.human_study.route import PERCENT_BEFORE_GROUP, Route, TrialPart, route_of
from biaslab.human_study.screens import Screen
from biaslab.human_study.served_study import MOST_PEOPLE_REMEMBERED, ServedStudy
from biaslab.runtime import people

_PERCENT_BEFORE_SEATING = 1
"""Until someone has a seat, it is not known how many trials they will get."""
_log = logging.getLogger("biaslab")


@dataclass(frozen=True)
class Position:
    """Where a participant stands."""

    person: Participant
    screen: Screen | None = None
    """None once the path has ended, and the person's outcome is stored."""
    percent: int = 100
    pages_done: int = 0
    """Of the trial that the screen belongs to."""
    awaits_group: bool = False
    """They have done the pages that they do alone. The lobby and their group have the rest."""


class _Bookmark(NamedTuple):
    """Where someone stood when this process last saw them."""

    position: Position
    route: Route
    parts_done: int


class ParticipantPath:
    def __init__(self, served: ServedStudy) -> None:
        self._served = served
        self._bookmarks: Recent[str, _Bookmark] = Recent(MOST_PEOPLE_REMEMBERED)

    def position(self, person: Participant) -> Position:
        """Where someone stands. On the way, this seats them or ends their path if that is due."""
        if person.outcome != "started":
            return Position(person)
        bookmark = self._bookmarks.get(person.id)
        if bookmark and bookmark.position.person.started == person.started:
            # Pages are only ever added, so their number tells whether the bookmark still holds.
            pages_then = len(bookmark.position.person.pages)
            if pages_then == len(person.pages) and bookmark.position.screen:
                return bookmark.position
            if pages_then <= len(person.pages):
                return self._go_on(person, bookmark.route, bookmark.parts_done)
        return self._set_out(person)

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
        self._bookmarks.pop(participant_id)
        self._served.last_read.pop(participant_id)
        self._served.model_thread.forget(self._served.path, participant_id)

    def _set_out(self, person: Participant) -> Position:
        served = self._served
        screening = served.settings.screening
        if screening.broken_rules(person.profile):
            return self._end(person, "screened-out")
        # Only those who pass the screening take a seat.
        if screening.needs and "screening" not in person.pages:
            screen, *_ = screens.opening(served.settings, served.texts)
            self._note_page(person, screen)
            return Position(person, screen, _PERCENT_BEFORE_SEATING)
        if not (person.seat or served.is_live):
            served.people.seat(person.id, served.draws, served.idle_seconds)
            person = self._reload(person)
        return self._go_on(person, route_of(served, person), parts_done=0)

    def _go_on(self, person: Participant, route: Route, parts_done: int) -> Position:
        """Find the first screen that is still to be answered."""
        for index in range(parts_done, len(route.parts)):
            part = route.parts[index]
            pages_done = 0
            if isinstance(part, TrialPart):
                try:
                    screen = self._next_screen_of(person, part)
                except ModelFailedError:
                    return self._end(person, "cut-short")
                if screen:
                    pages_done = _pages_answered_in(part, person)
            else:
                screen = None if part.name in person.pages else part
            if screen:
                position = Position(person, screen, route.percent(index, pages_done), pages_done)
                self._note_page(person, screen)
                self._bookmarks.put(person.id, _Bookmark(position, route, index))
                return position
        if self._served.is_live:
            position = Position(person, percent=PERCENT_BEFORE_GROUP, awaits_group=True)
            self._bookmarks.put(person.id, _Bookmark(position, route, len(route.parts)))
            return position
        return self._finish(person)

    def _next_screen_of(self, person: Participant, part: TrialPart) -> Screen | None:
        """None if the trial is finished."""
        served = self._served
        if served.people.has_finished(part.trial):
            return None
        study = part.study
        page = served.model_thread.next_page(served.path, study.plan, part.trial, len(person.pages))
        if page is None:
            return None
        screen = screens.trial(part.number, part.title, page, study.settings, served.texts)
        step = screen.name.removeprefix(screens.trial_prefix(part.number))
        return replace(screen, name=part.prefix + step)

    def _note_page(self, person: Participant, screen: Screen) -> None:
        if screen.name != person.page:
            self._served.people.reach(person, screen.name)

    def _finish(self, person: Participant) -> Position:
        # Another request may have stored their last page since `person` was read.
        person = self._reload(person)
        if any(screens.is_of_a_trial(name) for name in person.pages):
            return self._end(person, "finished")
        _log.error(
            "A participant is released with a code, and excluded as cut-short: "
            "none of their trials had a turn for them."
        )
        return self._end(person, "cut-short")

    def _end(self, person: Participant, outcome: Outcome) -> Position:
        self._served.people.end(person.id, outcome)
        self._bookmarks.pop(person.id)
        return Position(self._reload(person))

    def _reload(self, person: Participant) -> Participant:
        stored = self._served.people.get(person.id)
        if stored is None:
            raise ErasedError
        return stored


def _pages_answered_in(part: TrialPart, person: Participant) -> int:
    """Those of the trial that someone is in are the last that they answered."""
    count = 0
    for name in reversed(person.pages):
        if not name.startswith(part.prefix):
            break
        count += 1
    return count
