"""Observations as a frame. Equal texts share one object, which keeps a large file small."""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from biaslab.store import reads
from biaslab.store.store import Store

Places = NDArray[np.integer[Any]]
Column = tuple[list[Any], Places]
"""The distinct values, and each row's place among them."""

_BATCH = 5_000
_NUMBERS = ("version", "repeat", "seed")
_ORDER = ("cast_id", "position", "condition", "factors", "seed", "repeat", "participant")
_TOGETHER = (
    *("cast_id", "position", "item", "condition", "factors", "seed", "participant"),
    *("measure", "status", "tags", "scoring_id"),
)
# What many rows share comes as one text, since making Python's objects is most of the work.
_ROWS = """select json_array(cast_id, position, item, condition, factors, seed, participant,
        measure, status, tags, scoring) as together, repeat, value, text, scoring, trials.id
    from observations cross join trials on trials.id = trial cross join casts on casts.id = cast_id
    cross join items on items.study = casts.study and items.id = item order by observations.id"""
_CASTS = """select casts.id, name as study, version, respondent, kind, roles as "cast", sampling
    from casts join studies on studies.id = casts.study"""
_SCORINGS = """select id, key, scorer,
    json_object('roles', json(roles), 'sampling', json(sampling)) as scoring from scorings"""


def observations(store: Store, scope: reads.Scope, excluded: Mapping[str, str]) -> pd.DataFrame:
    """The rows of `reads.flat_observations`, for a scope of trials."""
    casts, scorings = ({r["id"]: r for r in store.db.query(q)} for q in (_CASTS, _SCORINGS))
    stored = _sorted(_columns(store, scope, {id_: row["key"] for id_, row in scorings.items()}))
    for name in [name for name in reads.OBSERVATION_COLUMNS if name not in (*stored, "excluded")]:
        scored = name in ("scorer", "scoring")
        table, (ids, places) = (
            (scorings, stored["scoring_id"]) if scored else (casts, stored["cast_id"])
        )
        stored[name] = [id_ and table[id_][name] for id_ in ids], places

    def column(name: str, read: Callable[[Any], Any], dtype: Any) -> "pd.Series[Any]":
        values, places = stored[name]
        distinct = np.fromiter(map(read, values), object, len(values))
        return pd.Series(
            pd.Series(distinct, dtype=dtype).array.take(places), dtype=dtype, copy=False
        )

    # Python strings, since Arrow's would hold a copy in every row.
    text = pd.StringDtype("python", np.nan)
    frame = {}
    for name in reads.OBSERVATION_COLUMNS:
        if name == "excluded":
            frame[name] = column("participant", lambda who: excluded.get(who, ""), text)
        elif name in reads.CODED:
            frame[name] = column(name, json.loads, object)
        else:
            frame[name] = column(name, lambda value: value, int if name in _NUMBERS else text)
    for name, (holder, key) in reads.flat_columns(store).items():
        frame[name] = column(holder, partial(_entry, key), text)
    return pd.DataFrame(frame, copy=False)


def of_rows(rows: list[reads.Row], columns: Sequence[str]) -> pd.DataFrame:
    # `value` mixes numbers, keys and lists, and its type must not depend on which are present.
    values = pd.Series([row["value"] for row in rows], dtype=object)
    return pd.DataFrame(rows, columns=list(columns)).assign(value=values)


def _entry(key: str, coded: str) -> Any:
    return json.loads(coded).get(key)


def _columns(store: Store, scope: reads.Scope, scorings: Mapping[int, str]) -> dict[str, Column]:
    cursor = store.db.conn.execute(_ROWS)
    seen: dict[str, dict[Any, int]] = {name: {} for name, *_ in cursor.description[:-2]}
    places = {name: [np.zeros(0, np.int32)] for name in seen}
    while batch := cursor.fetchmany(_BATCH):
        if scope.trials is not None:
            batch = [row for row in batch if scope.has(row[-1], scorings.get(row[-2]))]
        for (name, known), values in zip(seen.items(), zip(*batch, strict=True), strict=False):
            for value in dict.fromkeys(values):
                known.setdefault(value, len(known))
            places[name].append(np.fromiter(map(known.__getitem__, values), np.int32))
    found = {name: (list(seen[name]), _narrow(np.concatenate(places.pop(name)))) for name in seen}
    texts, at = found.pop("together")
    shared = [json.loads(text) for text in texts]
    for index, name in enumerate(_TOGETHER):
        known = {}
        own = np.array([known.setdefault(row[index], len(known)) for row in shared], np.int32)
        found[name] = list(known), _narrow(own)[at]
    return found


def _narrow(places: Places) -> Places:
    """Most columns have so few distinct values that a byte for each row will do."""
    return places.astype(np.min_scalar_type(-int(places.max(initial=0)) - 1))


def _sorted(columns: dict[str, Column]) -> dict[str, Column]:
    """In the order of an export, whatever order the replies came in."""

    def ranks(values: list[Any], places: Places) -> Places:
        order = sorted(range(len(values)), key=lambda at: (values[at] is not None, values[at]))
        return _narrow(np.argsort(order))[places]

    order = np.lexsort([ranks(*columns[name]) for name in reversed(_ORDER)])
    return {name: (values, places[order]) for name, (values, places) in columns.items()}
