"""Questionnaires and their participants."""

import json
import secrets
import time
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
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
from biaslab.core.study import Study
from biaslab.core.trials import TrialId
from biaslab.core.turns import Turn
from biaslab.core.validation import validated
from biaslab.store.store import Store
from biaslab.store.turns import add_turns

_CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # none that looks like another
_CODE_LENGTH = 8
# Its parameter is the time since which someone must have been active to keep their place.
_HOLDS_A_PLACE = "(outcome = 'finished' or (outcome = 'started' and active >= ?))"
_PAGES_AS_JSON = """
    select json_group_array(json_array(rowid, name, json(answers), seconds, characters))
    from pages
    where pages.participant = participants.id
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


def hosted_studies(store: Store) -> dict[str, HostedStudy]:
    """Each questionnaire in the file, by its study's name."""
    query = "select name, id, study, definition, protocol, asked, models from questionnaires"
    questionnaires = {}
    for name, row_id, version, definition, protocol, asked, models in store.rows(query):
        questionnaires[name] = HostedStudy(
            id=row_id,
            version=version,
            study=validated(Study, json.loads(definition), str(store.path)),
            protocol_hash=protocol,
            questions_hash=asked,
            models=models,
        )
    return questionnaires


def host_study(
    store: Store, study: Study, version: int, protocol_hash: str, questions_hash: str, models: str
) -> HostedStudy:
    """Store a study's questionnaire, in the place of any earlier one of the same name."""
    statement = """
        insert into questionnaires (name, study, definition, protocol, asked, models)
        values (?, ?, ?, ?, ?, ?)
        on conflict (name) do update
        set study = excluded.study,
            asked = excluded.asked,
            definition = excluded.definition,
            protocol = excluded.protocol,
            models = excluded.models
    """
    with store.writing():
        definition = study.model_dump_json()
        store.execute(
            statement, study.name, version, definition, protocol_hash, questions_hash, models
        )
    return hosted_studies(store)[study.name]


@dataclass(frozen=True)
class People:
    """The participants of one questionnaire."""

    store: Store
    questionnaire: int

    def get(self, id: str) -> Participant | None:
        return self._first_where("id = ?", id)

    def recruited_as(self, link: Link) -> Participant | None:
        """The participant who has this link's recruiter's id. A link with none matches nobody."""
        return self._first_where(
            "channel = ? and recruiter_id = ?", link.channel, link.recruiter_id
        )

    def all(self) -> list[Participant]:
        """Every participant, in the order of their arrival."""
        return self._all_where("true")

    def begun(self) -> bool:
        """Whether there are any answers that a changed study could be mixed with."""
        return self._count_where("outcome not in ('no-consent', 'withdrawn')") > 0

    def still_asks(self, questions_hash: str) -> bool:
        """False if another server has put a changed study in the place of this one."""
        query = "select 1 from questionnaires where id = ? and asked = ?"
        return self.store.exists(query, self.questionnaire, questions_hash)

    def places_taken(self, idle_seconds: float) -> int:
        """How many have finished, or are under way and have not been idle for longer than this."""
        return self._count_where(_HOLDS_A_PLACE, time.time() - idle_seconds)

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

    def seat(
        self, id: str, choose: Callable[[Sequence[Seat], Counter[str]], Seat], idle_seconds: float
    ) -> None:
        """Give a participant a seat, unless they have one.

        `choose` gets the seats that are held, and how many people each arm has ever had.
        Counting and seating are one transaction, so people who arrive together are balanced.
        """
        query = f"""
            select arm, slot, {_HOLDS_A_PLACE}
            from participants
            where questionnaire = ? and arm is not null
        """
        take_seat = "update participants set arm = ?, slot = ? where id = ? and arm is null"
        with self.store.writing():
            rows = self.store.rows(query, time.time() - idle_seconds, self.questionnaire)
            held_seats = [Seat(arm, slot) for arm, slot, is_held in rows if is_held]
            ever_seated = Counter(arm for arm, _, _ in rows)
            seat = choose(held_seats, ever_seated)
            self.store.execute(take_seat, seat.arm, seat.slot, id)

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
        with self.store.writing():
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

    def finished_trials(self, id: str) -> set[str]:
        """The keys of the trials that a participant has finished."""
        query = "select key from trials where participant = ? and finished is not null"
        return {key for (key,) in self.store.rows(query, id)}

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
        for participant, reply in self.store.rows(query, self.questionnaire):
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

    def _count_where(self, condition: str, *values: object) -> int:
        query = f"select count(*) from participants where questionnaire = ? and {condition}"
        [(count,)] = self.store.rows(query, self.questionnaire, *values)
        return int(count)

    def _first_where(self, condition: str, *values: object) -> Participant | None:
        participants = self._all_where(condition, *values)
        return participants[0] if participants else None

    def _all_where(self, condition: str, *values: object) -> list[Participant]:
        # One statement, so that a person and their pages are of the same moment.
        query = f"""
            select id, channel, source, recruiter_id, details, outcome, arm, slot, code, browser,
                page, last_browser, started, active, ({_PAGES_AS_JSON})
            from participants
            where questionnaire = ? and {condition}
            order by number
        """
        rows = self.store.rows(query, self.questionnaire, *values)
        return [_participant(_ParticipantRow(*row)) for row in rows]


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
    pages: str


def _participant(row: _ParticipantRow) -> Participant:
    return Participant(
        id=row.id,
        link=Link(row.channel, row.source, row.recruiter_id, json.loads(row.details)),
        outcome=row.outcome,
        seat=None if row.arm is None else Seat(row.arm, row.slot),
        code=row.code,
        pages=_answered_pages(row.pages),
        browser=row.browser,
        page=row.page,
        last_browser=row.last_browser,
        started=row.started,
        active=row.active,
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
