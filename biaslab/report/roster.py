"""The people in a results file: their standing, their tables, and erasing them."""

import time
from collections.abc import Iterable
from datetime import UTC, datetime

from biaslab.analysis import participation
from biaslab.analysis.participation import Standing
from biaslab.store import erasure, people, reads
from biaslab.store.people import Hosted, People
from biaslab.store.private import Private
from biaslab.store.reads import Table
from biaslab.store.store import Store

PARTICIPANT_COLUMNS = (
    *("study", "participant", "outcome", "excluded", "flags", "arm", "channel", "source"),
    *("recruiter_id", "study_id", "session_id", "code", "started", "seconds", "pages", "page"),
    "failed_checks",
)
_TAKEN = (*PARTICIPANT_COLUMNS, *reads.JSON_TEXT)


def of(store: Store, hosted: Hosted) -> list[Standing]:
    found = People(store, hosted.id)
    settings = hosted.study.questionnaire
    return participation.standings(found.all(), found.texts(), settings, time.time())


def everyone(store: Store) -> dict[str, list[Standing]]:
    """By study."""
    return {name: of(store, hosted) for name, hosted in people.hosted(store).items()}


def exclusions(studies: dict[str, list[Standing]]) -> dict[str, str]:
    return {each.person.id: each.excluded for found in studies.values() for each in found}


def participants(studies: dict[str, list[Standing]]) -> Table:
    """A row for each, with a further column for each question about them."""
    rows = [_row(name, each) for name, found in studies.items() for each in found]
    columns = list(dict.fromkeys([*PARTICIPANT_COLUMNS, *(key for row in rows for key in row)]))
    return columns, [dict.fromkeys(columns) | row for row in rows]


def table(store: Store, name: str, only: str) -> Table:
    """The participants, observations or turns of one questionnaire."""
    studies = {only: everyone(store)[only]}
    if name == "participants":
        return participants(studies)
    excluded, scope = exclusions(studies), reads.Scope(participants_of=only)
    if name == "turns":
        return reads.TURN_COLUMNS, reads.turns(store, scope)
    return reads.flat_observations(store, scope, excluded)


def erase(store: Store, private: Private, found: Iterable[erasure.Found]) -> bool:
    """False if the rows are gone, but another program kept us from rewriting the file."""
    for who in found:
        private.erase(who.id)
        erasure.erase(store, who)
    return erasure.scrub(store)


def _row(study: str, standing: Standing) -> reads.Row:
    person, link = standing.person, standing.person.link
    began = datetime.fromtimestamp(person.started, UTC).isoformat(timespec="seconds")
    took = participation.seconds(person)
    row: reads.Row = {
        "study": study,
        "participant": person.id,
        "outcome": person.outcome,
        "excluded": standing.excluded,
        "flags": ", ".join(standing.flags),
        "arm": person.seat and person.seat.arm,
        "channel": link.channel,
        "source": link.source,
        "recruiter_id": link.recruiter_id,
        "code": person.code,
        "started": began if person.started else None,
        "seconds": took and round(took, 1),
        "pages": len(person.pages),
        "page": person.page,
        "failed_checks": participation.failed_checks(person),
    }
    own = {f"about.{k}" if k in _TAKEN else k: v for k, v in person.profile.items()}
    return row | link.details | own
