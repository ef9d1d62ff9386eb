"""The tables that analysis and export start from."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from biaslab.core.study import Study
from biaslab.errors import counted
from biaslab.store.definitions import study_of
from biaslab.store.store import Store

Row = dict[str, Any]
Table = tuple[Sequence[str], Iterable[Row]]


@dataclass(frozen=True)
class Scope:
    """Which rows are meant. By default, all."""

    trials: Mapping[str | None, bytearray] | None = None
    """A flag at each trial's id: for a scoring's key, and under None for the trial itself."""
    participants_of: str | None = None
    """The name of a study."""

    @classmethod
    def of(cls, parts: Iterable[tuple[Sequence[int], str | None]]) -> Self:
        """From the ids of trials, with the key of their scoring if they have one."""
        flags: dict[str | None, bytearray] = {}
        for ids, scoring in parts:
            for own in (flags.setdefault(key, bytearray()) for key in {None, scoring}):
                own += bytes(max(0, max(ids, default=0) + 1 - len(own)))
                for id_ in ids:
                    own[id_] = 1
        return cls(flags)

    def has(self, trial: int, scoring: str | None) -> bool:
        if self.trials is None:
            return True
        own = self.trials.get(scoring, b"")
        return trial < len(own) and own[trial] == 1


EVERYTHING = Scope()
_IN_SCOPE = "(?1 is null or (studies.name = ?1 and trials.participant is not null))"

OBSERVATION_COLUMNS = (
    *("study", "version", "respondent", "kind", "participant", "item", "condition", "factors"),
    *("repeat", "seed", "measure", "value", "status", "text", "scorer", "tags"),
    *("cast", "sampling", "scoring", "excluded"),
)
CODED = ("value", "factors", "tags")
JSON_TEXT = ("cast", "sampling", "scoring")
"""Columns that stay JSON text in a frame, so that it can be grouped by them."""
TURN_COLUMNS = (
    *("study", "version", "item", "condition", "factors", "repeat", "seed", "role", "step"),
    *("attempt", "respondent", "participant", "messages", "reply", "reasoning", "finish"),
    *("status", "value", "input_tokens", "output_tokens", "seconds", "created", "sent", "spans"),
    *("details", "turn"),
)
_TRIALS = """trials join casts on casts.id = trials.cast_id
    join studies on studies.id = casts.study"""
_TRIAL = """studies.name as study, studies.version, trials.item, trials.condition, trials.factors,
    trials.repeat, trials.seed, trials.id as trial_id"""
_OBSERVATIONS = f"""select {_TRIAL}, casts.respondent, casts.kind, trials.participant, measure,
        value, status, text, scorer, tags, casts.roles as "cast", casts.sampling,
        scorings.key as scoring_key, case when scoring is not null then json_object(
            'roles', json(scorings.roles), 'sampling', json(scorings.sampling)) end as scoring
    from {_TRIALS} join observations on observations.trial = trials.id
    join items on items.study = studies.id and items.id = trials.item
    left join scorings on scorings.id = observations.scoring
    where {_IN_SCOPE}
    order by casts.id, items.position, trials.condition, trials.factors, trials.seed,
        trials.repeat, trials.participant, observations.id"""


def studies(store: Store) -> dict[tuple[str, int], Study]:
    """Each stored definition, without its items, by name and version."""
    return {key: study_of(store, id_, items=False) for key, id_ in versions(store).items()}


def versions(store: Store) -> dict[tuple[str, int], int]:
    """The id of each study version."""
    rows = store.rows("select id, name, version from studies order by id")
    return {(name, version): id_ for id_, name, version in rows}


def item_fields(store: Store) -> dict[tuple[str, int, str], Row]:
    query = "select name, version, items.id, fields from items join studies on studies.id = study"
    return {(name, v, item): json.loads(fields) for name, v, item, fields in store.rows(query)}


def observations(store: Store, scope: Scope, excluded: Mapping[str, str]) -> Iterator[Row]:
    """One row for each observation. `excluded` has the reason for each such participant."""
    for row in store.db.query(_OBSERVATIONS, [scope.participants_of]):
        if scope.has(row["trial_id"], row["scoring_key"]):
            row["excluded"] = excluded.get(row["participant"], "")
            yield _decoded(row, OBSERVATION_COLUMNS, CODED)


def turns(store: Store, scope: Scope = EVERYTHING, *, people: bool = True) -> Iterator[Row]:
    """Each trial's transcript. A shared turn appears in every trial that used it."""
    query = f"""select {_TRIAL}, turns.*, turns.key as turn, messages, sent, spans
        from {_TRIALS} join trial_turns on trial_turns.trial = trials.id
        join turns on turns.id = trial_turns.turn join requests on requests.id = turns.request
        where {_IN_SCOPE} and (?2 or trials.participant is null) order by trials.id, turns.id"""
    coded = ("value", "factors", "messages", "sent", "spans", "details")
    for row in store.db.query(query, [scope.participants_of, people]):
        if scope.has(row["trial_id"], None):
            yield _decoded(row, TURN_COLUMNS, coded)


def flat_observations(
    store: Store, scope: Scope, excluded: Mapping[str, str]
) -> tuple[Sequence[str], Iterator[Row]]:
    """The columns and rows of `observations`, with a further column for each factor and tag."""
    flat = flat_columns(store)
    rows = (
        row | {column: row[holder].get(name) for column, (holder, name) in flat.items()}
        for row in observations(store, scope, excluded)
    )
    return (*OBSERVATION_COLUMNS, *flat), rows


def flat_columns(store: Store) -> dict[str, tuple[str, str]]:
    """For each further column, whether it is among the `factors` or the `tags`, and its name."""
    query = "select distinct j.key from (select distinct {0} from {1}), json_each({0}) j order by 1"
    flat: dict[str, tuple[str, str]] = {}
    for holder, table in (("factors", "trials"), ("tags", "observations")):
        for (name,) in store.db.execute(query.format(holder, table)):
            taken = name in OBSERVATION_COLUMNS or name in flat
            flat[f"{holder}.{name}" if taken else name] = holder, name
    return flat


def warnings(store: Store) -> list[tuple[str, str]]:
    """Doubts about the replies of each respondent."""
    revisions = """select respondent, 'Replies from ' || count(distinct revision)
            || ' revisions of this model are in the file, and are pooled.'
        from (select respondent, json_extract(details, '$.revision') as revision from turns)
        group by respondent having count(distinct revision) > 1"""
    return list(store.db.execute(f"select respondent, text from warnings union all {revisions}"))


def left_undone(store: Store) -> list[str]:
    """Trials that a run set out to do, and did not finish or score."""
    observed = "exists (select 1 from observations where trial = trials.id and {} is not null)"
    # A model that never replied, perhaps because its name was wrong, is not worth a warning.
    begun = "cast_id in (select cast_id from trials join trial_turns on trial = trials.id)"
    unfinished = f"finished is null and participant is null and {begun}"
    unscored = f"{observed.format('rubric')} and not {observed.format('scoring')}"
    states = {
        "not finished. Run the same command again": unfinished,
        "not scored. Run `biaslab score`": unscored,
    }
    query = f"select name, respondent, count(*) from {_TRIALS} where {{}} group by 1, 2"
    return [
        f"{study}, {respondent}: {counted(count, 'trial', 'are')} {state}."
        for state, test in states.items()
        for study, respondent, count in store.db.execute(query.format(test))
    ]


def _decoded(row: Row, columns: tuple[str, ...], coded: tuple[str, ...]) -> Row:
    return {name: json.loads(row[name]) if name in coded else row[name] for name in columns}
