"""Questionnaires and their participants."""

import json
import secrets
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from biaslab.core.hashing import canonical
from biaslab.core.participants import (
    OUTCOMES_WITH_A_CODE,
    AnsweredPage,
    Channel,
    Link,
    Outcome,
    Participant,
    Seat,
)
from biaslab.core.recent import Recent
from biaslab.core.study import Study
from biaslab.core.trials import TrialId
from biaslab.core.turns import Turn
from biaslab.core.validation import validated
from biaslab.store import seats
from biaslab.store.store import Store
from biaslab.store.turns import add_turns

_CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # none that looks like another
_CODE_LENGTH = 8
# Its parameter is the number of pages to pass over, which the caller has read before.
_PAGES_AS_JSON = """
    select json_group_array(json_array(number, name, json(answers), seconds, characters))
    from (
        select rowid as number, name, answers, seconds, characters
        from pages
        where pages.participant = participants.id
        order by rowid
        limit -1 offset ?
    )
"""


@dataclass(frozen=True)
class HostedStudy:
    """A study as it stood when its questionnaire opened."""

    id: int
    version: int
    study: Study
    protocol_hash: str
    """A hash of a protocol that is a user's own code."""
    questions_hash: str
    """A hash of all that participants are shown or judged by."""
    models: str
    """The roles that models play, as ROLE=MODEL."""
    served_with: tuple[str, ...] = ()
    """If its link serves several studies, all their names. The first holds the participants."""


def hosted_studies(store: Store) -> dict[str, HostedStudy]:
    """Each questionnaire in the file, by its study's name."""
    query = """
        select name, id, study, definition, protocol, asked, models, served_with
        from questionnaires
    """
    questionnaires = {}
    for name, row_id, version, definition, protocol, asked, models, link in store.rows(query):
        questionnaires[name] = HostedStudy(
            id=row_id,
            version=version,
            study=validated(Study, json.loads(definition), str(store.path)),
            protocol_hash=protocol,
            questions_hash=asked,
            models=models,
            served_with=tuple(json.loads(link)),
        )
    return questionnaires


def host_study(
    store: Store,
    study: Study,
    version: int,
    protocol_hash: str,
    questions_hash: str,
    models: str,
    served_with: Sequence[str] = (),
) -> HostedStudy:
    """Store a study's questionnaire, in the place of any earlier one of the same name."""
    statement = """
        insert into questionnaires (name, study, definition, protocol, asked, models, served_with)
        values (?, ?, ?, ?, ?, ?, ?)
        on conflict (name) do update
        set study = excluded.study,
            asked = excluded.asked,
            definition = excluded.definition,
            protocol = excluded.protocol,
            models = excluded.models,
            served_with = excluded.served_with
        returning id
    """
    # An earlier link with this study is given up. A server that still has it admits nobody.
    end_other_links = """
        update questionnaires
        set served_with = '[]', asked = ''
        where served_with != ?1 and ?2 in (select value from json_each(served_with))
    """
    link = json.dumps(list(served_with))
    definition = study.model_dump_json()
    with store.writing():
        store.execute(end_other_links, link, study.name)
        [(row_id,)] = store.rows(
            statement, study.name, version, definition, protocol_hash, questions_hash, models, link
        )
    stored_study = validated(Study, json.loads(definition), str(store.path))
    return HostedStudy(
        row_id, version, stored_study, protocol_hash, questions_hash, models, tuple(served_with)
    )


@dataclass(frozen=True)
class People:
    """The participants of one questionnaire.

    Those of a link with several studies are stored under the first. `all`, `begun` and `texts`
    answer for any of them.
    """

    store: Store
    questionnaire: int
    last_read: Recent[str, Participant] | None = None
    """A server keeps whom it has read, so that it reads none of their pages twice."""

    def get(self, id: str) -> Participant | None:
        if self.last_read is None:
            return self._first_where("id = ?", id)
        earlier = self.last_read.get(id)
        # Pages are only ever added, until the person is erased.
        person = self._first_where("id = ?", id, known_pages=earlier.pages if earlier else None)
        if person and earlier and person.started != earlier.started:  # another, of the same id
            person = self._first_where("id = ?", id)
        if person:
            self.last_read.put(id, person)
        else:
            self.last_read.pop(id)
        return person

    def recruited_as(self, link: Link) -> Participant | None:
        """The participant who has this link's recruiter's id. A link with none matches nobody."""
        if link.recruiter_id is None:
            return None
        query = """
            select id from participants where questionnaire = ? and channel = ? and recruiter_id = ?
        """
        rows = self.store.rows(query, self.questionnaire, link.channel, link.recruiter_id)
        return self.get(rows[0][0]) if rows else None

    def all(self) -> list[Participant]:
        """Every participant, in the order of their arrival, with their seat in this study."""
        holder, name = self._holder()
        everyone = People(self.store, holder)._all_where("true")
        if holder == self.questionnaire:
            return everyone
        return [replace(person, seat=person.further_seats.get(name)) for person in everyone]

    def begun(self) -> bool:
        """Whether there are any answers that a changed study could be mixed with."""
        query = """
            select 1
            from participants
            where questionnaire = ? and outcome not in ('no-consent', 'withdrawn')
            limit 1
        """
        holder, _ = self._holder()
        return self.store.exists(query, holder)

    def still_asks(self, questions_hash: str) -> bool:
        """False if another server has put a changed study in the place of this one."""
        query = "select 1 from questionnaires where id = ? and asked = ?"
        return self.store.exists(query, self.questionnaire, questions_hash)

    def places_taken(self, idle_seconds: float) -> int:
        """How many have finished, or are under way and have not been idle for longer than this."""
        return seats.places_taken(self.store, self.questionnaire, idle_seconds)

    def decline(self, id: str, link: Link) -> None:
        """Count a refusal, with no recruiter's id, no browser and no time."""
        anonymous_link = Link(link.channel, link.source)
        with self.store.writing():
            if not self.get(id):
                self._add(id, anonymous_link, outcome="no-consent", browser="", now=0)

    def admit(
        self, id: str, link: Link, browser: str, *, target: int | None, idle_seconds: float
    ) -> Participant | None:
        """The participant who has this id or link, added if new. None if the study is full."""
        with self.store.writing():
            returning = self.recruited_as(link) or self.get(id)
            if returning and returning.outcome != "no-consent":
                return returning
            if target is not None and self.places_taken(idle_seconds) >= target:
                return None
            forget_refusal = "delete from participants where id = ? and outcome = 'no-consent'"
            self.store.execute(forget_refusal, id)
            self._add(id, link, outcome="started", browser=browser, now=time.time())
            return self.get(id)

    def seat(self, id: str, draws: seats.Draws, idle_seconds: float) -> None:
        """Give a participant a seat, unless they have one."""
        seats.take_seats(self.store, self.questionnaire, id, draws, idle_seconds)

    def answer(
        self,
        id: str,
        name: str,
        answers: dict[str, object],
        characters: int,
        browser: str,
        turns: tuple[TrialId, Iterable[Turn]] | None = None,
    ) -> None:
        """Store all of the page `name` or none. If it was answered before, the first answers stay.

        `characters` is how much free text was typed. For a trial's page, `turns` has the trial and
        the turns that the answers make.
        """
        with self.store.writing():
            person = self.get(id)
            now = time.time()
            if not person or person.outcome != "started" or name in person.pages:
                return
            page = {
                "participant": id,
                "name": name,
                "answers": canonical(answers),
                "seconds": max(0.0, now - person.active),
                "characters": characters,
            }
            self.store.insert("pages", page)
            mark_active = "update participants set active = ?, last_browser = ? where id = ?"
            self.store.execute(mark_active, now, browser, id)
            if turns:
                trial, page_turns = turns
                add_turns(self.store, [(trial, turn) for turn in page_turns])

    def reach(self, person: Participant, page: str) -> None:
        """Note the page that someone is on, unless they have gone on meanwhile."""
        # Each answered page changes `active`, so the same time means that none was answered since.
        statement = "update participants set page = ? where id = ? and active = ?"
        with self.store.writing_unflushed():
            self.store.execute(statement, page, person.id, person.active)

    def end(self, id: str, outcome: Outcome) -> None:
        """Give someone who is under way their outcome, and any completion code that it earns."""
        code = _completion_code() if outcome in OUTCOMES_WITH_A_CODE else None
        statement = """
            update participants
            set outcome = ?, code = ?, page = ''
            where id = ? and outcome = 'started'
        """
        with self.store.writing():
            self.store.execute(statement, outcome, code, id)

    def has_finished(self, trial: TrialId) -> bool:
        query = "select 1 from trials where key = ? and finished is not null"
        return self.store.exists(query, trial.key)

    def texts(self) -> dict[str, list[str]]:
        """Each participant's free-text answers, which are the answered turns with no value."""
        query = """
            select participant, reply
            from turns
            where value = 'null'
                and status = 'answered'
                and participant in (select id from participants where questionnaire = ?)
            order by id
        """
        texts: dict[str, list[str]] = {}
        holder, _ = self._holder()
        for participant, reply in self.store.rows(query, holder):
            texts.setdefault(participant, []).append(reply)
        return texts

    def _add(self, id: str, link: Link, *, outcome: Outcome, browser: str, now: float) -> None:
        row = {
            "id": id,
            "questionnaire": self.questionnaire,
            "outcome": outcome,
            "channel": link.channel,
            "source": link.source,
            "recruiter_id": link.recruiter_id,
            "details": canonical(link.details),
            "browser": browser,
            "started": now,
            "active": now,
        }
        self.store.insert("participants", row)

    def _holder(self) -> tuple[int, str]:
        """The id of the questionnaire that holds this one's participants, and this one's name."""
        query = """
            select coalesce(holder.id, this.id), this.name
            from questionnaires as this
            left join questionnaires as holder
                on holder.name = json_extract(this.served_with, '$[0]')
                and holder.served_with = this.served_with
            where this.id = ?
        """
        [(holder, name)] = self.store.rows(query, self.questionnaire)
        return holder, name

    def _first_where(
        self, condition: str, *values: object, known_pages: dict[str, AnsweredPage] | None = None
    ) -> Participant | None:
        participants = self._all_where(condition, *values, known_pages=known_pages)
        return participants[0] if participants else None

    def _all_where(
        self, condition: str, *values: object, known_pages: dict[str, AnsweredPage] | None = None
    ) -> list[Participant]:
        known_pages = known_pages or {}
        # One statement, so that a person and their pages are of the same moment.
        query = f"""
            select id, channel, source, recruiter_id, details, outcome, arm, slot, code, browser,
                page, last_browser, started, active, waited, study_order, further_seats,
                ({_PAGES_AS_JSON})
            from participants
            where questionnaire = ? and {condition}
            order by number
        """
        rows = self.store.rows(query, len(known_pages), self.questionnaire, *values)
        return [_participant(_ParticipantRow(*row), known_pages) for row in rows]


class _ParticipantRow(NamedTuple):
    id: str
    channel: Channel
    source: str
    recruiter_id: str | None
    details: str
    outcome: Outcome
    arm: str | None
    slot: int
    code: str | None
    browser: str
    page: str
    last_browser: str
    started: float
    active: float
    waited: float
    study_order: str | None
    further_seats: str | None
    pages: str


def _participant(row: _ParticipantRow, known_pages: dict[str, AnsweredPage]) -> Participant:
    return Participant(
        id=row.id,
        link=Link(row.channel, row.source, row.recruiter_id, json.loads(row.details)),
        outcome=row.outcome,
        seat=None if row.arm is None else Seat(row.arm, row.slot),
        code=row.code,
        pages=known_pages | _answered_pages(row.pages),
        browser=row.browser,
        page=row.page,
        last_browser=row.last_browser,
        started=row.started,
        active=row.active,
        waited=row.waited,
        study_order=seats.read_order(row.study_order),
        further_seats=seats.read_further_seats(row.further_seats),
    )


def _answered_pages(pages_as_json: str) -> dict[str, AnsweredPage]:
    """By name, in the order in which they were answered, which is that of their row ids."""
    pages = {}
    for _rowid, name, answers, seconds, characters in sorted(json.loads(pages_as_json)):
        pages[name] = AnsweredPage(name, answers, seconds, characters)
    return pages


def _completion_code() -> str:
    letters = [secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH)]
    return "C-" + "".join(letters)
