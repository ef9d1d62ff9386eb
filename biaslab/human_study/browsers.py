"""Whether the browser that asks can be trusted to be a participant's own."""

from biaslab.core.participants import Participant
from biaslab.human_study.visit import browser_id


def is_their_browser(person: Participant) -> bool:
    """On Prolific any browser is. Elsewhere, only the one in which they began or last answered.

    SONA's codes can be guessed, and its link grants credit to anyone who holds it.
    """
    if person.link.channel == "prolific":
        return True
    return browser_id() in (person.browser, person.last_browser)


def may_erase(person: Participant) -> bool:
    """Someone who guessed a SONA code could answer a page, so that alone is not enough here."""
    return person.link.channel == "prolific" or person.browser == browser_id()
