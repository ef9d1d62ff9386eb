"""The participants in a results file: who is excluded, their tables, and erasing them."""

import time
from collections.abc import Iterable
from dataclasses import replace
from datetime import UTC, datetime

from biaslab.analysis import participation
from biaslab.analysis.participation import Standing
from biaslab.store import erasure, group_reads, people, reads
from biaslab.store.people import HostedStudy, People
from biaslab.store.private import PrivateFile
from biaslab.store.reads import Table
from biaslab.store.store import Store
from biaslab.store.typed_columns import with_included, with_typed_columns

_PARTICIPANT_COLUMNS = (
    "study",
    "participant",
    "outcome",
    "excluded",
    "flags",
    "arm",
    "channel",
    "source",
    "recruiter_id",
    "study_id",
    "session_id",
    "code",
    "started",
    "seconds",
    "pages",
    "page",
    "failed_checks",
)


def standings_in(store: Store, hosted: HostedStudy) -> list[Standing]:
    """The standing, at this moment, of each participant of one questionnaire."""
    recruited = People(store, hosted.id)
    settings = hosted.study.questionnaire
    standings = participation.standings(recruited.all(), recruited.texts(), settings, time.time())
    seats = group_reads.seats_of_people(store)
    for place, standing in enumerate(standings):
        if standing.person.id in seats:
            group, role = seats[standing.person.id]
            standings[place] = replace(standing, group=group, role=role)
    return standings


def standings_by_study(store: Store) -> dict[str, list[Standing]]:
    """The standings of all participants, by the name of their study."""
    return {
        name: standings_in(store, hosted) for name, hosted in people.hosted_studies(store).items()
    }


def exclusions(studies: dict[str, list[Standing]]) -> dict[str, str]:
    """Why each participant is excluded, by id. The reason is empty for a valid participant."""
    reasons = {}
    for standings in studies.values():
        for standing in standings:
            reasons[standing.person.id] = standing.excluded
    return reasons


def participants(studies: dict[str, list[Standing]]) -> Table:
    """A row for each participant, with a further column for each question about them."""
    everyone = [standing for standings in studies.values() for standing in standings]
    standard_columns = list(_PARTICIPANT_COLUMNS)
    if any(standing.group for standing in everyone):
        standard_columns += ["group", "role"]
    if any(standing.person.study_order for standing in everyone):
        standard_columns += ["study_order", "study_place"]

    rows = []
    for study, standings in studies.items():
        for standing in standings:
            row = _participant_row(study, standing)
            rows.append(row | _profile_columns(standing, standard_columns))

    # Studies ask different questions, so each row gets None in the columns that it lacks.
    blank_row = dict.fromkeys(standard_columns)
    for row in rows:
        blank_row |= dict.fromkeys(row)
    return list(blank_row), [blank_row | row for row in rows]


def table(store: Store, name: str, only: str) -> Table:
    """The table `name` (participants, turns or observations) of the questionnaire `only`."""
    studies = {only: standings_by_study(store)[only]}
    if name == "participants":
        return with_included(participants(studies))
    scope = reads.Scope(participants_of=only)
    if name == "turns":
        return with_typed_columns(reads.turns_with_exclusions(store, scope, exclusions(studies)))
    return with_typed_columns(reads.flat_observations(store, scope, exclusions(studies)))


def erase(store: Store, private: PrivateFile, to_erase: Iterable[erasure.PersonMatch]) -> bool:
    """Erase people from the private file and the results file, and then rewrite the latter.

    Returns False if their rows are gone, but another program kept the file from being rewritten.
    """
    for person in to_erase:
        if person.took_questionnaire:
            private.erase(person.id)
        erasure.erase(store, person)
    return erasure.scrub(store)


def _participant_row(study: str, standing: Standing) -> reads.Row:
    person = standing.person
    link = person.link
    seconds = participation.seconds(person)
    row: reads.Row = {
        "study": study,
        "participant": person.id,
        "outcome": person.outcome,
        "excluded": standing.excluded,
        "flags": ", ".join(standing.flags),
        "arm": person.seat.arm if person.seat else None,
        "channel": link.channel,
        "source": link.source,
        "recruiter_id": link.recruiter_id,
        "code": person.code,
        "started": _iso_time(person.started) if person.started else None,
        "seconds": None if seconds is None else round(seconds, 1),
        "pages": len(person.pages),
        "page": person.page,
        "failed_checks": participation.failed_checks(person),
    }
    row.update(link.details)
    if standing.group:
        row["group"] = standing.group
        row["role"] = standing.role
    if study in person.study_order:
        row["study_order"] = " > ".join(person.study_order)
        row["study_place"] = person.study_order.index(study) + 1
    return row


def _profile_columns(standing: Standing, standard_columns: list[str]) -> reads.Row:
    """A question gets the column `about.NAME` if its name is taken, or would be decoded as JSON."""
    reserved = (*standard_columns, *reads.JSON_TEXT)
    columns = {}
    for question, answer in standing.person.profile.items():
        column = f"about.{question}" if question in reserved else question
        columns[column] = answer
    return columns


def _iso_time(timestamp: float) -> str:
    return datetime.fromtimestamp(timestamp, UTC).isoformat(timespec="seconds")
