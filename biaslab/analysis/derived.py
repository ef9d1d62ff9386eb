"""Measures that compare trials. A study's `derive` works them out from its stored observations."""

from collections.abc import Iterator
from dataclasses import fields

import pandas as pd

from biaslab import aliases
from biaslab.analysis.grouping import Row, Studies, groups
from biaslab.core.hashing import canonical
from biaslab.core.recorded import Recorded
from biaslab.core.study import Study
from biaslab.errors import InputError
from biaslab.loading import code

_RECORDED_FIELDS = [field.name for field in fields(Recorded)]


def derived(observations: pd.DataFrame, studies: Studies) -> list[Row]:
    """Further observations, for each study that has `derive`."""
    derived_rows: list[Row] = []
    for _, study, group_rows in groups(observations, studies):
        if not study.derive:
            continue
        # Two scorers' values are never pooled, so everything is derived once for each of them.
        for scoring_columns, rows in _by_scoring(group_rows):
            for item_rows in _by_item(rows):
                # Who answered, and in which version, is the same in all of an item's rows.
                shared_columns = item_rows[0] | scoring_columns
                for observation in _derive(study, study.derive, item_rows):
                    derived_rows.append(shared_columns | _as_row(observation))
    return derived_rows


def _by_scoring(rows: pd.DataFrame) -> Iterator[tuple[Row, pd.DataFrame]]:
    """Each scoring's columns, with its rows and with the rows that needed no scorer."""
    # An unscored row names no scoring, and a scoring is listed once however many rows it has.
    scorings = rows[["scorer", "scoring"]].dropna().drop_duplicates().to_dict("records")
    if not scorings:
        yield {"scorer": None, "scoring": None}, rows
    for scoring in scorings:
        yield scoring, rows[rows["scoring"].isna() | (rows["scoring"] == scoring["scoring"])]


def _by_item(rows: pd.DataFrame) -> list[list[Row]]:
    """The rows of each item, apart for each participant and each combination of factor levels."""
    rows_by_item: dict[tuple[str, str, str], list[Row]] = {}
    for row in rows.to_dict("records"):
        # A model's participant is missing, and NaN does not equal itself, so the key has its text.
        key = (row["item"], canonical(row["factors"]), str(row["participant"]))
        rows_by_item.setdefault(key, []).append(row)
    return list(rows_by_item.values())


def _derive(study: Study, name: str, item_rows: list[Row]) -> list[Recorded]:
    reference = aliases.code_of("derive", name)
    observations = [Recorded(*(row[field] for field in _RECORDED_FIELDS)) for row in item_rows]
    stored_measures = {observation.measure for observation in observations}
    with code.running(reference) as derive:
        returned = derive(observations, study)
        if returned is None:
            raise InputError(
                f"{reference} gives nothing. Yield observation.derived(MEASURE, VALUE)."
            )
        new_observations = list(returned)
    for observation in new_observations:
        if not isinstance(observation, Recorded):
            raise InputError(
                f"{reference} gave a {type(observation).__name__}. "
                "Yield observation.derived(MEASURE, VALUE)."
            )
        if observation.measure in stored_measures:
            raise InputError(
                f"{reference} derives the measure '{observation.measure}', which is stored "
                "already. Give it another name, or the two would be pooled."
            )
    return new_observations


def _as_row(observation: Recorded) -> Row:
    return {field: getattr(observation, field) for field in _RECORDED_FIELDS}
