"""Recording a run: study versions, turns and observations."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Self

from sqlite_utils import Database

from biaslab.scenarios import versions
from biaslab.scenarios.answers import Answer
from biaslab.scenarios.base import canonical, digest
from biaslab.scenarios.participants import ErasedError
from biaslab.scenarios.questions import Observation
from biaslab.scenarios.study import Study
from biaslab.scenarios.trials import Cast, Scoring, TrialId
from biaslab.scenarios.turns import Turn
from biaslab.scenarios.validation import validated
from biaslab.store.connection import connect, explained, opened


class Store:
    """One connection to a results file. Each method commits before it returns."""

    def __init__(self, db: Database, path: Path | None) -> None:
        self.db = db
        self.path = path

    @classmethod
    @contextmanager
    def open(cls, path: Path | None, *, create: bool = False) -> Iterator[Self]:
        """With no path, the store is in memory."""
        with opened(path, create=create) as db:
            yield cls(db, path)

    @classmethod
    def durable(cls, path: Path) -> Self:
        """For people, who cannot be asked again: each commit is on the disk when it returns."""
        store = cls(connect(path, create=False), path)
        store.rows("pragma synchronous = full")
        return store

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Read everything as of one moment, while others go on writing."""
        self.rows("begin")
        try:
            yield
        finally:
            self.db.conn.rollback()

    def register(self, study: Study, revision: int) -> int:
        """Find the version that this definition belongs to, or start the next. Returns its id."""
        parts = versions.parts(study, revision)
        with self.writing():
            query = "select id, parts from studies where name = ? order by version desc"
            known = {id_: json.loads(text) for id_, text in self.rows(query, study.name)}
            matching = [id_ for id_ in known if versions.same_version(known[id_], parts)]
            # Of several that fit, the one that already holds most of it is the one meant.
            version = max(matching, key=lambda v: len(known[v].keys() & parts.keys()), default=None)
            if version is None:
                row = {"name": study.name, "version": len(known) + 1, "definition": "", "parts": ""}
                version, whole = self.insert("studies", row), study
            else:
                whole, parts = versions.merged(self.study(version), study), known[version] | parts
            self.rows(
                "update studies set definition = ?, parts = ? where id = ?",
                whole.model_dump_json(exclude={"items", "questionnaire"}),
                canonical(parts),
                version,
            )
            placed = self.positions(version)
            for position, item in enumerate(study.items):
                if item.id not in placed:
                    fields = json.dumps(item.fields, ensure_ascii=False)
                    row = {"study": version, "id": item.id, "position": position, "fields": fields}
                    self.insert("items", row)
        return int(version)

    def study(self, version: int, *, items: bool = True) -> Study:
        [(definition,)] = self.rows("select definition from studies where id = ?", version)
        query = "select id, fields from items where study = ? order by position"
        rows = self.rows(query, version) if items else []
        stored = [{"id": id_, "fields": json.loads(fields)} for id_, fields in rows]
        return validated(
            Study, json.loads(definition) | {"items": stored}, f"A study in {self.path}"
        )

    def positions(self, version: int) -> dict[str, int]:
        """Each item's place when it was first seen, so that a later edit moves no option order."""
        return dict(self.rows("select id, position from items where study = ?", version))

    def add_cast(self, cast: Cast) -> None:
        row = {"study": cast.version, "respondent": cast.respondent, "kind": cast.kind}
        with self.writing():
            self._id_of("casts", cast.key, row | _roles(cast))

    def add_warning(self, respondent: str, text: str) -> None:
        """Keep a doubt about a model's replies with them, for every later report."""
        with self.writing():
            self.rows("insert or ignore into warnings values (?, ?)", respondent, text)

    def expect(self, trials: Iterable[TrialId]) -> None:
        """Note the trials that a run sets out to do, so that a report can tell what is missing."""
        with self.writing():
            for trial in trials:
                self._trial(trial)

    def finished(self, cast: Cast) -> set[str]:
        """The keys of the cast's trials that need not be run again."""
        query = """select trials.key from trials join casts on casts.id = cast_id
            where casts.key = ? and finished is not null"""
        return {key for (key,) in self.rows(query, cast.key)}

    def casts(self) -> list[Cast]:
        query = "select study, respondent, kind, roles, sampling from casts order by id"
        return [
            Cast(version=v, respondent=who, kind=k, roles=json.loads(r), sampling=json.loads(s))
            for v, who, k, r, s in self.rows(query)
        ]

    def needs_formatter(self, cast: Cast) -> bool:
        query = """select 1 from casts join trials on casts.id = cast_id
            join observations on trial = trials.id where casts.key = ? and topic is not null"""
        return bool(self.rows(f"{query} limit 1", cast.key))

    def unscored(self, cast: Cast, scoring: Scoring) -> list[TrialId]:
        """The cast's trials with text that this scoring has yet to measure."""
        query = """select seed, item, condition, factors, repeat, participant
            from trials join casts on casts.id = cast_id
            where casts.key = ?
            and exists (select 1 from observations where trial = trials.id and rubric is not null)
            and not exists (select 1 from observations where trial = trials.id
                and scoring = (select id from scorings where key = ?))
            order by trials.id"""
        return [
            TrialId(cast.key, seed, item, condition, json.loads(factors), *rest)
            for seed, item, condition, factors, *rest in self.rows(query, cast.key, scoring.key)
        ]

    def texts_to_score(self, trial: TrialId) -> list[Observation]:
        query = """select measure, status, text, tags, rubric, topic from observations
            where trial = (select id from trials where key = ?)
            and rubric is not null order by id"""
        return [
            Observation(measure=m, status=s, text=text, tags=json.loads(tags), rubric=r, topic=t)
            for m, s, text, tags, r, t in self.rows(query, trial.key)
        ]

    def first_observed(self, trial: TrialId) -> Answer | None:
        query = """select status, text from observations
            where trial = (select id from trials where key = ?) order by id limit 1"""
        return next((Answer(status=s, text=text) for s, text in self.rows(query, trial.key)), None)

    def answer(self, turn: str) -> Answer | None:
        """The reading of a stored turn."""
        rows = self.rows(
            "select status, value, reply, probabilities from turns where key = ?", turn
        )
        if not rows:
            return None
        status, value, text, chances = rows[0]
        return Answer(
            status=status, value=json.loads(value), text=text, probabilities=json.loads(chances)
        )

    def asked(self, trial: TrialId) -> set[tuple[str, str, int]]:
        """The role, step and attempt of each turn that is stored for a trial."""
        query = """select role, step, attempt from trials join trial_turns on trial = trials.id
            join turns on turns.id = turn where trials.key = ?"""
        return set(self.rows(query, trial.key))

    def add_turns(self, trial: TrialId, turns: Iterable[Turn]) -> None:
        """Store all of the turns or none. A turn that is already there stays as it is."""
        with self.writing():
            trial_id = self._trial(trial)
            for turn in turns:
                self._link(trial_id, self._id_of("turns", turn.key, self._turn_row(turn)))

    def finish(
        self,
        done: Iterable[tuple[TrialId, Iterable[str], Sequence[Observation]]],
        scoring: Scoring | None = None,
    ) -> None:
        """Store each trial's observations, and link it to the turns that it used."""
        with self.writing():
            scoring_id = None
            if scoring:
                row = {"scorer": scoring.name} | _roles(scoring)
                scoring_id = self._id_of("scorings", scoring.key, row)
            for trial, turns, observations in done:
                trial_id = self._trial(trial)
                mark = "update trials set finished = ? where id = ? and finished is null"
                if not scoring and not self.db.conn.execute(mark, (_now(), trial_id)).rowcount:
                    continue  # a second replay of a person's last page
                for key in turns:
                    self._link(trial_id, self.rows("select id from turns where key = ?", key)[0][0])
                for seen in observations:
                    coded = {"value": canonical(seen.value), "tags": canonical(seen.tags)}
                    owners = {"trial": trial_id, "scoring": scoring_id}
                    self.insert("observations", seen.__dict__ | coded | owners)

    def _turn_row(self, turn: Turn) -> dict[str, Any]:
        reply = turn.reply
        request = {
            "messages": canonical([message.__dict__ for message in turn.messages]),
            "sent": canonical(reply.sent),
            "spans": canonical(turn.spans),
        }
        return {
            "request": self._id_of("requests", digest(request), request),
            "role": turn.role,
            "step": turn.step,
            "attempt": turn.attempt,
            "respondent": turn.respondent,
            "participant": turn.participant,
            "reply": turn.answer.text,
            "reasoning": reply.reasoning,
            "finish": reply.finish,
            "status": turn.answer.status,
            "value": canonical(turn.answer.value),
            "probabilities": canonical(turn.answer.probabilities),
            "input_tokens": reply.input_tokens,
            "output_tokens": reply.output_tokens,
            "seconds": turn.seconds,
            "details": canonical(reply.details),
            "created": _now(),
        }

    def _trial(self, trial: TrialId) -> int:
        if rows := self.rows("select id from trials where key = ?", trial.key):
            return int(rows[0][0])
        present = "select 1 from participants where id = ?"
        if trial.participant and not self.rows(present, trial.participant):
            raise ErasedError
        return self.add_trial(trial)

    def add_trial(self, trial: TrialId) -> int:
        row = {
            "key": trial.key,
            "cast_id": self.rows("select id from casts where key = ?", trial.cast)[0][0],
            "seed": trial.seed,
            "item": trial.item,
            "condition": trial.condition,
            "factors": canonical(trial.factors),
            "repeat": trial.repeat,
            "participant": trial.participant,
        }
        return self.insert("trials", row)

    def _link(self, trial: int, turn: int) -> None:
        self.rows("insert or ignore into trial_turns values (?, ?)", trial, turn)

    def _id_of(self, table: str, key: str, row: dict[str, Any]) -> int:
        """The id of the row with this key, which is inserted if there is none."""
        rows = self.rows(f"select id from {table} where key = ?", key)
        return int(rows[0][0]) if rows else self.insert(table, {"key": key} | row)

    def insert(self, table: str, row: dict[str, Any]) -> int:
        # Plain SQL: Table.insert inspects the schema on each call, which a turn cannot afford.
        statement = f"insert into {table} ({', '.join(row)}) values ({', '.join('?' * len(row))})"
        return self.db.conn.execute(statement, tuple(row.values())).lastrowid or 0

    def rows(self, query: str, *values: object) -> list[Any]:
        with explained(self.path):
            return self.db.conn.execute(query, values).fetchall()

    @contextmanager
    def writing(self) -> Iterator[None]:
        """One transaction, or a part of the one that is open."""
        if self.db.conn.in_transaction:
            yield
            return
        # Immediate, so that a second writer waits its turn and does not fail half way.
        with explained(self.path), self.db.conn:
            self.db.conn.execute("begin immediate")
            yield


def _roles(cast: Cast | Scoring) -> dict[str, Any]:
    sampling = {role: settings.requested for role, settings in cast.sampling.items()}
    return {"roles": canonical(cast.roles), "sampling": canonical(sampling)}


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")
