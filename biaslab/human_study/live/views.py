"""What the pages of a live group show."""

import math
from typing import Any

from flask import make_response, render_template, request
from flask.typing import ResponseReturnValue as Response

from biaslab.core.participants import Participant
from biaslab.human_study.live import chat_lines, disclosure, turn_forms, whereabouts
from biaslab.human_study.live.group_play import OpenTurn
from biaslab.human_study.live.pulses import Pulses
from biaslab.human_study.live.whereabouts import InGroup, InLobby
from biaslab.human_study.page_tokens import page_token
from biaslab.human_study.screens import Screen
from biaslab.human_study.served_study import ServedStudy
from biaslab.human_study.visit import Visit

_REFRESH_SECONDS = 3
"""How often a waiting page loads itself again in a browser that runs no scripts."""
_POLICY = (
    "default-src 'none'; style-src 'self'; script-src 'self'; connect-src 'self'; img-src data:; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


class Views:
    def __init__(self, served: ServedStudy, pulses: Pulses) -> None:
        self._served = served
        self._pulses = pulses

    def introduction_screen(self) -> Screen:
        title = self._served.texts("group-intro-title")
        return Screen("group", title, intro=disclosure.introduction(self._served))

    def introduction(self, visit: Visit) -> Response:
        screen = self.introduction_screen()
        token = page_token(visit, screen)
        return render_template(
            "live/introduction.html", screen=screen, token=token, errors={}, may_withdraw=True
        )

    def in_lobby(self, person: Participant, place: InLobby) -> Response:
        return self._render("live/lobby.html", person, place)

    def screen_of(self, turn: OpenTurn) -> Screen:
        return turn_forms.screen_of(turn, self._served.settings, self._served.texts)

    def in_group(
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
            "notes": disclosure.notes_on_programs(self._served, play),
            "departures": disclosure.notes_on_departures(self._served, play, place.role),
            "last_heard": [] if lines else play.last_heard.get(place.role, []),
            "has_missed": play.missed_in_a_row[place.role] > 0,
            "part": self._part_label(play.trial_number, len(play.trial_ids)),
        }
        if place.turn is None:
            return self._render("live/waiting.html", person, place, **talk)
        screen = self.screen_of(place.turn)
        form = {"screen": screen, "token": page_token(visit, screen), "errors": errors or {}}
        return self._render("live/turn.html", person, place, unsaved=unsaved, **talk, **form)

    def _part_label(self, number: int, total: int) -> str:
        if total == 1:
            return ""
        return self._served.part_title(number, total)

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
            pulse=request.script_root + self._pulses.address_for(person.id),
            refresh_seconds=refresh_seconds,
            may_withdraw=True,
            **context,
        )
        response = make_response(page)
        response.headers["Content-Security-Policy"] = _POLICY
        return response
