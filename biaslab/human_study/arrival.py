"""Working out who has come, from the link that they followed and their browser's cookie."""

from dataclasses import replace
from secrets import token_hex

from flask import request

from biaslab.core.hashing import digest
from biaslab.core.participants import Link, Participant
from biaslab.human_study import recruitment
from biaslab.human_study.served_study import ServedStudy
from biaslab.human_study.visit import Visit, browser_id, forget_browser
from biaslab.store.private import PrivateFile

_ID_LENGTH = 12


def identify_visitor(
    served: ServedStudy, private: PrivateFile, visit_key: str
) -> tuple[Visit, Participant | None]:
    """The visit, which is saved in the session, and its participant if one is stored.

    The browser's earlier visit goes on, unless the link is another recruited person's.
    Raises `BadLinkError` if the link is broken, or is not one that the study accepts.
    """
    link = recruitment.read_link(request.args)
    visit = Visit.from_session(visit_key)
    if visit is None or _is_someone_elses(link, visit):
        if served.settings.shared_computers:
            forget_browser(visit_key)  # or the next person here would count as a duplicate
        if link is None:
            link = Link()
        visit = Visit(_new_id(link, served, private, visit_key), link)
    elif link and _may_replace_link(link, visit):
        visit = replace(visit, link=link)

    person = served.people.recruited_as(visit.link)
    if person is None:
        person = served.people.get(visit.id)
    consented = person is not None and person.outcome != "no-consent"
    if not consented and not recruitment.admits(served.settings.recruitment, visit.link):
        raise recruitment.BadLinkError
    browser_id()  # called for its effect: a new browser gets its id with its first page
    visit = Visit(person.id if person else visit.id, visit.link, consented)
    visit.save(visit_key)
    return visit, person


def _is_someone_elses(link: Link | None, visit: Visit) -> bool:
    if link is None or not link.recruiter_id:
        return False
    return link.channel != visit.link.channel or link.recruiter_id != visit.link.recruiter_id


def _may_replace_link(link: Link, visit: Visit) -> bool:
    """Until consent the latest link counts, unless that would lose a recruiter's id."""
    loses_recruiter_id = bool(visit.link.recruiter_id) and not link.recruiter_id
    return not visit.consented and not loses_recruiter_id


def _new_id(link: Link, served: ServedStudy, private: PrivateFile, visit_key: str) -> str:
    """A recruited person gets the same id in any browser, even before they have consented."""
    if link.recruiter_id:
        characters = private.key(digest(visit_key, served.name, link.channel, link.recruiter_id))
    else:
        characters = token_hex()
    return f"p-{characters[:_ID_LENGTH]}"
