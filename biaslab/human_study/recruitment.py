"""The links by which people arrive and leave: an open one, Prolific's and SONA's."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import parse_qsl, urlencode, urlsplit

from biaslab.core.participants import Link, Outcome
from biaslab.core.questionnaire import Exits, Prolific, Recruitment

_PROLIFIC_URL = "https://app.prolific.com/"
_PROLIFIC_COMPLETION_URL = f"{_PROLIFIC_URL}submissions/complete"
# Each recruiter puts the participant's own values in the place of these placeholders.
_PROLIFIC_QUERY = (
    "PROLIFIC_PID={{%PROLIFIC_PID%}}&STUDY_ID={{%STUDY_ID%}}&SESSION_ID={{%SESSION_ID%}}"
)
_SONA_QUERY = "survey_code=%SURVEY_CODE%"
_PROLIFIC_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,63}")
_SONA_SURVEY_CODE = re.compile(r"[0-9]{1,12}")
_NOT_ALLOWED_IN_SOURCE = re.compile(r"[^\w .-]")
_MAX_SOURCE_LENGTH = 40


class BadLinkError(Exception):
    """A recruiter's id is missing from the link, is malformed, or is still the placeholder."""


@dataclass(frozen=True)
class Exit:
    """What the last page offers: a completion code, and an address to go on to."""

    code: str | None = None
    address: str | None = None
    returns_submission: bool = False
    """They are asked to return their submission on Prolific, which frees their place there."""


def read_link(query: Mapping[str, str]) -> Link | None:
    """What a link's query says about the person, or None if it says nothing."""
    query = {name.lower(): value.strip() for name, value in query.items()}
    source = _NOT_ALLOWED_IN_SOURCE.sub("", query.get("source", ""))[:_MAX_SOURCE_LENGTH]
    if "prolific_pid" in query:
        if not _PROLIFIC_ID.fullmatch(query["prolific_pid"]):
            raise BadLinkError
        details = {}
        for name in ("study_id", "session_id"):
            if _PROLIFIC_ID.fullmatch(query.get(name, "")):
                details[name] = query[name]
        return Link("prolific", source, query["prolific_pid"], details)
    if "survey_code" in query:
        if not _SONA_SURVEY_CODE.fullmatch(query["survey_code"]):
            raise BadLinkError
        return Link("sona", source, query["survey_code"])
    if source:
        return Link("open", source)
    return None


def _is_open(recruitment: Recruitment) -> bool:
    """Whether someone may take part with no recruiter's id."""
    has_recruiter = recruitment.prolific is not None or recruitment.sona is not None
    return recruitment.open is not None or not has_recruiter


def admits(recruitment: Recruitment, link: Link) -> bool:
    """Whether someone who came by this link may take part."""
    if link.channel == "prolific" and recruitment.prolific:
        return True
    if link.channel == "sona" and recruitment.sona:
        return True
    return _is_open(recruitment)


def entry_links(recruitment: Recruitment, root: str) -> dict[str, str]:
    """The link to give to each recruiter."""
    links = {}
    if _is_open(recruitment):
        links["Open link"] = root
    if recruitment.prolific:
        links["Prolific"] = f"{root}?{_PROLIFIC_QUERY}"
    if recruitment.sona:
        links["SONA"] = f"{root}?{_SONA_QUERY}"
    return links


def exit_for(
    recruitment: Recruitment, link: Link, outcome: Outcome, personal_code: str | None
) -> Exit:
    """Prolific has completion codes of its own. Everyone else is shown their `personal_code`."""
    if link.channel == "prolific" and recruitment.prolific:
        code = _setting_for(outcome, recruitment.prolific)
        if not code:
            return Exit(address=_PROLIFIC_URL, returns_submission=outcome == "no-consent")
        return Exit(code, f"{_PROLIFIC_COMPLETION_URL}?{urlencode({'cc': code})}")
    address = None
    if link.channel == "sona" and recruitment.sona:
        address = _setting_for(outcome, recruitment.sona)
        if address:
            address = _with_survey_code(address, link.recruiter_id or "")
    elif recruitment.open:
        address = _setting_for(outcome, recruitment.open)
    return Exit(personal_code, address)


def exit_without_code(recruitment: Recruitment, link: Link) -> Exit:
    """For someone who has withdrawn, or who found the study full."""
    if link.channel == "prolific" and recruitment.prolific:
        return Exit(address=_PROLIFIC_URL, returns_submission=True)
    return Exit()


def _setting_for(outcome: Outcome, settings: Prolific | Exits) -> str | None:
    by_outcome = {
        "finished": settings.finished,
        "screened-out": settings.screened_out,
        "no-consent": settings.no_consent,
        "unmatched": settings.unmatched or settings.finished,
        "left": settings.left or settings.finished,
        "cut-short": settings.cut_short or settings.finished,
    }
    return by_outcome.get(outcome)


def _with_survey_code(address: str, code: str) -> str:
    """SONA shows its URL with a placeholder for the code, which differs by survey product."""
    parts = urlsplit(address)
    query = [(name, value) for name, value in parse_qsl(parts.query) if name != "survey_code"]
    query.append(("survey_code", code))
    return parts._replace(query=urlencode(query)).geturl()
