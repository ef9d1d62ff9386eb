"""The pages from the lobby to the end of a group."""

import math
import time
from collections.abc import Iterable, Sequence
from dataclasses import replace
from http import HTTPStatus
from typing import Any
from wsgiref.types import WSGIApplication

from flask import Blueprint, current_app, make_response, redirect, render_template, request, url_for
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue as Response

from biaslab.core.answers import Answer
from biaslab.core.participants import AnsweredPage, ErasedError, Participant
from biaslab.errors import StoppedError
from biaslab.human_study.browsers import is_their_browser
from biaslab.human_study.live import chat_lines, disclosure, turn_forms, whereabouts
from biaslab.human_study.live.conductor import Conductor
from biaslab.human_study.live.group_play import OpenTurn
from biaslab.human_study.live.overview import Overview, overview_of
from biaslab.human_study.live.pulses import Pulses, in_front_of
from biaslab.human_study.live.whereabouts import InGroup, InLobby
from biaslab.human_study.notices import notice
from biaslab.human_study.page_tokens import is_form_of, page_token
from biaslab.human_study.screens import Screen
from biaslab.human_study.served_study import ServedStudy
from biaslab.human_study.visit import Visit, browser_id
from biaslab.runtime import people
from biaslab.store import live_turns
from biaslab.store.live_groups import LiveGroups

_REFRESH_SECONDS = 3
"""How often a waiting page loads itself again in a browser that runs no scripts."""
_NEXT_TURN_SECONDS = 0.2
"""Whoever answers last waits this long for the next turn, and so is spared a waiting page."""
_CATCHING_UP_SECONDS = 10
_CATCHING_UP_PAUSE = 0.01
_POLICY = (
    "default-src 'none'; style-src 'self'; script-src 'self'; connect-src 'self'; img-src data:; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


class GroupPages:
    pulses: Pulses

    def __init__(self, name: str, served: ServedStudy) -> None:
        """`name` is the blueprint's, which is also the key of its visit in the session."""
        self._name = name
        self._served = served
        self._conductor = Conductor(served)

    def add_routes(self, blueprint: Blueprint) -> None:
        blueprint.add_url_rule("/group/join", view_func=self.join, methods=["POST"])
        blueprint.add_url_rule("/group/answer", view_func=self.answer, methods=["POST"])
        blueprint.add_url_rule("/group/leave", view_func=self.leave, methods=["GET", "POST"])
        blueprint.record_once(self._sign_pulses)

    def show(self, visit: Visit, person: Participant) -> Response:
        """The page of someone who has done all that they do alone."""
        # The chat holds earlier answers, and someone who guessed a SONA code must not see those.
        if not is_their_browser(person):
            return notice("group-elsewhere", HTTPStatus.FORBIDDEN)
        place = self._find(person.id)
        if isinstance(place, InLobby):
            return self._render("live/lobby.html", person, place)
        if isinstance(place, InGroup):
            return self._group_page(visit, person, place)
        if self._is_past_the_lobby(person):
            return self._to_current_page()  # their path has ended since they were looked up
        screen = self._introduction()
        return render_template(
            "live/introduction.html",
            screen=screen,
            token=page_token(visit, screen),
            errors={},
            may_withdraw=True,
        )

    def join(self) -> Response:
        visit, person = self._participant()
        if visit and person and is_form_of(visit, self._introduction()):
            self._conductor.start()
            entry = self._stored.join_lobby(person.id)
            if entry:
                self._conductor.lobby.add(entry)
        return self._to_current_page()

    def answer(self) -> Response:
        visit, person = self._participant()
        if visit is None or person is None:
            return self._to_current_page()
        try:
            return self._take_answer(visit, person)
        except ErasedError:  # the page holds the words of someone who was erased a moment ago
            self._wait_for_fresh_play(person.id)
            return self._take_answer(visit, person)

    def leave(self) -> Response:
        """Leave the lobby or the group, with a completion code."""
        _, person = self._participant()
        place = self._find(person.id) if person else None
        if person is None or place is None:
            return self._to_current_page()
        if request.method == "GET":
            if isinstance(place, InLobby):
                return self._to_current_page()
            return render_template("live/leave.html", may_withdraw=True)
        # The lobby's button must not take someone out of a group that has formed meanwhile.
        if request.form.get("leave") == "group" and isinstance(place, InGroup):
            self.remove(person.id)
        elif isinstance(place, InLobby) and place.may_leave:
            self._stored.release(person.id)
            self._conductor.lobby.remove(person.id)
        return self._to_current_page()

    def remove(self, participant: str) -> None:
        """Take someone out of their group, which goes on as the study says."""
        self._conductor.start()
        if self._stored.leave(participant):
            self._conductor.tell_of_departure(participant)

    def debriefing(self, person: Participant) -> str:
        """Markdown that says who their group's other members were. Empty if they had no group."""
        return disclosure.debriefing(self._served, self._stored, person.id)

    def overview(self) -> Overview:
        """For the researcher's page."""
        self._conductor.start()
        return overview_of(self._conductor, self._stored, self._served.settings.groups.people or 1)

    @property
    def _stored(self) -> LiveGroups:
        return LiveGroups(self._served.store, self._served.hosted.id)

    def _sign_pulses(self, state: BlueprintSetupState) -> None:
        secret = str(state.app.secret_key).encode()
        self.pulses = Pulses(self._name, self._served, self._conductor, secret)

    def _participant(self) -> tuple[Visit | None, Participant | None]:
        """The visit, and its participant if they are under way and this is their browser."""
        visit = Visit.from_session(self._name)
        person = self._served.people.get(visit.id) if visit else None
        if person and person.outcome == "started" and is_their_browser(person):
            return visit, person
        return visit, None

    def _find(self, participant: str) -> InLobby | InGroup | None:
        """After a restart, this waits until the person's group is back where it was."""
        self._conductor.start()
        give_up = time.monotonic() + _CATCHING_UP_SECONDS
        while True:
            place = whereabouts.find(self._conductor, self._served.settings.groups, participant)
            is_catching_up = isinstance(place, InGroup) and not place.play.has_caught_up
            if not is_catching_up or time.monotonic() > give_up:
                return place
            time.sleep(_CATCHING_UP_PAUSE)

    def _wait_for_fresh_play(self, participant: str) -> None:
        outdated = self._conductor.play_of(participant)
        self._conductor.look_now()
        give_up = time.monotonic() + _CATCHING_UP_SECONDS
        while outdated and self._conductor.play_of(participant) is outdated:
            is_outdated = self._stored.get(outdated.group.id).erasures != outdated.group.erasures
            if not is_outdated or time.monotonic() > give_up:
                return
            time.sleep(_CATCHING_UP_PAUSE)

    def _is_past_the_lobby(self, person: Participant) -> bool:
        now_stored = self._served.people.get(person.id)
        return now_stored is None or now_stored.outcome != "started"

    def _introduction(self) -> Screen:
        title = self._served.texts("group-intro-title")
        return Screen("group", title, intro=disclosure.introduction(self._served))

    def _take_answer(self, visit: Visit, person: Participant) -> Response:
        place = self._find(person.id)
        if not isinstance(place, InGroup) or place.turn is None:
            return self._to_current_page()
        turn = place.turn
        screen = self._screen_of(turn)
        # A page that is sent again, from a second tab or too late, changes nothing.
        if not is_form_of(visit, screen):
            return self._to_current_page()
        answers, errors = turn_forms.read(turn, screen, request.form, self._served.texts)
        if errors:
            page = self._group_page(visit, person, place, errors=errors)
            return make_response(page, HTTPStatus.UNPROCESSABLE_ENTITY)
        try:
            self._store(person, place, turn, screen, answers)
        except StoppedError as error:
            current_app.logger.error("A page could not be stored: %s", error)
            page = self._group_page(visit, person, place, unsaved=True)
            return make_response(page, HTTPStatus.SERVICE_UNAVAILABLE)

        play = place.play
        turn.is_answered = True
        was_last = not play.roles_awaited
        if was_last:
            play.moved_on.clear()
        self._conductor.wake(turn.wake)
        if was_last:
            play.moved_on.wait(_NEXT_TURN_SECONDS)
        return self._to_current_page()

    def _store(
        self,
        person: Participant,
        place: InGroup,
        turn: OpenTurn,
        screen: Screen,
        answers: Sequence[Answer],
    ) -> None:
        seconds = time.monotonic() - turn.opened
        turns = [
            replace(each, participant=person.id, seconds=seconds)
            for each in people.turns(turn.page, answers)
        ]
        characters = turn_forms.characters_typed(screen, request.form)
        # Without the role, so that the researcher's page counts the members' pages together.
        name = screen.name.removesuffix(f"/{place.role}")
        store = self._served.store
        with store.writing():
            self._stored.check_nobody_was_erased(place.play.group)
            if live_turns.add_unless_taken(store, turn.page.trial, turns):
                page = AnsweredPage(name, {}, seconds, characters)
                live_turns.add_page(store, person.id, page, browser_id())

    def _screen_of(self, turn: OpenTurn) -> Screen:
        return turn_forms.screen_of(turn, self._served.settings, self._served.texts)

    def _group_page(
        self,
        visit: Visit,
        person: Participant,
        place: InGroup,
        errors: dict[str, str] | None = None,
        unsaved: bool = False,
    ) -> Response:
        play = place.play
        trial = play.trial
        stamp = place.stamp  # before the lines, so that one which comes meanwhile is fetched next
        lines = chat_lines.lines_for(trial, place.role) if trial else []
        talk = {
            "stamp": stamp,
            "brief": trial.brief_of(place.role) if trial else "",
            "lines": lines,
            "marks_programs": self._served.settings.groups.agents == "marked",
            "notes": disclosure.notes_during_play(self._served, play),
            "has_missed": play.missed_in_a_row[place.role] > 0,
            "part": self._part_label(play.trial_number, len(play.trial_ids)),
        }
        if place.turn is None:
            return self._render("live/waiting.html", person, place, **talk)
        screen = self._screen_of(place.turn)
        form = {"screen": screen, "token": page_token(visit, screen), "errors": errors or {}}
        return self._render("live/turn.html", person, place, unsaved=unsaved, **talk, **form)

    def _part_label(self, number: int, total: int) -> str:
        if total == 1:
            return ""
        return self._served.texts("trial-title", number=number, total=total)

    def _render(
        self, template: str, person: Participant, place: InLobby | InGroup, **context: Any
    ) -> Response:
        """A page that moves on by itself."""
        seconds_left = place.seconds_left
        refresh_seconds = _REFRESH_SECONDS
        if isinstance(place, InGroup) and place.turn:
            # Any sooner, and what has been typed would be lost.
            refresh_seconds = math.ceil(place.turn.seconds_left) + 1
        context.setdefault("stamp", place.stamp)
        page = render_template(
            template,
            place=place,
            status=place.status(self._served.texts),
            clock=None if seconds_left is None else whereabouts.on_the_clock(seconds_left),
            pulse=request.script_root + self.pulses.address_for(person.id),
            refresh_seconds=refresh_seconds,
            may_withdraw=True,
            **context,
        )
        response = make_response(page)
        response.headers["Content-Security-Policy"] = _POLICY
        return response

    def _to_current_page(self) -> Response:
        return redirect(url_for(f"{self._name}.show"), HTTPStatus.SEE_OTHER)


def answering_pulses(app: WSGIApplication, all_pages: Iterable[GroupPages]) -> WSGIApplication:
    return in_front_of(app, [pages.pulses for pages in all_pages])
