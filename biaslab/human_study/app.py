"""The Flask application."""

from dataclasses import dataclass
from datetime import timedelta
from urllib.parse import urlsplit

from flask import Flask, Response, abort, current_app, g, redirect, request, session, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError, CSRFProtect
from werkzeug.exceptions import HTTPException

from biaslab.errors import StoppedError
from biaslab.human_study import guards, texts
from biaslab.human_study.live import Live
from biaslab.human_study.participant_pages import ParticipantPages, notice
from biaslab.human_study.path import Path
from biaslab.human_study.researcher_pages import ResearcherPages
from biaslab.human_study.visit import Visit
from biaslab.store.private import Private

_ERROR_TEXTS = {403: "not-found", 404: "not-found", 405: "not-found", 413: "too-large", 429: "busy"}
_STUDY, _PREVIEW = "study", "preview"


@dataclass(frozen=True)
class Keys:
    """What a researcher needs to get in. They last as long as the private file."""

    researcher: str
    preview: str


def keys(live: Live) -> Keys:
    private, name = Private(live.path), live.plan.study.name
    return Keys(private.key(f"researcher/{name}"), private.key(f"preview/{name}")[:16])


def build(live: Live, preview: Live, root: str | None, arrivals_per_hour: int) -> Flask:
    """`root` is the public address, if a proxy stands in front."""
    app, private, name = Flask(__name__), Private(live.path), live.plan.study.name
    public = urlsplit(root or "/")
    app.config.update(
        SECRET_KEY=private.key(f"cookies/{name}"),
        # Cookies ignore the port, so two studies on one host need different names.
        SESSION_COOKIE_NAME=f"biaslab_{private.key(f'cookie name/{name}')[:8]}",
        SESSION_COOKIE_PATH=public.path.rstrip("/") or "/",
        SESSION_COOKIE_SECURE=public.scheme == "https",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=timedelta(days=90),
        MAX_CONTENT_LENGTH=guards.MAX_REQUEST_BYTES,
        MAX_FORM_MEMORY_SIZE=guards.MAX_REQUEST_BYTES,
        WTF_CSRF_TIME_LIMIT=None,  # a page may be left open overnight
        WTF_CSRF_SSL_STRICT=False,  # it needs the referrer, which we withhold
    )
    limits, secret = guards.RateLimits(arrivals_per_hour), keys(live)

    @app.before_request
    def prepare() -> None:
        g.live = preview if request.blueprint == _PREVIEW else live
        if request.endpoint != "static":
            seen = Visit.recalled(_STUDY)
            limits.request(seen.id if seen and seen.consented else None)
        if request.blueprint == _PREVIEW and not session.get("may-preview"):
            abort(404)

    @app.get(f"/preview-{secret.preview}")
    def start_preview() -> ResponseReturnValue:
        session["may-preview"] = True
        session.pop(_PREVIEW, None)
        return redirect(url_for(f"{_PREVIEW}.show"))

    CSRFProtect(app)
    for part, served, prefix in ((_STUDY, live, None), (_PREVIEW, preview, "/preview")):
        pages = ParticipantPages(served, Path(served), private, limits, part)
        app.register_blueprint(pages.blueprint(), url_prefix=prefix)
    app.register_blueprint(ResearcherPages(live, secret.researcher).blueprint())
    app.register_error_handler(HTTPException, _error_page)
    app.register_error_handler(StoppedError, _unsaved)
    app.after_request(_with_headers)
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.filters.update(markdown=texts.markdown, blocks=texts.blocks)
    app.jinja_env.globals.update(
        t=live.texts, settings=live.settings, direction=texts.direction(live.settings.language)
    )
    if root:
        app.wsgi_app = guards.behind_proxy(app.wsgi_app, root)  # type: ignore[method-assign,assignment]
    return app


def _error_page(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 500
    name = "expired" if isinstance(error, CSRFError) else _ERROR_TEXTS.get(status, "failed")
    return notice(name, status, back=True)


def _unsaved(error: StoppedError) -> ResponseReturnValue:
    current_app.logger.error("A page could not be stored: %s", error)
    return notice("failed", 503, back=True)


def _with_headers(response: Response) -> Response:
    response.headers.update(guards.HEADERS)
    if request.endpoint != "static":
        response.headers["Cache-Control"] = "no-store"  # so that going back shows the current page
    if request.is_secure:
        response.headers["Strict-Transport-Security"] = "max-age=86400"
    return response
