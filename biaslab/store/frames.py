"""Observations as a data frame. Equal texts share one object, which keeps a large file small."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from biaslab.core.live_filing import Filing, LiveFiler
from biaslab.store import group_reads, reads
from biaslab.store.columns import Column, ColumnBuilder, column_of
from biaslab.store.store import Store
from biaslab.store.trial_counts import flags_of

_BATCH_ROWS = 5_000
_TEXT = pd.StringDtype("python", np.nan)  # Arrow's strings would hold a copy in every row
_INTEGER_COLUMNS = ("version", "repeat", "seed")
_SORT_ORDER = ("cast_id", "position", "condition", "factors", "seed", "repeat", "participant")

# Making Python's objects is most of the work. So the columns whose values many rows share come
# packed into one JSON text, and each distinct text is unpacked once.
_PACKED_COLUMNS = (
    "cast_id",
    "position",
    "item",
    "condition",
    "factors",
    "seed",
    "participant",
    "measure",
    "status",
    "tags",
    "scoring",
    "formatter",
    "read_by",
)
_PACKED_SQL = ", ".join(reads.READ_BY if name == "read_by" else name for name in _PACKED_COLUMNS)
_FETCHED_COLUMNS = ("packed", "repeat", "value", "text")
# "cross join" holds SQLite to this order of the tables, so that it need not sort the rows. The
# parameter is `flags_of(scope)`, by which a run passes quickly over the rest of a large file.
_OBSERVATIONS = f"""
    select json_array({_PACKED_SQL}) as packed, repeat, value, text,
        observations.scoring, trials.id
    from observations
    cross join trials on trials.id = observations.trial
    cross join casts on casts.id = trials.cast_id
    cross join items on items.study = casts.study and items.id = trials.item
    where ?1 is null or substr(?1, observations.trial + 1, 1) = x'01'
    order by observations.id
"""
_SCORING_ID = 4  # the position in a row of that query
_TRIAL_ID = 5

_CAST_COLUMNS = ("study", "version", "respondent", "kind", "cast", "sampling")
_CASTS = """
    select casts.id, studies.name as study, version, respondent, kind, roles as "cast", sampling
    from casts
    join studies on studies.id = casts.study
"""
_SCORING_COLUMNS = ("scorer", "scoring")
_SCORINGS = """
    select id, key, scorer,
        json_object('roles', json(roles), 'sampling', json(sampling)) as scoring
    from scorings
"""


def observations(store: Store, scope: reads.Scope, excluded: Mapping[str, str]) -> pd.DataFrame:
    """The rows of `reads.flat_observations`. Of the scope, only its `trials` are applied."""
    columns = _observation_columns(store, scope, excluded)
    frame = {}
    for name in reads.OBSERVATION_COLUMNS:
        column = columns[name]
        if name in reads.DECODED_COLUMNS:
            values = [json.loads(text) for text in column.distinct]
            frame[name] = _series(Column(values, column.codes), object)
        elif name in _INTEGER_COLUMNS:
            frame[name] = _series(column, int)
        else:
            frame[name] = _series(column, _TEXT)
    for name, (holder, key) in reads.flat_columns(store).items():
        column = columns[holder]
        values = [json.loads(text).get(key) for text in column.distinct]
        frame[name] = _series(Column(values, column.codes), _TEXT)
    return pd.DataFrame(frame, copy=False)


def of_rows(rows: list[reads.Row], columns: Sequence[str]) -> pd.DataFrame:
    """A frame of observations or turns that are in memory already."""
    # `value` mixes numbers, keys and lists, and its type must not depend on which are present.
    values = pd.Series([row["value"] for row in rows], dtype=object)
    return pd.DataFrame(rows, columns=list(columns)).assign(value=values)


def _observation_columns(
    store: Store, scope: reads.Scope, excluded: Mapping[str, str]
) -> dict[str, Column]:
    """Every column of `reads.OBSERVATION_COLUMNS`, with JSON still as text."""
    casts = {row["id"]: row for row in store.db.query(_CASTS)}
    scorings = {row["id"]: row for row in store.db.query(_SCORINGS)}
    scoring_keys = {scoring_id: row["key"] for scoring_id, row in scorings.items()}
    columns = _sorted(_unpacked(_fetch(store, scope, scoring_keys)))

    cast_ids = columns.pop("cast_id")
    for name in _CAST_COLUMNS:
        columns[name] = _looked_up(cast_ids, casts, name)
    scoring_ids = columns.pop("scoring")
    for name in _SCORING_COLUMNS:
        columns[name] = _looked_up(scoring_ids, scorings, name)
    participants = columns["participant"]
    reasons = [excluded.get(participant, "") for participant in participants.distinct]
    columns["excluded"] = Column(reasons, participants.codes)
    live = group_reads.filer(store, excluded)
    if live.groups:
        columns |= _filed_by_who_gave_them(columns, live)
    return columns


def _filed_by_who_gave_them(columns: dict[str, Column], live: LiveFiler) -> dict[str, Column]:
    """The columns of a `Filing`. The rows of live groups get theirs from their tags."""
    participants = columns["participant"]
    is_live = np.array([each in live.groups for each in participants.distinct], dtype=bool)
    live_rows = np.flatnonzero(is_live[participants.codes])
    tags = columns["tags"]
    tag_codes, filing_of_row = np.unique(tags.codes[live_rows], return_inverse=True)
    filings = [live.filing(json.loads(tags.distinct[code])) for code in tag_codes]
    filed = {}
    for name in Filing._fields:
        column = columns[name]
        codes = column.codes.astype(np.int32)
        codes[live_rows] = len(column.distinct) + filing_of_row
        new_values = [getattr(filing, name) for filing in filings]
        filed[name] = Column([*column.distinct, *new_values], codes)
    return filed


def _fetch(store: Store, scope: reads.Scope, scoring_keys: Mapping[int, str]) -> dict[str, Column]:
    builders = {name: ColumnBuilder() for name in _FETCHED_COLUMNS}
    cursor = store.db.conn.execute(_OBSERVATIONS, [flags_of(scope)])
    while rows := cursor.fetchmany(_BATCH_ROWS):
        if scope.trials is not None:
            rows = [
                row for row in rows if scope.has(row[_TRIAL_ID], scoring_keys.get(row[_SCORING_ID]))
            ]
        values_by_column = zip(*rows, strict=True)
        # The two ids at the end of a row serve only the scope, and have no builder.
        for builder, values in zip(builders.values(), values_by_column, strict=False):
            builder.add(values)
    return {name: builder.finish() for name, builder in builders.items()}


def _unpacked(fetched: dict[str, Column]) -> dict[str, Column]:
    """The columns, with `packed` replaced by the columns that it holds."""
    columns = dict(fetched)
    packed = columns.pop("packed")
    packs = [json.loads(text) for text in packed.distinct]
    for index, name in enumerate(_PACKED_COLUMNS):
        one_row_for_each_pack = column_of([pack[index] for pack in packs])
        columns[name] = one_row_for_each_pack.take(packed.codes)
    return columns


def _sorted(columns: dict[str, Column]) -> dict[str, Column]:
    """The rows in the order of an export, whatever order the replies came in."""
    # lexsort takes its main key last.
    order = np.lexsort([columns[name].ranks() for name in reversed(_SORT_ORDER)])
    return {name: column.take(order) for name, column in columns.items()}


def _looked_up(ids: Column, rows_by_id: Mapping[int, reads.Row], name: str) -> Column:
    """For each id, the field `name` of the row that it refers to. An id of None gives None."""
    values = [None if row_id is None else rows_by_id[row_id][name] for row_id in ids.distinct]
    return Column(values, ids.codes)


def _series(column: Column, dtype: Any) -> "pd.Series[Any]":
    # fromiter keeps a list as one value, where np.array would make a dimension of it.
    objects = np.fromiter(column.distinct, object, len(column.distinct))
    distinct = pd.Series(objects, dtype=dtype)
    return pd.Series(distinct.array.take(column.codes), dtype=dtype, copy=False)
