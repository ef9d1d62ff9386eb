"""Questionnaires and their participants."""

import json
import secrets
import time
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from biaslab.core.hashing import canonical
from biaslab.core.participants import AnsweredPage, Link, Outcome, Participant, Seat
from biaslab.core.study import Study
from biaslab.core.trials import TrialId
from biaslab.core.turns import Turn
from biaslab.core.validation import validated
from biaslab.store.store import Store
from biaslab.store.turns import add_turns

_CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # none that looks like another
_COLUMNS = """id, channel, source, recruiter_id, details, outcome, arm, slot, code, browser, page,
    last_browser, started, active"""


@dataclass(frozen=True)
class Hosted:
    """A study as it stood when its questionnaire opened."""

    id: int
    version: int
    study: Study
    protocol: str
    """A hash of a protocol that is a user's own code."""
    asked: str
    """A hash of all that participants are shown or judged by."""
    models: str
    """The roles that models play, as ROLE=MODEL."""


def hosted(store: Store) -> dict[str, Hosted]:
    """Each questionnaire in the file, by its study's name."""
    rows = store.rows(
        "select name, id, study, definition, protocol, asked, models from questionnaires"
    )
    return {
        name: Hosted(id_, version, validated(Study, json.loads(text), str(store.path)), *hashes)
        for name, id_, version, text, *hashes in rows
    }


def host(
    store: Store, study: Study, version: int, protocol: str, asked: str, models: str
) -> Hosted:
    with store.writing():
        store.rows(
            """insert into questionnaires (name, study, definition, protocol, asked, models)
            values (?, ?, ?, ?, ?, ?)
            on conflict (name) do update set study = excluded.study, asked = excluded.asked,
                definition = excluded.definition, protocol = excluded.protocol,
                models = excluded.models""",
            *(study.name, version, study.model_dump_json(), protocol, asked, models),
        )
    return hosted(store)[study.name]


@dataclass(frozen=True)
class People:
    """The participants of one questionnaire."""

    store: Store
    questionnaire: int

    def get(self, id: str) -> Participant | None:
        return next(iter(self._select("id = ?", id)), None)

    def recruited_as(self, link: Link) -> Participant | None:
        found = self._select("channel = ? and recruiter_id = ?", link.channel, link.recruiter_id)
        return next(iter(found), None)

    def all(self) -> list[Participant]:
        """In the order of their arrival."""
        return self._select("true")

    def begun(self) -> bool:
        """Whether there are any answers that a changed study could be mixed with."""
        return bool(self._count("outcome in ('started', 'screened-out', 'finished')"))

    def still_asks(self, asked: str) -> bool:
        """False if another server has put a changed study in its place."""
        query = "select 1 from questionnaires where id = ? and asked = ?"
        return bool(self.store.rows(query, self.questionnaire, asked))

    def places_taken(self, idle_seconds: float) -> int:
        return self._count(_HOLDS_A_PLACE, time.time() - idle_seconds)

    def decline(self, id: str, link: Link) -> None:
        """Count a refusal, with nothing that identifies the person."""
        with self.store.writing():
            if not self.get(id):
                self._add(id, Link(link.channel, link.source), "no-consent", "", 0)

    def admit(
        self, id: str, link: Link, browser: str, *, target: int | None, idle_seconds: float
    ) -> Participant | None:
        """The participant who has this id or link, added if new. None if the study is full."""
        with self.store.writing():
            known = self.recruited_as(link) or self.get(id)
            if known and known.outcome != "no-consent":
                return known
            if target is not None and self.places_taken(idle_seconds) >= target:
                return None
            self.store.rows("delete from participants where id = ? and outcome = 'no-consent'", id)
            self._add(id, link, "started", browser, time.time())
            return self.get(id)

    def seat(
        self, id: str, choose: Callable[[Sequence[Seat], Counter[str]], Seat], idle_seconds: float
    ) -> None:
        """`choose` gets the seats that are held, and how many people each arm has ever had.

        Counting and seating are one transaction, so people who arrive together are balanced.
        """
        with self.store.writing():
            query = f"""select arm, slot, {_HOLDS_A_PLACE} from participants
                where questionnaire = ? and arm is not null"""
            rows = self.store.rows(query, time.time() - idle_seconds, self.questionnaire)
            held = [Seat(arm, slot) for arm, slot, holds in rows if holds]
            seat = choose(held, Counter(arm for arm, _, _ in rows))
            self.store.rows(
                "update participants set arm = ?, slot = ? where id = ? and arm is null",
                *(seat.arm, seat.slot, id),
            )

    def answer(
        self,
        id: str,
        name: str,
        answers: dict[str, object],
        characters: int,
        browser: str,
        turns: tuple[TrialId, Iterable[Turn]] | None = None,
    ) -> None:
        """Store a whole page or none of it. If it was answered before, the first answers stay."""
        with self.store.writing():
            person, now = self.get(id), time.time()
            if not person or person.outcome != "started" or name in person.pages:
                return
            page = {"participant": id, "name": name, "answers": canonical(answers)}
            seconds = max(0.0, now - person.active)
            self.store.insert("pages", page | {"seconds": seconds, "characters": characters})
            self.store.rows(
                "update participants set active = ?, last_browser = ? where id = ?",
                now,
                browser,
                id,
            )
            if turns:
                add_turns(self.store, [(turns[0], turn) for turn in turns[1]])

    def reach(self, person: Participant, page: str) -> None:
        """Note the page that someone is on, unless they have gone on meanwhile."""
        with self.store.writing():
            self.store.rows(
                "update participants set page = ? where id = ? and active = ?",
                *(page, person.id, person.active),
            )

    def end(self, id: str, outcome: Outcome) -> None:
        code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(8))
        with self.store.writing():
            self.store.rows(
                """update participants set outcome = ?, code = ?, page = ''
                where id = ? and outcome = 'started'""",
                *(outcome, f"C-{code}" if outcome == "finished" else None, id),
            )

    def finished_trials(self, id: str) -> set[str]:
        query = "select key from trials where participant = ? and finished is not null"
        return {key for (key,) in self.store.rows(query, id)}

    def texts(self) -> dict[str, list[str]]:
        """Each participant's free-text answers."""
        query = """select participant, reply from turns where value = 'null' and status = 'answered'
            and participant in (select id from participants where questionnaire = ?) order by id"""
        found: dict[str, list[str]] = {}
        for id_, reply in self.store.rows(query, self.questionnaire):
            found.setdefault(id_, []).append(reply)
        return found

    def _add(self, id: str, link: Link, outcome: Outcome, browser: str, now: float) -> None:
        row = {"id": id, "questionnaire": self.questionnaire, "outcome": outcome}
        row |= link.__dict__ | {"details": canonical(link.details), "browser": browser}
        self.store.insert("participants", row | {"started": now, "active": now})

    def _count(self, test: str, *values: object) -> int:
        query = f"select count(*) from participants where questionnaire = ? and {test}"
        return int(self.store.rows(query, self.questionnaire, *values)[0][0])

    def _select(self, test: str, *values: object) -> list[Participant]:
        # One statement, so that a person and their pages are of the same moment.
        query = f"""select {_COLUMNS}, (
                select json_group_array(json_array(rowid, name, json(answers), seconds, characters))
                from pages where participant = participants.id)
            from participants where questionnaire = ? and {test} order by number"""
        found = []
        for row in self.store.rows(query, self.questionnaire, *values):
            id_, channel, source, recruiter_id, details, outcome, arm, slot, code, *rest = row
            link = Link(channel, source, recruiter_id, json.loads(details))
            pages = {page[1]: AnsweredPage(*page[1:]) for page in sorted(json.loads(rest.pop()))}
            seat = None if arm is None else Seat(arm, slot)
            found.append(Participant(id_, link, outcome, seat, code, pages, *rest))
        return found


_HOLDS_A_PLACE = "(outcome = 'finished' or (outcome = 'started' and active >= ?))"
