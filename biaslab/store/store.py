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

Repeated = dict[tuple[str, str, str], dict[int, int]]
"""For each item, condition and factors, the id of each repeat's trial."""

_ADD_TRIAL = """insert into trials (key, cast_id, seed, item, condition, factors, repeat,
        participant)
    values (?, (select id from casts where key = ?), ?, ?, ?, ?, ?, ?) on conflict do nothing"""
_ADD_TURN = f"""insert into turns (key, request, role, step, attempt, respondent, participant,
        reply, reasoning, finish, status, value, probabilities, input_tokens, output_tokens,
        seconds, details, created) values ({", ".join("?" * 18)}) on conflict do nothing"""
_ADD_OBSERVATION = """insert into observations (trial, scoring, measure, status, value, text, tags,
    rubric, topic) values (?, ?, ?, ?, ?, ?, ?, ?, ?)"""
_LINK = """insert or ignore into trial_turns select trials.id, turns.id from trials, turns
    where trials.key = ? and turns.key = ?"""


class _Coder(dict[int, tuple[object, str]]):
    """JSON, made once for each object. Repeats share most of theirs."""

    def __call__(self, value: object) -> str:
        if id(value) not in self:
            self[id(value)] = value, canonical(value)
        return self[id(value)][1]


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
        return self.version_of(study, versions.parts(study, revision))

    def version_of(self, study: Study, parts: dict[str, str]) -> int:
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
            self.id_of("casts", cast.key, row | _roles(cast))

    def add_warning(self, respondent: str, text: str) -> None:
        """Keep a doubt about a model's replies with them, for every later report."""
        with self.writing():
            self.rows("insert or ignore into warnings values (?, ?)", respondent, text)

    def expect(self, trials: Iterable[TrialId]) -> None:
        """Note the trials that a run sets out to do, so that a report can tell what is missing."""
        with self.writing():
            self.db.conn.executemany(_ADD_TRIAL, map(_trial_row, trials))

    def finished(self, cast: Cast, seed: int) -> Repeated:
        """The cast's trials that need not be run again."""
        query = """select item, condition, factors, json_group_array(repeat),
                json_group_array(trials.id)
            from trials join casts on casts.id = cast_id
            where casts.key = ? and seed = ? and finished is not null and participant is null
            group by 1, 2, 3"""
        return {
            (item, condition, factors): dict(zip(json.loads(repeats), json.loads(ids), strict=True))
            for item, condition, factors, repeats, ids in self.rows(query, cast.key, seed)
        }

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

    def add_turns(self, turns: Sequence[tuple[TrialId, Turn]]) -> None:
        """Store all of the turns or none. A turn that is already there stays as it is."""
        now, coded, requests = _now(), _Coder(), dict[tuple[int, str], int]()
        with self.writing():
            self._have([trial for trial, _ in turns])
            rows = []
            for _, turn in turns:
                reply, answer = turn.reply, turn.answer
                if (asked := (id(turn.messages), coded(reply.sent))) not in requests:
                    requests[asked] = self._request(turn)
                who = (turn.role, turn.step, turn.attempt, turn.respondent, turn.participant)
                said = (answer.text, reply.reasoning, reply.finish, answer.status)
                read = (coded(answer.value), coded(answer.probabilities))
                used = (reply.input_tokens, reply.output_tokens, turn.seconds, coded(reply.details))
                rows.append((turn.key, requests[asked], *who, *said, *read, *used, now))
            self.db.conn.executemany(_ADD_TURN, rows)
            self.db.conn.executemany(_LINK, [(trial.key, turn.key) for trial, turn in turns])

    def finish(
        self,
        done: Sequence[tuple[TrialId, Iterable[str], Sequence[Observation]]],
        scoring: Scoring | None = None,
    ) -> None:
        """Store each trial's observations, and link it to the turns that it used."""
        now, coded, links, rows = (
            _now(),
            _Coder(),
            list[tuple[str, str]](),
            list[tuple[object, ...]](),
        )
        mark = """update trials set finished = coalesce(finished, ?)
            where key = ? and (? or finished is null) returning id"""
        with self.writing():
            self._have([trial for trial, _, _ in done])
            scoring_id = scoring and self.id_of(
                "scorings", scoring.key, {"scorer": scoring.name} | _roles(scoring)
            )
            for trial, turns, observations in done:
                # A second replay of a person's last page finds it finished.
                for (id_,) in self.db.conn.execute(
                    mark, (now, trial.key, bool(scoring))
                ).fetchall():
                    links += ((trial.key, key) for key in turns)
                    rows += (
                        (
                            id_,
                            scoring_id,
                            s.measure,
                            s.status,
                            coded(s.value),
                            s.text,
                            coded(s.tags),
                            s.rubric,
                            s.topic,
                        )
                        for s in observations
                    )
            self.db.conn.executemany(_LINK, links)
            self.db.conn.executemany(_ADD_OBSERVATION, rows)

    def _request(self, turn: Turn) -> int:
        request = {
            "messages": canonical([message.__dict__ for message in turn.messages]),
            "sent": canonical(turn.reply.sent),
            "spans": canonical(turn.spans),
        }
        return self.id_of("requests", digest(request), request)

    def _have(self, trials: Sequence[TrialId]) -> None:
        """A model's were expected. A person's is added now, unless they have been erased."""
        for trial in (trial for trial in trials if trial.participant):
            if not self.rows("select 1 from trials where key = ?", trial.key):
                if not self.rows("select 1 from participants where id = ?", trial.participant):
                    raise ErasedError
                self.add_trial(trial)

    def add_trial(self, trial: TrialId) -> int:
        return self.db.conn.execute(_ADD_TRIAL, _trial_row(trial)).lastrowid or 0

    def id_of(self, table: str, key: str, row: dict[str, Any]) -> int:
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


def _trial_row(trial: TrialId) -> tuple[object, ...]:
    return trial.key, trial.cast, trial.seed, *trial.prompt, trial.repeat, trial.participant


def _roles(cast: Cast | Scoring) -> dict[str, Any]:
    sampling = {role: settings.requested for role, settings in cast.sampling.items()}
    return {"roles": canonical(cast.roles), "sampling": canonical(sampling)}


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")
