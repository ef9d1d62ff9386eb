"""The routes that a participant uses. The study itself is one address, so going back is safe."""

from dataclasses import dataclass, replace
from secrets import token_hex
from typing import Any

from flask import (
    Blueprint,
    abort,
    current_app,
    g,
    make_response,
    redirect,
    render_template,
    request,
    url_for,
)
from flask.typing import ResponseReturnValue as Response

from biaslab.core.hashing import digest
from biaslab.core.participants import ErasedError, Link, Outcome, Participant
from biaslab.errors import StoppedError
from biaslab.human_study import links, screens, visit
from biaslab.human_study.forms import cleaned
from biaslab.human_study.guards import RateLimits
from biaslab.human_study.live import Live
from biaslab.human_study.model_thread import NotReadyError
from biaslab.human_study.path import Path, Place
from biaslab.human_study.screens import Screen
from biaslab.human_study.visit import Visit
from biaslab.report.roster import erase
from biaslab.store.erasure import find
from biaslab.store.private import Private

_MAX_CONTACT = 200
_REFRESH_SECONDS = 3


def notice(name: str, status: int = 200, *, text: str = "", **more: Any) -> Response:
    """A page with the texts NAME-title and NAME-text."""
    texts = g.live.texts
    body = texts(f"{text or name}-text")
    return render_template("notice.html", title=texts(f"{name}-title"), body=body, **more), status


@dataclass(frozen=True)
class ParticipantPages:
    live: Live
    path: Path
    private: Private
    limits: RateLimits
    name: str

    def blueprint(self) -> Blueprint:
        pages = Blueprint(self.name, __name__)
        pages.get("/")(self.show)
        pages.post("/")(self.submit)
        pages.post("/lottery")(self.enter_lottery)
        pages.route("/withdraw", methods=["GET", "POST"])(self.withdraw)
        pages.post("/again")(self.again)
        pages.errorhandler(ErasedError)(lambda _: self._home())
        pages.errorhandler(NotReadyError)(self._waiting)
        return pages

    def show(self) -> Response:
        try:
            seen, person = self._arrive()
        except links.BadLinkError:
            return notice("bad-link", 400)
        if person is None and self.private.was_erased(seen.id):
            return notice("withdrawn", again=self._may_start_again)
        if person is None:
            return notice("full") if self.live.is_full() else self._consent_form(seen)
        if person.outcome == "no-consent" and "reconsider" in request.args:
            return self._consent_form(seen)
        place = self.path.place(person)
        return self._form(seen, place) if place.screen else self._ending(seen, place.person)

    def submit(self) -> Response:
        seen, person = self._known()
        if not seen.consented:
            return self._consent(seen)
        place = self.path.place(person) if person else None
        # A page that is sent again, or from the back button, changes nothing.
        if not (place and place.screen and request.form.get("page") == _token(seen, place.screen)):
            return self._home()
        answers, errors = place.screen.read(request.form, self.live.texts)
        if errors:
            return self._form(seen, place, errors=errors)
        try:
            self.path.answer(place.person, place.screen, answers, visit.browser())
        except StoppedError as error:
            current_app.logger.error("A page could not be stored: %s", error)
            return self._form(seen, place, unsaved=True)
        return self._home()

    def enter_lottery(self) -> Response:
        _, person = self._known()
        contact = " ".join(cleaned(request.form.get("contact", "")).split())
        if len(contact) > _MAX_CONTACT:
            abort(413)
        if contact and person and self._may_enter(person) and not self.live.preview:
            self.private.enter(self.live.plan.study.name, person.id, contact)
        return self._home()

    def withdraw(self) -> Response:
        seen, person = self._known()
        if person is None or not seen.consented:
            return self._home()
        if person.browser != visit.browser():  # anyone may guess a SONA code
            return notice("withdraw", 403, text="withdraw-elsewhere", back=True)
        if request.method == "GET":
            return notice("withdraw", confirm=True)
        self.path.forget(person.id)
        store = self.live.people.store
        if not erase(store, self.private, find(store, person.id)):
            current_app.logger.warning("Erased rows linger in the file. Run `biaslab erase`.")
        return self._home()

    def again(self) -> Response:
        """Hand a shared computer to the next person."""
        if not self._may_start_again:
            abort(404)
        source = self._known()[0].link.source
        visit.forget_browser(self.name)
        return redirect(url_for(".show", source=source or None), 303)

    def _waiting(self, _: Exception) -> Response:
        if request.method == "POST":
            return self._home()
        page = make_response(notice("waiting", back=True, may_withdraw=True))
        page.headers["Refresh"] = str(_REFRESH_SECONDS)
        return page

    def _arrive(self) -> tuple[Visit, Participant | None]:
        """The browser's visit, unless the link is another recruited person's."""
        link, seen = links.arrival(request.args), Visit.recalled(self.name)
        whose = link and link.recruiter_id and (link.channel, link.recruiter_id)
        if seen is None or (whose and whose != (seen.link.channel, seen.link.recruiter_id)):
            if self.live.settings.shared_computers:
                visit.forget_browser(self.name)
            seen = Visit(self._new_id(link or Link()), link or Link())
        elif link and not seen.consented and (whose or not seen.link.recruiter_id):
            seen = replace(seen, link=link)
        person = self.live.people.recruited_as(seen.link) or self.live.people.get(seen.id)
        consented = bool(person and person.outcome != "no-consent")
        if not consented and not links.admits(self.live.settings.recruitment, seen.link):
            raise links.BadLinkError
        visit.browser()
        return Visit(person.id if person else seen.id, seen.link, consented).remembered(
            self.name
        ), person

    def _new_id(self, link: Link) -> str:
        """A recruited person gets the same one in any browser, also before they have agreed."""
        place = (self.name, self.live.plan.study.name, link.channel, link.recruiter_id)
        return f"p-{(self.private.key(digest(*place)) if link.recruiter_id else token_hex())[:12]}"

    def _known(self) -> tuple[Visit, Participant | None]:
        seen = Visit.recalled(self.name)
        if seen is None:
            abort(redirect(url_for(".show"), 303))
        return seen, self.live.people.get(seen.id)

    def _consent(self, seen: Visit) -> Response:
        live, screen = self.live, screens.consent(self.live.texts)
        if request.form.get("page") != _token(seen, screen) or self.private.was_erased(seen.id):
            return self._home()
        answers, errors = screen.read(request.form, live.texts)
        if errors:
            return self._consent_form(seen, errors=errors)
        self.limits.arrival()
        if answers["consent"].value == "no":
            live.people.decline(seen.id, seen.link)
            return self._home()
        target, browser = live.settings.target, visit.browser()
        with live.people.store.writing():
            if not live.people.still_asks(live.hosted.asked):
                raise StoppedError("A changed study has been served from this file. Restart.")
            person = live.people.admit(
                seen.id, seen.link, browser, target=target, idle_seconds=live.idle_seconds
            )
        if person is None:
            return notice("full")
        Visit(person.id, person.link, consented=True).remembered(self.name)
        self.path.place(person)
        return self._home()

    def _consent_form(self, seen: Visit, errors: dict[str, str] | None = None) -> Response:
        return self._render(seen, screens.consent(self.live.texts), 0, errors or {})

    def _form(
        self, seen: Visit, place: Place, errors: dict[str, str] | None = None, unsaved: bool = False
    ) -> Response:
        return self._render(seen, place.screen, place.percent, errors or {}, unsaved)

    def _render(
        self,
        seen: Visit,
        screen: Screen | None,
        percent: int,
        errors: dict[str, str],
        unsaved: bool = False,
    ) -> Response:
        shown = {"screen": screen, "percent": percent, "errors": errors, "unsaved": unsaved}
        token = screen and _token(seen, screen)
        links_below = {
            "may_withdraw": seen.consented,
            "again": seen.consented and self._may_start_again,
        }
        page = render_template("form.html", token=token, **shown, **links_below)
        return page, 503 if unsaved else 422 if errors else 200

    def _ending(self, seen: Visit, person: Participant) -> Response:
        outcome: Outcome = person.outcome
        if outcome == "finished" and not _has_earned(person):
            return notice("finished", text="finished-elsewhere")
        recruitment = self.live.settings.recruitment
        lottery = self._may_enter(person)
        return notice(
            outcome,
            text="debrief" if outcome == "finished" else "",
            exit=links.way_out(recruitment, seen.link, outcome, person.code),
            channel=seen.link.channel,
            lottery=lottery,
            entered=lottery and self.private.has_entered(person.id),
            reconsider=outcome == "no-consent",
            may_withdraw=seen.consented,
            again=self._may_start_again,
            percent=100 if outcome == "finished" else None,
        )

    def _may_enter(self, person: Participant) -> bool:
        return self.live.settings.lottery and person.outcome == "finished" and _has_earned(person)

    @property
    def _may_start_again(self) -> bool:
        return self.live.preview or self.live.settings.shared_computers

    def _home(self) -> Response:
        return redirect(url_for(f"{self.name}.show"), 303)


def _has_earned(person: Participant) -> bool:
    """SONA's link grants credit to anyone who holds it, and its codes can be guessed."""
    here = visit.browser() in (person.browser, person.last_browser)
    return here or person.link.channel == "prolific"


def _token(seen: Visit, screen: Screen) -> str:
    """Names a page without telling its condition. Consent to an earlier text does not count."""
    return digest(seen.id, screen.name, screen.intro)[:16]
