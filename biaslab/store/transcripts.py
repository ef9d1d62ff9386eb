"""Trials with their turns, in an order of which any beginning is a fair sample."""

import json
from collections.abc import Iterator, Mapping

from biaslab.store import group_reads
from biaslab.store.reads import Row, Scope, decode_json
from biaslab.store.store import Store

REPEATS = 3
"""Of a model's trials, only those whose `repeat`, counted from 0, is below this are offered."""

# `lap` numbers the trials of one prompt, and `place` the items of one cast. So in this order
# every prompt has its first trial before any has its second.
_TRIALS = """
    select trials.id, cast_id, studies.name as study, version, respondent, kind,
        casts.roles as "cast", sampling, item, condition, factors, participant, position,
        seed, repeat,
        row_number() over (
            partition by cast_id, item, factors, condition order by trials.id
        ) as lap,
        dense_rank() over (partition by cast_id order by position) as place
    from trials
    join casts on casts.id = trials.cast_id
    join studies on studies.id = casts.study
    join items on items.study = studies.id and items.id = trials.item
    where trials.finished is not null
        and (trials.repeat < ? or trials.participant is not null)
        and trials.id in (select trial from trial_turns)
    order by lap, place, cast_id, trials.id
"""
_TURNS = """
    select turns.key, role, step, attempt, respondent, messages, reply, status, value, details
    from trial_turns
    join turns on turns.id = trial_turns.turn
    join requests on requests.id = turns.request
    where trial_turns.trial = ?1
        and role in (
            select role
            from trial_turns
            join turns on turns.id = trial_turns.turn
            where trial_turns.trial = ?1
            group by role
            order by min(turns.id)
            limit ?2
        )
    order by turns.id
"""
_NO_LIMIT = -1


def trials(store: Store, scope: Scope, excluded: Mapping[str, str]) -> Iterator[Row]:
    """One trial of every cast's first item in each condition, then of the second, and so on.

    Those of excluded participants are left out, and so are those of a live group whose values as a
    whole are. A live group's trial has the group's id as its `participant`.
    """
    live = group_reads.filer(store, excluded)
    for trial in store.db.query(_TRIALS, [REPEATS]):
        if not scope.has(trial["id"], None) or excluded.get(trial["participant"]):
            continue
        group = live.groups.get(trial["participant"])
        if group and live.why_whole_values_are_out(group):
            continue
        decode_json(trial, ["factors"])
        [(n_turns,)] = store.rows("select count(*) from trial_turns where trial = ?", trial["id"])
        yield trial | {"n_turns": n_turns, "is_live": group is not None}


def turns_of(store: Store, trial: int, most_roles: int | None = None) -> list[Row]:
    """Every attempt of a trial, or only those of the roles that were the first to reply."""
    turns = list(store.db.query(_TURNS, [trial, most_roles or _NO_LIMIT]))
    for turn in turns:
        decode_json(turn, ["messages", "value", "details"])
    return turns


def provenance(store: Store) -> dict[str, dict[str, list[str]]]:
    """For each respondent, the first and last `days` of replies, its `revisions` and `warnings`."""
    warnings: dict[str, list[str]] = {}
    for respondent, text in store.rows("select respondent, text from warnings"):
        warnings.setdefault(respondent, []).append(text)
    query = """
        select respondent, date(min(created)), date(max(created)),
            json_group_array(distinct json_extract(details, '$.revision'))
        from turns
        group by respondent
    """
    facts = {}
    for respondent, first_day, last_day, revisions in store.rows(query):
        facts[respondent] = {
            "warnings": warnings.get(respondent, []),
            "days": [first_day, last_day],
            "revisions": [str(revision) for revision in json.loads(revisions) if revision],
        }
    return facts
