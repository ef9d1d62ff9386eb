"""Trials with their turns, in an order of which any beginning is a fair sample."""

import json
from collections.abc import Iterator, Mapping

from biaslab.store.reads import Row, Scope
from biaslab.store.store import Store

REPEATS = 3
_TRIALS = """select trials.id, cast_id, studies.name as study, version, respondent,
        kind, casts.roles as "cast", sampling, item, condition, factors, participant, position,
        row_number() over (
            partition by cast_id, item, factors, condition order by trials.id) as lap,
        dense_rank() over (partition by cast_id order by position) as place
    from trials join casts on casts.id = cast_id join studies on studies.id = casts.study
    join items on items.study = studies.id and items.id = item
    where finished is not null and repeat < ? and trials.id in (select trial from trial_turns)
    order by lap, place, cast_id, trials.id"""
_TURNS = """select role, messages, reply, status, value from trial_turns
    join turns on turns.id = turn join requests on requests.id = request
    where trial = ? order by turns.id"""


def trials(
    store: Store, scope: Scope, excluded: Mapping[str, str]
) -> Iterator[tuple[Row, list[Row]]]:
    """One trial of every cast's first item in each condition, then of the second, and so on."""
    for trial in store.db.query(_TRIALS, [REPEATS]):
        if scope.has(trial["id"], None) and not excluded.get(trial["participant"]):
            turns = [
                turn | {name: json.loads(turn[name]) for name in ("messages", "value")}
                for turn in store.db.query(_TURNS, [trial["id"]])
            ]
            yield trial | {"factors": json.loads(trial["factors"])}, turns


def provenance(store: Store) -> dict[str, dict[str, list[str]]]:
    """For each respondent, the first and last `days` of replies, its `revisions` and `warnings`."""
    query = """select respondent, date(min(created)), date(max(created)),
        json_group_array(distinct json_extract(details, '$.revision')) from turns group by 1"""
    warnings = store.rows("select respondent, text from warnings")
    return {
        name: {"warnings": [text for who, text in warnings if who == name]}
        | {"days": days, "revisions": [str(each) for each in json.loads(revisions) if each]}
        for name, *days, revisions in store.rows(query)
    }
