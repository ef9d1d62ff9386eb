"""The links by which people arrive and leave: an open one, Prolific's and SONA's."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import parse_qsl, urlencode, urlsplit

from biaslab.core.participants import Link, Outcome
from biaslab.core.questionnaire import Exits, Recruitment

_PROLIFIC = "https://app.prolific.com/submissions/complete"
_PROLIFIC_QUERY = (
    "PROLIFIC_PID={{%PROLIFIC_PID%}}&STUDY_ID={{%STUDY_ID%}}&SESSION_ID={{%SESSION_ID%}}"
)
_SONA_QUERY = "survey_code=%SURVEY_CODE%"
_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,63}")
_SURVEY_CODE = re.compile(r"[0-9]{1,12}")


class BadLinkError(Exception):
    """An id is missing, or is still the recruiter's placeholder."""


@dataclass(frozen=True)
class Exit:
    code: str | None = None
    address: str | None = None


def arrival(query: Mapping[str, str]) -> Link | None:
    """What a link says, or None if it says nothing."""
    query = {name.lower(): value.strip() for name, value in query.items()}
    source = re.sub(r"[^\w .-]", "", query.get("source", ""))[:40]
    if "prolific_pid" in query:
        if not _ID.fullmatch(query["prolific_pid"]):
            raise BadLinkError
        details = {
            n: query[n] for n in ("study_id", "session_id") if _ID.fullmatch(query.get(n, ""))
        }
        return Link("prolific", source, query["prolific_pid"], details)
    if "survey_code" in query:
        if not _SURVEY_CODE.fullmatch(query["survey_code"]):
            raise BadLinkError
        return Link("sona", source, query["survey_code"])
    return Link("open", source) if source else None


def is_open(recruitment: Recruitment) -> bool:
    """Whether someone may take part with no recruiter's id."""
    return recruitment.open is not None or not (recruitment.prolific or recruitment.sona)


def admits(recruitment: Recruitment, link: Link) -> bool:
    return is_open(recruitment) or getattr(recruitment, link.channel) is not None


def entrances(recruitment: Recruitment, root: str) -> dict[str, str]:
    """The link to give to each recruiter."""
    offered = {
        "Open link": (is_open(recruitment), root),
        "Prolific": (recruitment.prolific, f"{root}?{_PROLIFIC_QUERY}"),
        "SONA": (recruitment.sona, f"{root}?{_SONA_QUERY}"),
    }
    return {name: address for name, (used, address) in offered.items() if used}


def way_out(recruitment: Recruitment, link: Link, outcome: Outcome, code: str | None) -> Exit:
    """`code` is the person's own, for a recruiter that has none."""
    key = outcome.replace("-", "_")
    if link.channel == "prolific" and recruitment.prolific:
        given = getattr(recruitment.prolific, key, None)
        return Exit(given, given and f"{_PROLIFIC}?{urlencode({'cc': given})}")
    if link.channel == "sona" and recruitment.sona:
        given = getattr(recruitment.sona, key, None)
        return Exit(code, given and _with_survey_code(given, link.recruiter_id or ""))
    return Exit(code, getattr(recruitment.open or Exits(), key, None))


def _with_survey_code(address: str, code: str) -> str:
    """SONA shows its URL with a placeholder, which differs by survey product."""
    parts = urlsplit(address)
    query = [(name, value) for name, value in parse_qsl(parts.query) if name != "survey_code"]
    return parts._replace(query=urlencode([*query, ("survey_code", code)])).geturl()
