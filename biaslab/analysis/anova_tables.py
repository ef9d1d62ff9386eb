"""The respondent × factor ANOVA, for each study that declares one."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from biaslab.analysis import anova, labels, meetings
from biaslab.analysis.anova import Term
from biaslab.analysis.grouping import Row, Studies, groups, parts, scoring_key
from biaslab.analysis.quantities import level, numbers
from biaslab.core.contrasts import Anova, Quantity
from biaslab.core.hashing import canonical

_FLOAT_COLUMNS = ["f", "df", "df_error", "epsilon", "p", "partial_eta_squared"]
_COLUMNS = [
    "study", "version", "condition", "term", *_FLOAT_COLUMNS, "design", "n_units", "respondents",
    "scorer", "factors",
]  # fmt: skip


class _Respondent(NamedTuple):
    """What one respondent brings to one ANOVA."""

    about: Row
    declared: Anova
    unit_means: pd.DataFrame


class _Analysis(NamedTuple):
    design: str
    terms: list[Term]
    """There are none if the data are too few for the design."""
    n_units: int


def anovas(observations: pd.DataFrame, studies: Studies) -> pd.DataFrame:
    """A row for each term of each ANOVA."""
    table_rows: list[Row] = []
    for respondents in _comparable_respondents(observations, studies):
        if len(respondents) > 1:
            table_rows += _term_rows(respondents)
    table = pd.DataFrame(table_rows, columns=_COLUMNS)
    return table.astype(dict.fromkeys(_FLOAT_COLUMNS, float))


def _comparable_respondents(
    observations: pd.DataFrame, studies: Studies
) -> list[list[_Respondent]]:
    """The sets of respondents that share a study version, a scorer and the factor levels."""
    comparable: dict[tuple[object, ...], list[_Respondent]] = {}
    for group, study, group_rows in groups(observations, studies):
        declared = study.anova
        if declared is None:
            continue
        for part, rows in parts(group_rows, declared.measure, [declared.factor], declared.by):
            key = (study.name, group["version"], scoring_key(part), canonical(part["factors"]))
            respondent = _Respondent(group | part, declared, _unit_means(rows, declared))
            comparable.setdefault(key, []).append(respondent)
    return list(comparable.values())


def _unit_means(rows: pd.DataFrame, declared: Anova) -> pd.DataFrame:
    """One mean `y` for each unit and level, since repeats of a prompt are not new subjects.

    The unit is the participant, or their imported group. For a model it is the item, or the repeat
    if there is one item.
    """
    people = meetings.independent_people(rows)
    if rows["item"].nunique() > 1:
        model_units = rows["item"]
        unit_is_item = people.isna()
    else:
        model_units = rows["seed"].astype(str) + "/" + rows["repeat"].astype(str)
        unit_is_item = pd.Series(False, index=rows.index)
    quantity = Quantity(name="anova", measure=declared.measure, outcome=declared.outcome)
    table = pd.DataFrame(
        {
            # Each condition gets an ANOVA of its own, unless the condition is the factor.
            "condition": "" if declared.factor == "condition" else rows["condition"],
            "level": level(rows, declared.factor),
            "unit": people.fillna(model_units),
            "is_item": unit_is_item,
            "y": numbers(rows, quantity),
        }
    )
    # A row that gives no number, or has no level of the factor, is in no cell.
    keys = ["condition", "level", "unit", "is_item"]
    if meetings.are_of_groups(rows):
        table = table.assign(meeting=meetings.meeting_of(rows)).dropna()
        table = table.groupby([*keys, "meeting"], as_index=False)[["y"]].mean()
    return table.dropna().groupby(keys, as_index=False)[["y"]].mean()


def _term_rows(respondents: list[_Respondent]) -> Iterator[Row]:
    """The table's rows for one set of comparable respondents."""
    first = respondents[0]
    shared = {name: first.about[name] for name in ("study", "version", "scorer", "factors")}
    names = labels.told_apart([respondent.about for respondent in respondents], whole=True)
    all_means = pd.concat(
        respondent.unit_means.assign(respondent=number)
        for number, respondent in enumerate(respondents)
    )
    for condition, means in all_means.groupby("condition"):
        analysis = _analyse(means, first.declared)
        for term in analysis.terms:
            yield shared | {
                "condition": condition,
                "term": term.term,
                "f": term.f,
                "df": term.df,
                "df_error": term.df_error,
                "epsilon": term.epsilon,
                "p": term.p,
                "partial_eta_squared": term.partial_eta_squared,
                "design": analysis.design,
                "n_units": analysis.n_units,
                "respondents": [names[number] for number in sorted(set(means["respondent"]))],
            }


def _analyse(means: pd.DataFrame, declared: Anova) -> _Analysis:
    """The ANOVA that fits the data: between units, fully repeated, or else mixed."""
    n_respondents = means["respondent"].nunique()
    by_unit = means.pivot_table(values="y", index=["respondent", "unit"], columns="level")
    n_units, n_levels = by_unit.shape
    if n_respondents < 2 or n_levels < 2:
        return _Analysis(design="", terms=[], n_units=n_units)

    levels_per_unit = by_unit.count(axis=1)
    if (levels_per_unit == 1).all():
        return _Analysis(f"between, type {declared.type}", _between_terms(means, declared), n_units)

    # A fully repeated design can use only the items that every respondent has at every level.
    by_item = means.pivot_table(values="y", index="unit", columns=["respondent", "level"]).dropna()
    n_items, n_cells = by_item.shape
    if means["is_item"].all() and n_items > 1 and n_cells == n_respondents * n_levels:
        cube = by_item.to_numpy(float).reshape(n_items, n_respondents, n_levels)
        terms = anova.repeated(cube, _factor_names(declared))
        return _Analysis("repeated, by item", terms, n_items)

    complete_units = by_unit.dropna()
    terms = _mixed_terms(complete_units, n_respondents, declared)
    return _Analysis(f"mixed, type {declared.type}", terms, len(complete_units))


def _between_terms(means: pd.DataFrame, declared: Anova) -> list[Term]:
    """It takes a unit in every cell, and more units than cells so that there is an error term."""
    respondents, _ = pd.factorize(means["respondent"])
    levels, _ = pd.factorize(means["level"])
    cell_sizes = pd.crosstab(respondents, levels).to_numpy()
    if (cell_sizes == 0).any() or len(means) <= cell_sizes.size:
        return []
    values = means["y"].to_numpy(float)
    return anova.factorial(values, respondents, levels, _factor_names(declared), declared.type)


def _mixed_terms(complete_units: pd.DataFrame, n_respondents: int, declared: Anova) -> list[Term]:
    """It takes a complete unit from every respondent, and more such units than respondents."""
    respondents, _ = pd.factorize(complete_units.index.get_level_values("respondent"))
    if len(set(respondents)) < n_respondents or len(complete_units) <= n_respondents:
        return []
    values = complete_units.to_numpy(float)
    return anova.mixed(values, np.asarray(respondents), _factor_names(declared), declared.type)


def _factor_names(declared: Anova) -> tuple[str, str]:
    return "respondent", declared.factor
