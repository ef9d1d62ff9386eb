"""Trials with their turns, as the report's page shows them."""

import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from biaslab.store import group_reads
from biaslab.store.reads import Row, Scope, decode_json
from biaslab.store.store import Store

_IS_NO_JUDGE = "role not in ('formatter', 'scorer', 'coder')"
_TURNS_AS_LAST_READ = """
    trial_turns
    join turns on turns.id = trial_turns.turn
    left join readings on readings.trial = trial_turns.trial and readings.turn = turns.id
"""
_LAST_STATUS = "coalesce(readings.status, turns.status)"
_CASTS = """
    select casts.id, casts.study as study_id, studies.name as study, version, respondent, kind,
        roles as "cast", sampling
    from casts
    join studies on studies.id = casts.study
    order by casts.id
"""
# An imported answer that has been scored has only the turns of its judge.
_TRIALS = f"""
    select trials.id, cast_id, item, position, condition, factors, seed, repeat, participant
    from trials
    join casts on casts.id = trials.cast_id
    join items on items.study = casts.study and items.id = trials.item
    where finished is not null
        and exists (
            select 1
            from trial_turns
            join turns on turns.id = trial_turns.turn
            where trial = trials.id and {_IS_NO_JUDGE}
        )
    order by cast_id, position, seed, repeat, trials.id
"""
# A turn that a member of a live group has missed is no reply.
_UNANSWERED = f"""
    select trial_turns.trial, turns.id, {_LAST_STATUS}
    from {_TURNS_AS_LAST_READ}
    where {_LAST_STATUS} != 'answered'
        and {_IS_NO_JUDGE}
        and json_extract(details, '$.missed') is null
"""
_TURNS = f"""
    select trial_turns.trial, turns.id, turns.key, role, step, attempt, respondent, request,
        reply, finish, turns.status, turns.value, details, formatter, quote,
        {_LAST_STATUS} as last_status, coalesce(readings.value, turns.value) as last_value
    from {_TURNS_AS_LAST_READ}
    where trial_turns.trial in (select value from json_each(?1))
        and {_IS_NO_JUDGE}
        and (?2 is null or role in (select value from json_each(?2)))
    order by turns.id
    limit ?3
"""
_FIRST_ROLES = f"""
    select role
    from trial_turns
    join turns on turns.id = trial_turns.turn
    where trial_turns.trial = ? and {_IS_NO_JUDGE}
    group by role
    order by min(turns.id)
    limit ?
"""
_SCORES = """
    select trial, measure, value, text, tags, scorer, scorings.key as scoring_key
    from observations
    join scorings on scorings.id = observations.scoring
    where trial in (select value from json_each(?)) and status = 'answered'
    order by observations.id
"""
_NO_LIMIT = -1


class StoredTrial(NamedTuple):
    id: int
    cast_id: int
    item: str
    position: int
    condition: str
    factors: dict[str, str]
    seed: int
    repeat: int
    participant: str | None
    """For a live group, the group's id."""
    is_live: bool


def casts(store: Store) -> dict[int, Row]:
    """By id, with the columns that tell an observation's study and respondent."""
    return {cast["id"]: cast for cast in store.db.query(_CASTS)}


def trials(store: Store, scope: Scope, excluded: Mapping[str, str]) -> Iterator[StoredTrial]:
    """The finished trials that have turns, by cast, item and repeat.

    Those of excluded participants are left out, and so are those of a live group whose values as a
    whole are.
    """
    live = group_reads.filer(store, excluded)
    levels_by_text: dict[str, dict[str, str]] = {}
    for row in store.db.execute(_TRIALS):
        trial_id, cast_id, item, position, condition, factors, seed, repeat, participant = row
        if not scope.has(trial_id, None) or excluded.get(participant):
            continue
        group = live.groups.get(participant)
        if group and live.why_whole_values_are_out(group):
            continue
        if factors not in levels_by_text:
            levels_by_text[factors] = json.loads(factors)
        yield StoredTrial(
            id=trial_id,
            cast_id=cast_id,
            item=item,
            position=position,
            condition=condition,
            factors=levels_by_text[factors],
            seed=seed,
            repeat=repeat,
            participant=participant,
            is_live=group is not None,
        )


def unanswered(store: Store) -> dict[int, dict[int, str]]:
    """By trial and then by turn, the status of each reply from which no answer has been read."""
    statuses: dict[int, dict[int, str]] = {}
    for trial, turn, status in store.db.execute(_UNANSWERED):
        statuses.setdefault(trial, {})[turn] = status
    return statuses


def count_turns(store: Store, trial: int) -> int:
    """Without the judges' turns."""
    query = f"""
        select count(*)
        from trial_turns
        join turns on turns.id = trial_turns.turn
        where trial = ? and {_IS_NO_JUDGE}
    """
    [(count,)] = store.rows(query, trial)
    return int(count)


def first_roles(store: Store, trial: int, most: int) -> list[str]:
    """The roles that were the first to reply."""
    return [role for (role,) in store.rows(_FIRST_ROLES, trial, most)]


def turns_of(
    store: Store,
    trial_ids: Sequence[int],
    *,
    roles: Sequence[str] | None = None,
    most: int = _NO_LIMIT,
) -> list[Row]:
    """Every attempt in these trials, but for the judges'.

    `status` and `value` are what the protocol acted on. `last_status` and `last_value` follow any
    later reading, for which a `formatter` may have given a `quote`.
    """
    wanted_roles = None if roles is None else json.dumps(roles)
    turns = list(store.db.query(_TURNS, [json.dumps(trial_ids), wanted_roles, most]))
    # The repeats of a prompt share its messages, and mostly have the same few values.
    messages = _messages_of(store, {turn["request"] for turn in turns})
    decoded = cache(json.loads)
    for turn in turns:
        turn["messages"] = messages[turn["request"]]
        for column in ("value", "last_value", "details"):
            turn[column] = decoded(turn[column])
    return turns


def _messages_of(store: Store, request_ids: Collection[int]) -> dict[int, list[Row]]:
    query = "select id, messages from requests where id in (select value from json_each(?))"
    rows = store.rows(query, json.dumps(list(request_ids)))
    return {request_id: json.loads(messages) for request_id, messages in rows}


def scores_of(store: Store, scope: Scope, trial_ids: Sequence[int]) -> dict[int, list[Row]]:
    """By trial, what scorers and coders made of its texts."""
    scores: dict[int, list[Row]] = {}
    for score in store.db.query(_SCORES, [json.dumps(trial_ids)]):
        if scope.has(score["trial"], score["scoring_key"]):
            decode_json(score, ["value", "tags"])
            scores.setdefault(score["trial"], []).append(score)
    return scores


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
