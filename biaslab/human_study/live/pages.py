"""The pages from the lobby to the end of a group."""

import time
from collections.abc import Iterable
from http import HTTPStatus
from wsgiref.types import WSGIApplication

from flask import Blueprint, current_app, make_response, redirect, render_template, request, url_for
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue as Response

from biaslab.core.participants import ErasedError, Participant
from biaslab.errors import StoppedError
from biaslab.human_study.browsers import is_their_browser
from biaslab.human_study.live import answering, disclosure, turn_forms, whereabouts
from biaslab.human_study.live.conductor import Conductor
from biaslab.human_study.live.overview import Overview, overview_of
from biaslab.human_study.live.pulses import Pulses, in_front_of
from biaslab.human_study.live.views import Views
from biaslab.human_study.live.whereabouts import InGroup, InLobby
from biaslab.human_study.notices import notice
from biaslab.human_study.page_tokens import is_form_of
from biaslab.human_study.served_study import ServedStudy
from biaslab.human_study.visit import Visit, browser_id
from biaslab.store.live_groups import LiveGroups

_CATCHING_UP_SECONDS = 10
_CATCHING_UP_PAUSE = 0.01


class GroupPages:
    pulses: Pulses
    _views: Views
    """These two need the application's secret, and are made when the routes are registered."""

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
            return self._views.in_lobby(person, place)
        if isinstance(place, InGroup):
            return self._views.in_group(visit, person, place)
        if self._has_ended(person):
            return self._to_current_page()  # their path has ended since they were looked up
        return self._views.introduction(visit)

    def join(self) -> Response:
        visit, person = self._participant()
        if visit and person and is_form_of(visit, self._views.introduction_screen()):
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
        self._views = Views(self._served, self.pulses)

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

    def _has_ended(self, person: Participant) -> bool:
        now_stored = self._served.people.get(person.id)
        return now_stored is None or now_stored.outcome != "started"

    def _take_answer(self, visit: Visit, person: Participant) -> Response:
        place = self._find(person.id)
        if not isinstance(place, InGroup) or place.turn is None:
            return self._to_current_page()
        turn = place.turn
        screen = self._views.screen_of(turn)
        # A page that is sent again, from a second tab or too late, changes nothing.
        if not is_form_of(visit, screen):
            return self._to_current_page()
        answers, errors = turn_forms.read(turn, screen, request.form, self._served.texts)
        if errors:
            page = self._views.in_group(visit, person, place, errors=errors)
            return make_response(page, HTTPStatus.UNPROCESSABLE_ENTITY)
        characters = turn_forms.characters_typed(screen, request.form)
        form = answering.FilledForm(screen.name, answers, characters, browser_id())
        try:
            answering.store(self._stored, place.play, turn, form)
        except StoppedError as error:
            current_app.logger.error("A page could not be stored: %s", error)
            page = self._views.in_group(visit, person, place, unsaved=True)
            return make_response(page, HTTPStatus.SERVICE_UNAVAILABLE)
        answering.go_on(self._conductor, place.play, turn)
        return self._to_current_page()

    def _to_current_page(self) -> Response:
        return redirect(url_for(f"{self._name}.show"), HTTPStatus.SEE_OTHER)


def answering_pulses(app: WSGIApplication, all_pages: Iterable[GroupPages]) -> WSGIApplication:
    return in_front_of(app, [pages.pulses for pages in all_pages])
