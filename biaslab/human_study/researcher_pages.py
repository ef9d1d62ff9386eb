"""The researcher's page, behind a secret: how recruitment is going, and downloads."""

import hmac
import io
import time
from dataclasses import dataclass
from tempfile import TemporaryFile

from flask import Blueprint, abort, redirect, render_template, request, send_file, session, url_for
from flask.typing import ResponseReturnValue as Response

from biaslab.analysis import participation
from biaslab.human_study import links
from biaslab.human_study.live import Live
from biaslab.report import roster
from biaslab.store import erasure
from biaslab.store.export import write_csv

_SIGNED_IN_SECONDS = 12 * 3600


@dataclass(frozen=True)
class ResearcherPages:
    live: Live
    secret: str

    def blueprint(self) -> Blueprint:
        pages = Blueprint("researcher", __name__)
        pages.get("/researcher")(self.overview)
        pages.post("/researcher")(self.sign_in)
        pages.post("/researcher/sign-out")(self.sign_out)
        pages.get("/researcher/<any(participants, observations, turns):table>.csv")(self.download)
        return pages

    def overview(self) -> Response:
        if not _signed_in():
            return render_template("sign_in.html")
        live, store = self.live, self.live.people.store
        people = roster.of(store, live.hosted)
        return render_template(
            "researcher.html",
            study=live.plan.study.name,
            counts=participation.counts(people, list(live.seating.arms)),
            pages=participation.pages(people),
            median=participation.median_seconds(people),
            flagged=[each for each in people if each.flags],
            links=links.entrances(live.settings.recruitment, request.url_root),
            full=live.is_full(),
            lingering=not erasure.scrub(store),
        )

    def sign_in(self) -> Response:
        given = request.form.get("secret", "").strip().encode(errors="replace")
        if not hmac.compare_digest(given, self.secret.encode()):
            return render_template("sign_in.html", wrong=True), 403
        session["researcher"] = time.time()
        return redirect(url_for(".overview"), 303)

    def sign_out(self) -> Response:
        session.pop("researcher", None)
        return redirect(url_for(".overview"), 303)

    def download(self, table: str) -> Response:
        if not _signed_in():
            abort(403)
        name = self.live.plan.study.name
        store = self.live.people.store
        # The mark lets Excel see that it is UTF-8.
        text = io.TextIOWrapper(TemporaryFile(), "utf-8-sig", newline="")  # noqa: SIM115
        with store.snapshot():
            columns, rows = roster.table(store, table, only=name)
            write_csv(rows, columns, text)
        file = text.detach()
        file.seek(0)
        return send_file(file, "text/csv", as_attachment=True, download_name=f"{name}-{table}.csv")


def _signed_in() -> bool:
    return bool(time.time() - session.get("researcher", 0) < _SIGNED_IN_SECONDS)
