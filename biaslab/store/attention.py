"""The turns that attention can explain, and what was found."""

import io
import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict

import numpy as np

from biaslab.core.attention import Attended, Blocked
from biaslab.core.trials import Cast
from biaslab.store.reads import Row, Scope
from biaslab.store.store import Store

_OF_A_CAST = """from casts join trials on cast_id = casts.id join trial_turns on trial = trials.id
    join turns on turns.id = turn join requests on requests.id = request
    join items on items.study = casts.study and items.id = item
    where casts.key = ? and finished is not null and trials.participant is null"""
_ARRAYS = ("heads", "curves")


def roles(store: Store, cast: Cast) -> list[str]:
    """Those that have turns, in the order of their first."""
    query = f"select role {_OF_A_CAST} group by role order by min(turns.id)"
    return [role for (role,) in store.rows(query, cast.key) if role in cast.roles]


def turns(store: Store, cast: Cast, role: str, repeats: int) -> Iterator[Row]:
    """Those whose token ids are stored, item by item."""
    query = f"""select trials.id as trial, turns.id, turns.key, item, condition, factors,
            seed, repeat, step, value, messages, sent, spans, details {_OF_A_CAST}
        and role = ? and repeat < ? and json_type(sent, '$.prompt_ids') = 'array'
        order by position, item, trials.id, attempt, turns.id"""
    coded = ("factors", "value", "messages", "sent", "spans", "details")
    for row in store.db.query(query, [cast.key, role, repeats]):
        yield row | {name: json.loads(row[name]) for name in coded}


def has(store: Store, key: str) -> bool:
    return bool(store.rows("select 1 from attention where key = ?", key))


def add(
    store: Store, found: Iterable[tuple[str, Attended]], uses: Iterable[tuple[Row, str]]
) -> None:
    """`uses` gives each turn of a trial its analysis, in the place of any earlier one."""
    with store.writing():
        for key, each in found:
            facts, arrays = asdict(each), io.BytesIO()
            np.savez(arrays, **{name: facts.pop(name) for name in _ARRAYS})
            store.insert(
                "attention", {"key": key, "facts": json.dumps(facts), "arrays": arrays.getvalue()}
            )
        for turn, key in uses:
            store.rows(
                "insert or replace into attended values (?, ?, ?)", turn["trial"], turn["id"], key
            )


def results(store: Store, scope: Scope) -> Iterator[tuple[Row, Attended]]:
    query = """select name as study, version, casts.respondent, kind, roles as "cast", sampling,
            role, item, condition, factors, trials.id as trial, turns.key as turn, facts, arrays
        from attended join attention on attention.key = analysis join turns on turns.id = turn
        join trials on trials.id = trial join casts on casts.id = cast_id
        join studies on studies.id = casts.study order by trials.id, turns.id"""
    for row in store.db.query(query):
        facts, arrays = json.loads(row.pop("facts")), np.load(io.BytesIO(row.pop("arrays")))
        if scope.has(row["trial"], None):
            facts["blocking"] = {name: Blocked(**own) for name, own in facts["blocking"].items()}
            yield row | {"factors": json.loads(row["factors"])}, Attended(**facts, **arrays)
