"""The researcher's page, behind a secret: how recruitment is going, and downloads."""

import hmac
import io
import math
import time
from collections import Counter
from dataclasses import dataclass
from http import HTTPStatus
from tempfile import TemporaryFile

from flask import Blueprint, abort, redirect, render_template, request, send_file, session, url_for
from flask.typing import ResponseReturnValue as Response

from biaslab.analysis import participation
from biaslab.analysis.participation import Standing
from biaslab.human_study import recruitment
from biaslab.human_study.live.pages import GroupPages
from biaslab.human_study.served_study import ServedStudy
from biaslab.report import roster
from biaslab.store import erasure
from biaslab.store.export import write_csv
from biaslab.store.private import PrivateFile

_SIGN_IN_TIME_KEY = "researcher"
_SIGNED_IN_SECONDS = 12 * 3600


@dataclass(frozen=True)
class ResearcherPages:
    served: ServedStudy
    secret: str
    groups: GroupPages | None = None

    def blueprint(self) -> Blueprint:
        blueprint = Blueprint("researcher", __name__)
        blueprint.add_url_rule("/researcher", view_func=self.overview, methods=["GET"])
        blueprint.add_url_rule("/researcher", view_func=self.sign_in, methods=["POST"])
        blueprint.add_url_rule("/researcher/sign-out", view_func=self.sign_out, methods=["POST"])
        blueprint.add_url_rule("/researcher/remove", view_func=self.remove_member, methods=["POST"])
        blueprint.add_url_rule(
            "/researcher/<any(participants, observations, turns):table>.csv",
            view_func=self.download,
            methods=["GET"],
        )
        return blueprint

    def overview(self) -> Response:
        if not self.is_signed_in():
            return render_template("sign_in.html")
        served = self.served
        counts_by_study = {}
        standings = roster.standings_in(served.store, served.hosted)
        for study in served.studies:
            # The studies of one link have the same people, who have an arm in each.
            in_study = standings
            if study is not served:
                in_study = roster.standings_in(served.store, study.hosted)
            counts_by_study[study.name] = participation.counts(in_study, list(study.seating.arms))
        return render_template(
            "researcher.html",
            counts=counts_by_study[served.name],
            counts_by_study=counts_by_study,
            orders=_count_orders(standings),
            pages=participation.pages(standings),
            median=participation.median_seconds(standings),
            flagged=[standing for standing in standings if standing.flags],
            links=recruitment.entry_links(served.settings.recruitment, request.url_root),
            live=self.groups.overview() if self.groups else None,
            full=served.is_full(),
            # Loading the page finishes any erasure that another program held up.
            lingering=not erasure.scrub(served.store),
        )

    def sign_in(self) -> Response:
        typed_secret = request.form.get("secret", "").strip().encode(errors="replace")
        if not hmac.compare_digest(typed_secret, self.secret.encode()):
            return render_template("sign_in.html", wrong=True), HTTPStatus.FORBIDDEN
        session[_SIGN_IN_TIME_KEY] = max(time.time(), math.nextafter(self._signed_out, math.inf))
        return redirect(url_for(".overview"), HTTPStatus.SEE_OTHER)

    def sign_out(self) -> Response:
        """End every sign-in to this study, since a copy of the cookie may be in other hands."""
        if self.is_signed_in():
            now = max(time.time(), session[_SIGN_IN_TIME_KEY])  # the clock may have been set back
            PrivateFile(self.served.path).keep(self._sign_out_setting, now)
        session.pop(_SIGN_IN_TIME_KEY, None)
        return redirect(url_for(".overview"), HTTPStatus.SEE_OTHER)

    def remove_member(self) -> Response:
        """Take someone out of their live group."""
        if not self.is_signed_in():
            abort(HTTPStatus.FORBIDDEN)
        if self.groups is None:
            abort(HTTPStatus.NOT_FOUND)
        self.groups.remove(request.form.get("participant", ""))
        return redirect(url_for(".overview"), HTTPStatus.SEE_OTHER)

    def download(self, table: str) -> Response:
        if not self.is_signed_in():
            abort(HTTPStatus.FORBIDDEN)
        study_name = request.args.get("study", self.served.name)
        if study_name not in [study.name for study in self.served.studies]:
            abort(HTTPStatus.NOT_FOUND)
        store = self.served.store
        # "utf-8-sig" writes the byte order mark by which Excel sees that a file is UTF-8.
        # Flask closes the file once it has been sent.
        text_file = io.TextIOWrapper(TemporaryFile(), "utf-8-sig", newline="")  # noqa: SIM115
        with store.snapshot():
            columns, rows = roster.table(store, table, only=study_name)
            write_csv(rows, columns, text_file)
        binary_file = text_file.detach()
        binary_file.seek(0)
        return send_file(
            binary_file, "text/csv", as_attachment=True, download_name=f"{study_name}-{table}.csv"
        )

    def is_signed_in(self) -> bool:
        signed_in: float = session.get(_SIGN_IN_TIME_KEY, 0)
        return time.time() - signed_in < _SIGNED_IN_SECONDS and signed_in > self._signed_out

    @property
    def _signed_out(self) -> float:
        """When the researcher last signed out, in seconds since 1970."""
        return PrivateFile(self.served.path).setting(self._sign_out_setting) or 0.0

    @property
    def _sign_out_setting(self) -> str:
        return f"signed out/{self.served.name}"


def _count_orders(standings: list[Standing]) -> list[tuple[tuple[str, ...], int, int]]:
    """Each order of a link's studies, with how many were given it, and how many are valid."""
    given = Counter(standing.person.study_order for standing in standings)
    valid = Counter(standing.person.study_order for standing in standings if not standing.excluded)
    return [(order, given[order], valid[order]) for order in sorted(given) if order]
