"""The Flask application: the study, its preview and the researcher's page."""

from collections.abc import MutableMapping
from datetime import timedelta
from http import HTTPStatus
from typing import Any
from urllib.parse import urlsplit

from flask import Flask, Response, abort, current_app, g, redirect, request, session, url_for
from flask.templating import Environment
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError, CSRFProtect
from werkzeug.exceptions import HTTPException

from biaslab.errors import StoppedError
from biaslab.human_study import processes, proxy, recruitment, texts
from biaslab.human_study.live.pages import GroupPages, answering_pulses
from biaslab.human_study.notices import notice
from biaslab.human_study.participant_pages import ParticipantPages
from biaslab.human_study.participant_path import ParticipantPath
from biaslab.human_study.request_limits import MAX_REQUEST_BYTES, RateLimits
from biaslab.human_study.researcher_pages import ResearcherPages
from biaslab.human_study.served_study import ServedStudy
from biaslab.human_study.visit import Visit
from biaslab.store.private import PrivateFile

LINKS_KEY = "BIASLAB_LINKS"
"""Where the application's config has the links to hand out, and the researcher's secret."""
HAS_MODELS_KEY = "BIASLAB_HAS_MODELS"
LOCAL_MODEL_KEY = "BIASLAB_LOCAL_MODEL"
ONE_PROCESS_KEY = "BIASLAB_ONE_PROCESS"
"""Where it says why only one process may serve it. That is None if several may."""

# Each names a blueprint, and the entry in the session that holds a visit to it.
_STUDY = "study"
_PREVIEW = "preview"

_PREVIEW_KEY_LENGTH = 16
_COOKIE_SUFFIX_LENGTH = 8
_COOKIE_LIFETIME = timedelta(days=90)
_HTTPS_ONLY_SECONDS = 24 * 3600
"""How long a browser that came by HTTPS refuses plain HTTP to this host."""
_NOTICE_BY_STATUS: dict[int, str] = {
    HTTPStatus.FORBIDDEN: "not-found",
    HTTPStatus.NOT_FOUND: "not-found",
    HTTPStatus.METHOD_NOT_ALLOWED: "not-found",
    HTTPStatus.REQUEST_ENTITY_TOO_LARGE: "too-large",
    HTTPStatus.TOO_MANY_REQUESTS: "busy",
}
_SECURITY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; img-src data:; form-action 'self'; "
        "base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Referrer-Policy": "no-referrer",  # the address can hold a recruiter's id
    "X-Robots-Tag": "noindex",
}


class _Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A dict in place of Jinja's ChainMap, which is slow to copy for each macro and import."""
        return {**self.globals, **(d or {})}


def build_app(
    served: ServedStudy, preview: ServedStudy, public_root: str | None, arrivals_per_hour: int
) -> Flask:
    """`public_root` is the address that participants see, if a proxy stands in front."""
    root = public_root or "/"
    # Keys are derived from the private file's secret, so they last as long as that file does.
    private = PrivateFile(served.path)
    researcher_secret = private.key(f"researcher/{served.name}")
    preview_key = private.key(f"preview/{served.name}")[:_PREVIEW_KEY_LENGTH]
    limits = RateLimits(arrivals_per_hour)

    app = Flask(__name__)
    app.jinja_environment = _Templates
    _configure(app, private, served.name, root)
    app.config[LINKS_KEY] = recruitment.entry_links(served.settings.recruitment, root) | {
        "Preview": f"{root}preview-{preview_key}",
        "Researcher's page": f"{root}researcher",
        "Researcher's secret": researcher_secret,
    }

    app.config[HAS_MODELS_KEY] = any(study.plan.players for study in served.studies)
    app.config[LOCAL_MODEL_KEY] = processes.local_model_of(served)
    app.config[ONE_PROCESS_KEY] = processes.why_only_one(served)

    @app.before_request
    def prepare_request() -> None:
        in_preview = request.blueprint == _PREVIEW
        g.served = preview if in_preview else served
        if request.endpoint != "static":
            limits.count_request(_id_if_consented())
        if in_preview and not session.get("may-preview"):
            abort(HTTPStatus.NOT_FOUND)

    @app.get(f"/preview-{preview_key}")
    def start_preview() -> ResponseReturnValue:
        session["may-preview"] = True
        session.pop(_PREVIEW, None)
        return redirect(url_for(f"{_PREVIEW}.show"))

    # This comes after `prepare_request`, since the page for a bad token needs `g.served`.
    CSRFProtect(app)
    study_pages = _pages_of(_STUDY, served, private, limits)
    preview_pages = _pages_of(_PREVIEW, preview, private, limits)
    app.register_blueprint(study_pages.blueprint())
    app.register_blueprint(preview_pages.blueprint(), url_prefix="/preview")
    app.register_blueprint(
        ResearcherPages(served, researcher_secret, study_pages.groups).blueprint()
    )
    app.register_error_handler(HTTPException, _error_page)
    app.register_error_handler(StoppedError, _storage_failure_page)
    app.after_request(_add_headers)
    _set_up_templates(app, served)
    if study_pages.groups and preview_pages.groups:
        group_pages = [study_pages.groups, preview_pages.groups]
        app.wsgi_app = answering_pulses(app.wsgi_app, group_pages)  # type: ignore[method-assign,assignment]
    if public_root:
        app.wsgi_app = proxy.mount_at(app.wsgi_app, public_root)  # type: ignore[method-assign,assignment]
    return app


def _pages_of(
    name: str, served: ServedStudy, private: PrivateFile, limits: RateLimits
) -> ParticipantPages:
    groups = GroupPages(name, served) if served.is_live else None
    return ParticipantPages(name, served, ParticipantPath(served), private, limits, groups)


def _configure(app: Flask, private: PrivateFile, study_name: str, root: str) -> None:
    address = urlsplit(root)
    # Cookies ignore the port, so two studies on one host need cookies of different names.
    cookie_suffix = private.key(f"cookie name/{study_name}")[:_COOKIE_SUFFIX_LENGTH]
    app.config.update(
        SECRET_KEY=private.key(f"cookies/{study_name}"),
        SESSION_COOKIE_NAME=f"biaslab_{cookie_suffix}",
        SESSION_COOKIE_PATH=address.path.rstrip("/") or "/",
        SESSION_COOKIE_SECURE=address.scheme == "https",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=_COOKIE_LIFETIME,
        MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES,
        MAX_FORM_MEMORY_SIZE=MAX_REQUEST_BYTES,
        WTF_CSRF_TIME_LIMIT=None,  # a page may be left open overnight
        WTF_CSRF_SSL_STRICT=False,  # that check needs the referrer, which we withhold
    )


def _set_up_templates(app: Flask, served: ServedStudy) -> None:
    app.jinja_env.trim_blocks = True
    app.jinja_env.lstrip_blocks = True
    app.jinja_env.filters.update(markdown=texts.markdown, block_rows=texts.block_rows)
    app.jinja_env.globals.update(
        texts=served.texts,
        settings=served.settings,
        direction=texts.writing_direction(served.settings.language),
    )


def _id_if_consented() -> str | None:
    visit = Visit.from_session(_STUDY)
    if visit and visit.consented:
        return visit.id
    return None


def _error_page(error: HTTPException) -> ResponseReturnValue:
    status = error.code or HTTPStatus.INTERNAL_SERVER_ERROR
    if isinstance(error, CSRFError):
        return notice("expired", status, back=True)
    return notice(_NOTICE_BY_STATUS.get(status, "failed"), status, back=True)


def _storage_failure_page(error: StoppedError) -> ResponseReturnValue:
    current_app.logger.error("A page could not be stored: %s", error)
    return notice("failed", HTTPStatus.SERVICE_UNAVAILABLE, back=True)


def _add_headers(response: Response) -> Response:
    already_set = {name for name, _ in response.headers}  # a group's pages allow their own script
    for name, value in _SECURITY_HEADERS.items():
        if name not in already_set:
            response.headers.add(name, value)
    if request.endpoint != "static":
        response.headers["Cache-Control"] = "no-store"  # so that going back shows the current page
    if request.is_secure:
        response.headers["Strict-Transport-Security"] = f"max-age={_HTTPS_ONLY_SECONDS}"
    return response
