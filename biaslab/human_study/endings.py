"""The pages on which someone's part ends: with a code or without, and with any debriefing."""

import re
from dataclasses import dataclass
from http import HTTPStatus

from flask import session
from flask.typing import ResponseReturnValue as Response

from biaslab.core.participants import OUTCOMES_WITH_A_CODE, Participant
from biaslab.human_study import recruitment, screens
from biaslab.human_study.browsers import is_their_browser
from biaslab.human_study.live.pages import GroupPages
from biaslab.human_study.notices import notice
from biaslab.human_study.served_study import ServedStudy
from biaslab.human_study.visit import Visit
from biaslab.store.private import PrivateFile

_DEBRIEFING_KEY = "debriefing"
_HEADING = re.compile(r"^#+ ", re.MULTILINE)


@dataclass(frozen=True)
class Endings:
    served: ServedStudy
    private: PrivateFile
    groups: GroupPages | None

    @property
    def may_start_again(self) -> bool:
        return self.served.is_preview or self.served.settings.shared_computers

    def may_enter_lottery(self, person: Participant) -> bool:
        has_code = person.outcome in OUTCOMES_WITH_A_CODE
        return self.served.settings.lottery and has_code and is_their_browser(person)

    def last_page(self, visit: Visit, person: Participant, contact_error: str = "") -> Response:
        """For someone who has an outcome. `contact_error` is about their entry for the lottery."""
        finished = person.outcome == "finished"
        if person.outcome in OUTCOMES_WITH_A_CODE and not is_their_browser(person):
            return notice("finished", body="finished-elsewhere" if finished else "ended-elsewhere")
        settings = self.served.settings
        about_the_group = self._about_the_group(person)
        is_debriefed = finished or bool(about_the_group) or _has_seen_a_trial(person)
        offers_lottery = self.may_enter_lottery(person)
        # A researcher's own debriefing says in its own words that the study is over.
        has_own_debriefing = "debrief-text" in settings.texts
        return notice(
            person.outcome,
            HTTPStatus.UNPROCESSABLE_ENTITY if contact_error else HTTPStatus.OK,
            without_body=finished and has_own_debriefing,
            exit=recruitment.exit_for(
                settings.recruitment, visit.link, person.outcome, person.code
            ),
            channel=visit.link.channel,
            is_debriefed=is_debriefed,
            about_the_group=about_the_group,
            lottery=offers_lottery,
            entered=offers_lottery and self.private.has_entered(person.id),
            contact_error=contact_error,
            reconsider=person.outcome == "no-consent",
            may_close=person.outcome == "no-consent",
            may_withdraw=visit.consented,
            may_start_again=self.may_start_again,
            percent=100 if finished else None,
        )

    def full_page(self, visit: Visit) -> Response:
        way_out = recruitment.exit_without_code(self.served.settings.recruitment, visit.link)
        return notice("full", exit=way_out, channel=visit.link.channel)

    def debriefing_to_keep(self, person: Participant) -> str | None:
        """What someone who withdraws is told of their group. None if they get no debriefing.

        It must be asked for before they are erased, since nothing then says what they saw.
        """
        about_the_group = self._about_the_group(person)
        if not about_the_group and not _has_seen_a_trial(person):
            return None
        # Under a heading follow the others' last words and the pay, which may not fit in a cookie.
        who_the_others_were, *_ = _HEADING.split(about_the_group)
        return who_the_others_were

    def withdrawn_page(self, visit: Visit) -> Response:
        about_the_group = session.get(_DEBRIEFING_KEY, {}).get(visit.id)
        return notice(
            "withdrawn",
            exit=recruitment.exit_without_code(self.served.settings.recruitment, visit.link),
            channel=visit.link.channel,
            is_debriefed=about_the_group is not None,
            about_the_group=about_the_group,
            may_close=True,
            may_start_again=self.may_start_again,
        )

    def _about_the_group(self, person: Participant) -> str:
        return self.groups.debriefing(person) if self.groups else ""


def keep_debriefing(visit: Visit, about_the_group: str) -> None:
    """Keep it in the cookie. Call this only once they are erased, and so cannot play on."""
    session[_DEBRIEFING_KEY] = {visit.id: about_the_group}


def _has_seen_a_trial(person: Participant) -> bool:
    return any(screens.is_of_a_trial(name) for name in (*person.pages, person.page))
