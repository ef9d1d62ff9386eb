"""Which column of the scorecard an effect stands in, and what that column is called."""

from collections.abc import Sequence
from typing import NamedTuple

from biaslab.analysis import labels, published
from biaslab.analysis.grouping import Row

PUBLISHED = "people (published)"
"""The name of the column that holds the figures which the studies cite."""
_IN_ANOTHER_SETTING = " (in another setting)"


class Column(NamedTuple):
    name: str
    kind: str


PUBLISHED_COLUMN = Column(PUBLISHED, published.KIND)


def names_in_study(rows: Sequence[Row]) -> list[str]:
    """For rows of one study, what the scorecard calls each one's respondent."""
    return [column.name for column in columns_of([rows])[0]]


def columns_of(rows_by_study: Sequence[Sequence[Row]]) -> list[list[Column]]:
    """The column of each row, study by study.

    Studies differ in their sampling, so a respondent has one column over all of them. It has
    several only if some study has it in several settings.
    """
    settings_by_study = [_brief_settings(rows) for rows in rows_by_study]
    settings_by_name: dict[str, set[str]] = {}
    for rows, settings in zip(rows_by_study, settings_by_study, strict=True):
        for row, setting in zip(rows, settings, strict=True):
            if setting:
                settings_by_name.setdefault(labels.respondent_of(row), set()).add(setting)

    columns: dict[tuple[str, str, str], Column] = {}
    columns_by_study = []
    for rows, settings in zip(rows_by_study, settings_by_study, strict=True):
        of_study = []
        for row, setting in zip(rows, settings, strict=True):
            name = labels.respondent_of(row)
            if not setting and name in settings_by_name:
                setting = _fitting_setting(row, settings_by_name[name])
            key = (name, setting, row["kind"])
            if key not in columns:
                columns[key] = _new_column(*key, taken=[PUBLISHED_COLUMN, *columns.values()])
            of_study.append(columns[key])
        columns_by_study.append(of_study)
    return columns_by_study


def _brief_settings(rows: Sequence[Row]) -> list[str]:
    """What follows each row's name to tell it from the study's others, as in " (top_p=0.9)"."""
    pairs = zip(rows, labels.told_apart(rows), strict=True)
    return [name.removeprefix(labels.respondent_of(row)) for row, name in pairs]


def _fitting_setting(row: Row, brief_settings: set[str]) -> str:
    """The one among a respondent's settings in other studies that holds for this row too."""
    own_parts = set(labels.parts_of_setting(row))
    fitting = []
    for setting in brief_settings:
        inside_brackets = setting.removeprefix(" (").removesuffix(")")
        if own_parts.issuperset(inside_brackets.split(", ")):
            fitting.append(setting)
    return fitting[0] if len(fitting) == 1 else _IN_ANOTHER_SETTING


def _new_column(name: str, setting: str, kind: str, taken: Sequence[Column]) -> Column:
    """A sample can have any name, even that of another column. It then gets a number."""
    if kind == "human":
        name = labels.as_people(name)
    name += setting
    if any(column.name == name for column in taken):
        name += f" #{len(taken)}"
    return Column(name, kind)
