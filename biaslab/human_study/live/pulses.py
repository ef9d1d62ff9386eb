"""The call by which a waiting page asks whether anything has changed.

There are hundreds a second, so they pass Flask by, and touch neither a cookie nor the store.
"""

import hmac
import json
from collections.abc import Iterable
from dataclasses import dataclass
from http import HTTPStatus
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from biaslab.errors import StoppedError
from biaslab.human_study.live import whereabouts
from biaslab.human_study.live.conductor import Conductor
from biaslab.human_study.live.whereabouts import InGroup
from biaslab.human_study.served_study import ServedStudy

_PREFIX = "/pulse/"
_SIGNATURE_LENGTH = 24
_HEADERS = [
    ("Content-Type", "application/json"),
    ("Cache-Control", "no-store"),
    ("X-Content-Type-Options", "nosniff"),
]


@dataclass(frozen=True)
class Pulses:
    name: str
    """Tells a study from its preview."""
    served: ServedStudy
    conductor: Conductor
    secret: bytes

    def address_for(self, participant: str) -> str:
        return f"{_PREFIX}{self.name}/{participant}/{self._signature(participant)}"

    def answer(self, participant: str, signature: str) -> tuple[HTTPStatus, dict[str, object]]:
        """It holds none of the group's words."""
        expected = self._signature(participant)
        if not hmac.compare_digest(signature.encode(errors="replace"), expected.encode()):
            return HTTPStatus.NOT_FOUND, {}
        try:
            self.conductor.start()
        except StoppedError:
            return HTTPStatus.SERVICE_UNAVAILABLE, {}
        place = whereabouts.find(self.conductor, self.served.settings.groups, participant)
        if place is None:
            return HTTPStatus.OK, {"stamp": "elsewhere"}
        if isinstance(place, InGroup) and not place.play.has_caught_up:
            return HTTPStatus.OK, {}  # no news yet, so that a half-typed answer stays on the page
        status = place.status(self.served.texts)
        return HTTPStatus.OK, {
            "stamp": place.stamp,
            "seconds": place.seconds_left,
            "status": status,
        }

    def _signature(self, participant: str) -> str:
        message = f"pulse/{self.name}/{participant}".encode(errors="replace")
        return hmac.digest(self.secret, message, "sha256").hex()[:_SIGNATURE_LENGTH]


def in_front_of(app: WSGIApplication, all_pulses: Iterable[Pulses]) -> WSGIApplication:
    by_name = {pulses.name: pulses for pulses in all_pulses}

    def with_pulses(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path = environ.get("PATH_INFO", "")
        if not path.startswith(_PREFIX):
            return app(environ, start_response)
        name, _, rest = path.removeprefix(_PREFIX).partition("/")
        if name not in by_name:
            return app(environ, start_response)
        participant, _, signature = rest.partition("/")
        status, news = by_name[name].answer(participant, signature)
        body = json.dumps(news).encode()
        start_response(f"{status} {status.phrase}", [*_HEADERS, ("Content-Length", str(len(body)))])
        return [body]

    return with_pulses
