"""The routes that a participant uses. The study itself is one address, so going back is safe."""

from dataclasses import dataclass
from functools import cached_property
from http import HTTPStatus

from flask import (
    Blueprint,
    abort,
    current_app,
    make_response,
    redirect,
    render_template,
    request,
    url_for,
)
from flask.typing import ResponseReturnValue as Response

from biaslab.core.participants import ErasedError, Participant
from biaslab.errors import StoppedError
from biaslab.human_study import recruitment, rereading, screens
from biaslab.human_study.arrival import identify_visitor
from biaslab.human_study.browsers import may_erase
from biaslab.human_study.endings import Endings, keep_debriefing
from biaslab.human_study.forms import clean_text
from biaslab.human_study.live.pages import GroupPages
from biaslab.human_study.lottery import is_a_contact
from biaslab.human_study.model_thread import NotReadyError
from biaslab.human_study.notices import notice
from biaslab.human_study.page_tokens import is_form_of, page_token
from biaslab.human_study.participant_path import ParticipantPath, Position
from biaslab.human_study.request_limits import RateLimits
from biaslab.human_study.screens import Screen
from biaslab.human_study.served_study import ServedStudy
from biaslab.human_study.visit import Visit, browser_id, forget_browser
from biaslab.report import roster
from biaslab.store import erasure
from biaslab.store.private import PrivateFile

_MAX_CONTACT_LENGTH = 200
_REFRESH_SECONDS = 3


@dataclass(frozen=True)
class ParticipantPages:
    name: str
    """The blueprint's name, which is also the key of its visit in the session."""
    served: ServedStudy
    path: ParticipantPath
    private: PrivateFile
    limits: RateLimits
    groups: GroupPages | None = None

    @cached_property
    def _endings(self) -> Endings:
        return Endings(self.served, self.private, self.groups)

    def blueprint(self) -> Blueprint:
        blueprint = Blueprint(self.name, __name__)
        blueprint.add_url_rule("/", view_func=self.show, methods=["GET"])
        blueprint.add_url_rule("/", view_func=self.submit, methods=["POST"])
        blueprint.add_url_rule("/lottery", view_func=self.enter_lottery, methods=["POST"])
        blueprint.add_url_rule("/withdraw", view_func=self.withdraw, methods=["GET", "POST"])
        blueprint.add_url_rule("/again", view_func=self.again, methods=["POST"])
        if self.groups:
            self.groups.add_routes(blueprint)
        blueprint.register_error_handler(ErasedError, lambda _: self._to_current_page())
        blueprint.register_error_handler(NotReadyError, self._waiting_page)
        return blueprint

    def show(self) -> Response:
        """Whichever page the visitor has reached."""
        try:
            visit, person = identify_visitor(self.served, self.private, self.name)
        except recruitment.BadLinkError:
            return notice("bad-link", HTTPStatus.BAD_REQUEST)
        if person is None:
            if self.private.was_erased(visit.id):
                return self._endings.withdrawn_page(visit)
            if self.served.is_full():
                return self._endings.full_page(visit)
            return self._consent_form(visit)
        if person.outcome == "no-consent" and "reconsider" in request.args:
            return self._consent_form(visit)
        position = self.path.position(person)
        if position.screen:
            return self._form(visit, position.screen, position)
        if position.awaits_group and self.groups:
            return self.groups.show(visit, position.person)
        return self._endings.last_page(visit, position.person)

    def submit(self) -> Response:
        visit, person = self._returning_visitor()
        if not visit.consented:
            return self._submit_consent(visit)
        if person is None:  # they have been erased since they consented
            return self._to_current_page()
        position = self.path.position(person)
        screen = position.screen
        # A page that is sent again, or from the back button, changes nothing.
        if screen is None or not is_form_of(visit, screen):
            return self._to_current_page()
        answers, errors = screen.read(request.form, self.served.texts)
        if errors:
            return self._form(visit, screen, position, errors=errors)
        try:
            self.path.answer(position.person, screen, answers, browser_id())
        except StoppedError as error:
            current_app.logger.error("A page could not be stored: %s", error)
            return self._form(visit, screen, position, unsaved=True)
        rereading.remember_read(visit, screen)
        return self._to_current_page()

    def enter_lottery(self) -> Response:
        visit, person = self._returning_visitor()
        contact = " ".join(clean_text(request.form.get("contact", "")).split())
        if len(contact) > _MAX_CONTACT_LENGTH:
            abort(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        if person is None or not self._endings.may_enter_lottery(person):
            return self._to_current_page()
        error = self._contact_error(contact)
        if error:
            return self._endings.last_page(visit, person, error)
        if not self.served.is_preview:
            self.private.enter(self.served.name, person.id, contact)
        return self._to_current_page()

    def withdraw(self) -> Response:
        visit, person = self._returning_visitor()
        if person is None or not visit.consented:
            return self._to_current_page()
        if not may_erase(person):
            return notice("withdraw", HTTPStatus.FORBIDDEN, body="withdraw-elsewhere", back=True)
        if request.method != "POST":
            return notice("withdraw", confirm=True)
        debriefing = self._endings.debriefing_to_keep(person)
        self.path.forget(person.id)
        store = self.served.store
        left_no_trace = roster.erase(store, self.private, erasure.find(store, person.id))
        if debriefing is not None:
            keep_debriefing(visit, debriefing)
        if not left_no_trace:
            current_app.logger.warning("Erased rows linger in the file. Run `biaslab erase`.")
        return self._to_current_page()

    def again(self) -> Response:
        """Hand a shared computer to the next person, who counts as from the same source."""
        if not self._endings.may_start_again:
            abort(HTTPStatus.NOT_FOUND)
        visit, _ = self._returning_visitor()
        forget_browser(self.name)
        return redirect(url_for(".show", source=visit.link.source or None), HTTPStatus.SEE_OTHER)

    def _contact_error(self, contact: str) -> str:
        """What is wrong with an entry for the lottery. Empty if nothing is."""
        texts = self.served.texts
        if not contact:
            return texts("error-required")
        # A study that words the question itself may ask for something else, such as a student ID.
        own_texts = self.served.settings.own_texts
        asks_in_own_words = "lottery-contact" in own_texts and "error-contact" not in own_texts
        if asks_in_own_words or is_a_contact(contact):
            return ""
        return texts("error-contact")

    def _returning_visitor(self) -> tuple[Visit, Participant | None]:
        """The visit in the session, and its participant. A browser with none goes to the start."""
        visit = Visit.from_session(self.name)
        if visit is None:
            abort(redirect(url_for(".show"), HTTPStatus.SEE_OTHER))
        return visit, self.served.people.get(visit.id)

    def _submit_consent(self, visit: Visit) -> Response:
        screen = screens.consent(self.served.texts)
        if not is_form_of(visit, screen) or self.private.was_erased(visit.id):
            return self._to_current_page()
        answers, errors = screen.read(request.form, self.served.texts)
        if errors:
            return self._consent_form(visit, errors)
        self.limits.count_arrival()
        if answers["consent"].value == "no":
            self.served.people.decline(visit.id, visit.link)
            return self._to_current_page()
        person = self._admit(visit)
        if person is None:
            return self._endings.full_page(visit)
        Visit(person.id, person.link, consented=True).save(self.name)
        self.path.position(person)  # this seats them at once, unless they must be screened first
        return self._to_current_page()

    def _admit(self, visit: Visit) -> Participant | None:
        """Store the visitor as a participant. None if the study is full."""
        served = self.served
        browser = browser_id()
        with served.store.writing():
            if not served.people.still_asks(served.hosted.questions_hash):
                raise StoppedError("A changed study has been served from this file. Restart.")
            return served.people.admit(
                visit.id,
                visit.link,
                browser,
                target=served.target_now(),
                idle_seconds=served.idle_seconds,
            )

    def _consent_form(self, visit: Visit, errors: dict[str, str] | None = None) -> Response:
        return self._form(visit, screens.consent(self.served.texts), None, errors=errors)

    def _form(
        self,
        visit: Visit,
        screen: Screen,
        position: Position | None,
        *,
        errors: dict[str, str] | None = None,
        unsaved: bool = False,
    ) -> Response:
        """`position` is None until they have consented."""
        if self.served.texts("seen-before"):
            screen = rereading.with_rows_read(visit, screen)
        page = render_template(
            "form.html",
            screen=screen,
            token=page_token(visit, screen),
            percent=position.percent if position else 0,
            page_number=position.pages_done + 1 if position else 1,
            erases_elsewhere=position is not None and not may_erase(position.person),
            errors=errors or {},
            unsaved=unsaved,
            may_withdraw=visit.consented,
            may_start_again=visit.consented and self._endings.may_start_again,
        )
        if unsaved:
            return page, HTTPStatus.SERVICE_UNAVAILABLE
        if errors:
            return page, HTTPStatus.UNPROCESSABLE_ENTITY
        return page, HTTPStatus.OK

    def _waiting_page(self, _: Exception) -> Response:
        """Shown until a model has replied. It reloads itself."""
        if request.method == "POST":
            return self._to_current_page()
        texts = self.served.texts
        limit = texts("waiting-limit", time=texts.duration(self.served.settings.model_seconds))
        page = make_response(notice("waiting", more=limit, back=True, may_withdraw=True))
        page.headers["Refresh"] = str(_REFRESH_SECONDS)
        return page

    def _to_current_page(self) -> Response:
        return redirect(url_for(f"{self.name}.show"), HTTPStatus.SEE_OTHER)
