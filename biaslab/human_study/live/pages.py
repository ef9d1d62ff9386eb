"""The pages from the lobby to the end of a group."""

from collections.abc import Iterable
from wsgiref.types import WSGIApplication

from flask import Blueprint
from flask.typing import ResponseReturnValue as Response

from biaslab.core.participants import Participant
from biaslab.human_study.served_study import ServedStudy
from biaslab.human_study.visit import Visit


class GroupPages:
    def __init__(self, name: str, served: ServedStudy) -> None:
        """`name` is the blueprint's, which is also the key of its visit in the session."""

    def add_routes(self, blueprint: Blueprint) -> None:
        raise NotImplementedError

    def show(self, visit: Visit, person: Participant) -> Response:
        raise NotImplementedError

    def debriefing(self, person: Participant) -> str:
        """Markdown that says who their group's other members were. Empty if they had no group."""
        raise NotImplementedError

    def overview(self) -> object:
        """For the researcher's page."""
        raise NotImplementedError


def answering_pulses(app: WSGIApplication, pages: Iterable[GroupPages]) -> WSGIApplication:
    return app
