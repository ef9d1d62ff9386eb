"""Observations as a frame. Equal texts share one object, which keeps a large file small."""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from biaslab.store import reads
from biaslab.store.store import Store

_BATCH = 20_000
_NUMBERS = ("version", "repeat", "seed")


def observations(store: Store, scope: reads.Scope, excluded: Mapping[str, str]) -> pd.DataFrame:
    """The rows of `reads.flat_observations`."""
    stored = _columns(store, scope)

    def column(name: str, read: Callable[[Any], Any], dtype: Any) -> "pd.Series[Any]":
        values, places = stored[name]
        distinct = np.fromiter(map(read, values), object, len(values))
        return pd.Series(distinct, dtype=dtype).take(places).reset_index(drop=True)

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
        frame[name] = column(holder, lambda coded, key=key: json.loads(coded).get(key), text)  # type: ignore[misc]
    return pd.DataFrame(frame, copy=False)


def of_rows(rows: list[reads.Row], columns: Sequence[str]) -> pd.DataFrame:
    # `value` mixes numbers, keys and lists, and its type must not depend on which are present.
    values = pd.Series([row["value"] for row in rows], dtype=object)
    return pd.DataFrame(rows, columns=list(columns)).assign(value=values)


def _columns(store: Store, scope: reads.Scope) -> dict[str, tuple[list[Any], NDArray[np.int32]]]:
    """Each column's distinct values, and each row's place among them."""
    cursor = store.db.conn.execute(reads.OBSERVATIONS, [scope.participants_of])
    names = [name for name, *_ in cursor.description]
    trial, scoring = names.index("trial_key"), names.index("scoring_key")
    seen: dict[str, dict[Any, int]] = {n: {} for n in names if n in reads.OBSERVATION_COLUMNS}
    places = {name: [np.zeros(0, np.int32)] for name in seen}
    while batch := cursor.fetchmany(_BATCH):
        kept = (row for row in batch if scope.has(row[trial], row[scoring]))
        for name, values in zip(names, zip(*kept, strict=True), strict=False):
            if (known := seen.get(name)) is not None:
                own = [known.setdefault(value, len(known)) for value in values]
                places[name].append(np.array(own, np.int32))
    return {name: (list(seen[name]), np.concatenate(places[name])) for name in seen}
