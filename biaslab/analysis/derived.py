"""Measures that compare trials. A study's `derive` works them out from its stored observations."""

from collections.abc import Iterator
from dataclasses import fields, replace
from functools import cached_property

import pandas as pd

from biaslab import aliases
from biaslab.analysis.grouping import GROUP, Effect, Row, Studies, groups
from biaslab.analysis.imported_groups import combined_values
from biaslab.analysis.live_groups import SAME_CAST, are_live, with_its_source
from biaslab.analysis.meetings import PEOPLES_GROUP, are_of_peoples_groups, independent_people
from biaslab.analysis.quantities import level, rows_where, within
from biaslab.core.hashing import canonical
from biaslab.core.live_filing import LiveFiler
from biaslab.core.live_groups import LIVE_GROUP_TAG
from biaslab.core.recorded import GROUP_TAG, Recorded
from biaslab.core.study import Study
from biaslab.errors import InputError
from biaslab.loading import code

_RECORDED_FIELDS = [field.name for field in fields(Recorded) if field.name != "participant"]
_IDENTIFYING_COLUMNS = [
    *GROUP, "participant", "item", "condition", "factors", "seed", "repeat", "measure", "status",
    "value",
]  # fmt: skip


def derived(
    observations: pd.DataFrame, studies: Studies, live: LiveFiler | None = None
) -> list[Row]:
    """Further observations: imported groups' combined values, and those of a study's `derive`."""
    is_live = are_live(observations)
    derived_rows = _of_live_groups(observations[is_live], studies, live or LiveFiler())
    observations = rows_where(observations, ~is_live.to_numpy())
    for _, study, group_rows in groups(observations, studies):
        if not (study.derive or are_of_peoples_groups(group_rows)):
            continue
        # Two scorers' values are never pooled, so everything is derived once for each of them.
        for scoring_columns, rows in _by_scoring(group_rows):
            for item_rows in _by_item(rows):
                # Who answered, and in which version, is the same in all of an item's rows.
                shared_columns = item_rows[0] | scoring_columns
                formatter = _formatter_in(item_rows)
                for observation in _further_observations(study, item_rows):
                    row = shared_columns | _readers(observation, formatter) | _as_row(observation)
                    if GROUP_TAG in observation.tags:
                        row["participant"] = observation.participant
                    derived_rows.append(row)
    return derived_rows


def _of_live_groups(observations: pd.DataFrame, studies: Studies, live: LiveFiler) -> list[Row]:
    """`derive` gets each group whole, and what it gives is filed as the stored rows are."""
    derived_rows: list[Row] = []
    for _, cast_rows in observations.groupby(SAME_CAST, sort=False):
        study = studies[cast_rows["study"].iloc[0], cast_rows["version"].iloc[0]]
        if not study.derive:
            continue
        cast_rows = cast_rows.assign(**{PEOPLES_GROUP: level(cast_rows, LIVE_GROUP_TAG)})
        for scoring_columns, rows in _by_scoring(cast_rows):
            for item_rows in _by_item(rows):
                formatter = _formatter_in(item_rows)
                for observation in _of_live_group(study, study.derive, item_rows, live):
                    row = item_rows[0] | scoring_columns | _readers(observation, formatter)
                    row |= _as_row(observation) | live.filing(observation.tags)._asdict()
                    derived_rows.append(row)
    return derived_rows


def _of_live_group(
    study: Study, derive: str, item_rows: list[Row], live: LiveFiler
) -> list[Recorded]:
    stored = [_as_recorded(row) for row in item_rows]
    group = live.groups.get(stored[0].tags[LIVE_GROUP_TAG])
    try:
        further = _derive(study, derive, stored)
    except InputError:
        if group and group.erasures:
            return []  # a study's code need not reckon with a member who has no rows
        raise
    return [with_its_source(observation, stored) for observation in further]


class ScoreDependence:
    """Which derived observations rest on a judge: those that `derive` does not give without one.

    Every derived row names its scoring, even one that a rule alone has decided.
    """

    def __init__(self, observations: pd.DataFrame, studies: Studies) -> None:
        self._observations = observations
        self._studies = studies

    def enters(self, effect: Effect) -> bool:
        """Whether a score or a code enters any derived observation in the effect's cells."""
        for cell in effect.contrast.cells:
            for row in within(effect.rows, cell.where).to_dict("records"):
                if _identity(row) not in self._derived_without_scores:
                    return True
        return False

    @cached_property
    def _derived_without_scores(self) -> set[str]:
        identities: set[str] = set()
        for _, rows in self._observations.groupby(SAME_CAST, sort=False):
            is_unscored = rows["scoring"].isna()
            if is_unscored.all():
                continue
            try:
                derived_rows = derived(rows[is_unscored], self._studies)
            except InputError:
                continue  # a `derive` that fails without scores plainly rests on them
            identities.update(_identity(row) for row in derived_rows)
        return identities


def _identity(row: Row) -> str:
    values = [row[name] for name in _IDENTIFYING_COLUMNS]
    # pandas marks a missing value in several ways, which must all be equal here.
    return canonical([None if pd.isna(value) else value for value in values])


def _by_scoring(rows: pd.DataFrame) -> Iterator[tuple[Row, pd.DataFrame]]:
    """Each scoring's columns, with its rows and with the rows that needed no scorer."""
    # An unscored row names no scoring, and a scoring is listed once however many rows it has.
    scorings = rows[["scorer", "scoring"]].dropna().drop_duplicates().to_dict("records")
    if not scorings:
        yield {"scorer": None, "scoring": None}, rows
    for scoring in scorings:
        yield scoring, rows[rows["scoring"].isna() | (rows["scoring"] == scoring["scoring"])]


def _by_item(rows: pd.DataFrame) -> list[list[Row]]:
    """The rows of each item, apart for each participant or group of people, and by factor level."""
    rows_by_item: dict[tuple[str, str, str], list[Row]] = {}
    for row, people in zip(rows.to_dict("records"), independent_people(rows), strict=True):
        # A model's participant is missing, and NaN does not equal itself, so the key has its text.
        key = (row["item"], canonical(row["factors"]), str(people))
        rows_by_item.setdefault(key, []).append(row)
    return list(rows_by_item.values())


def _further_observations(study: Study, item_rows: list[Row]) -> list[Recorded]:
    stored = [_as_recorded(row) for row in item_rows]
    imported_group = stored[0].tags.get(GROUP_TAG)
    further: list[Recorded] = []
    if study.group and imported_group:
        further += combined_values(stored, study.group)
    if study.derive:
        further += _derive(study, study.derive, [*stored, *further])
    if not imported_group:
        return further
    # Whatever `derive` has done to the tags, its values stay those of this group.
    return [replace(each, tags=each.tags | {GROUP_TAG: imported_group}) for each in further]


def _as_recorded(row: Row) -> Recorded:
    participant: str | None = None if pd.isna(row["participant"]) else row["participant"]
    return Recorded(**{field: row[field] for field in _RECORDED_FIELDS}, participant=participant)


def _derive(study: Study, name: str, observations: list[Recorded]) -> list[Recorded]:
    reference = aliases.code_of("derive", name)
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


def _formatter_in(item_rows: list[Row]) -> str | None:
    """The first formatter that read any of an item's replies."""
    for row in item_rows:
        if row.get("read_by") == "formatter":
            return str(row["formatter"])
    return None


def _readers(observation: Recorded, formatter: str | None) -> Row:
    """A derived value counts as the formatter's if that read any of the item's replies."""
    if observation.status != "answered":
        return {"read_by": None, "formatter": None}
    if formatter is not None:
        return {"read_by": "formatter", "formatter": formatter}
    return {"read_by": "rules", "formatter": None}


def _as_row(observation: Recorded) -> Row:
    return {field: getattr(observation, field) for field in _RECORDED_FIELDS}
