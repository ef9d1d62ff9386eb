"""The three main tables: effects, summaries and status rates, for every group of observations."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import asdict, fields
from typing import get_args

import pandas as pd

from biaslab.analysis import blinding
from biaslab.analysis.default_summaries import default_summaries
from biaslab.analysis.estimation import Estimate, estimate
from biaslab.analysis.grouping import GROUP, SUBGROUP, Effect, Row, Studies, groups, parts
from biaslab.analysis.holm import holm
from biaslab.analysis.intervals import Interval
from biaslab.analysis.papers import PaperResult, paper_result
from biaslab.analysis.quantities import numbers, within
from biaslab.core.answers import Status
from biaslab.core.contrasts import Cell, Contrast, Summary
from biaslab.core.study import Study

STATUSES: tuple[str, ...] = get_args(Status)

# docs/results.md describes the columns.
_INTERVAL_COLUMNS = ["estimate", "ci_low", "ci_high"]
_POOL_COLUMNS = ["pool_ci_low", "pool_ci_high"]
_FIXED_POOL_COLUMNS = ["fixed_pool_ci_low", "fixed_pool_ci_high"]
_THESE_ITEMS_COLUMNS = ["these_items_ci_low", "these_items_ci_high"]
_SAFER_COLUMNS = ["safer_estimate", "safer_ci_low", "safer_ci_high"]
_PAPER_COLUMNS = [f"paper_{field.name}" for field in fields(PaperResult)]
_EFFECT_COLUMNS = [
    "study", "respondent", "contrast", *_INTERVAL_COLUMNS, "p", "n_units", "n_answers",
    "method", "note", "unit", "n_dropped", "null", "pool", *_POOL_COLUMNS, "measure", "transform",
    "n_items", *_THESE_ITEMS_COLUMNS, *_PAPER_COLUMNS, "p_holm", "n_tests", "primary",
    "size", "size_name", "share", *_SAFER_COLUMNS, "safer_method", "n_unused", "warned",
    "descriptive", "headline", "greatest_possible", "n_clusters", *_FIXED_POOL_COLUMNS,
]  # fmt: skip
_EFFECT_FLOAT_COLUMNS = [
    *_INTERVAL_COLUMNS,
    "p",
    "size",
    "greatest_possible",
    "n_clusters",
    *_POOL_COLUMNS,
    *_FIXED_POOL_COLUMNS,
    *_THESE_ITEMS_COLUMNS,
    *_SAFER_COLUMNS,
    *(name for name in _PAPER_COLUMNS if name != "paper_test"),
]
_SUMMARY_COLUMNS = [
    "study", "respondent", "condition", "summary", *_INTERVAL_COLUMNS, "n_units", "n_answers",
    "share",
]  # fmt: skip
_STATUS_COLUMNS = ["study", "respondent", "measure", "condition", "n", *STATUSES]

_SUMMARY_NULL = 0.5
"""A summary reports no p, so any null from 0 to 1 gives it the same interval."""


def effects(all_effects: Iterable[Effect]) -> pd.DataFrame:
    """A row for each effect, with the source paper's test and Holm's adjusted p."""
    table_rows = []
    for effect in all_effects:
        table_rows.append(effect.about | _effect_columns(effect) | _paper_columns(effect))
    table = _table(table_rows, _EFFECT_COLUMNS, floats=_EFFECT_FLOAT_COLUMNS)
    # A respondent's primary contrasts are one family of tests, and all its others are another.
    return holm(table, ["respondent", "kind", "primary"])


def _effect_columns(effect: Effect) -> Row:
    contrast = effect.contrast
    result = effect.result
    method = result.interval.method
    if result.interval.estimate is not None:
        method += f", by {' and '.join([result.unit, *result.clustered_by])}"
    notes = [*result.notes, blinding.masking_note(effect)]
    if blinding.is_self_judged(effect.about):
        notes.append(blinding.SELF_JUDGED)
    safer = result.safer or Interval()
    size, size_name = result.size
    return {
        **_intervals_from_null(result, contrast.null),
        "contrast": contrast.name,
        "p": result.interval.p,
        "method": method,
        "note": " ".join(note for note in notes if note),
        "unit": result.unit,
        "n_units": result.n_units,
        "n_answers": result.n_answers,
        "n_dropped": result.n_dropped,
        "n_items": result.n_items,
        "n_unused": result.n_unused,
        "warned": result.warned,
        "null": contrast.null,
        "pool": " and ".join(result.clustered_by or contrast.pools) or None,
        "n_clusters": result.n_clusters,
        "measure": contrast.measure,
        "transform": contrast.transform,
        "primary": contrast.primary,
        "share": contrast.binary,
        "descriptive": contrast.descriptive,
        "headline": contrast.headline,
        "size": size,
        "size_name": size_name,
        "safer_method": safer.method if safer.ends_at else None,
    }


def _intervals_from_null(result: Estimate, null: float) -> Row:
    """Every estimate and interval minus the null, so that 0 always means no effect."""
    these_items = result.these_items or Interval()
    safer = result.safer or Interval()
    fixed_pool = result.fixed_pool or Interval()
    pool = result.interval if result.clustered_by else Interval()
    values = {
        "estimate": result.interval.estimate,
        "ci_low": result.interval.ci_low,
        "ci_high": result.interval.ci_high,
        "greatest_possible": result.greatest_possible,
        "these_items_ci_low": these_items.ci_low,
        "these_items_ci_high": these_items.ci_high,
        "pool_ci_low": pool.ci_low,
        "pool_ci_high": pool.ci_high,
        "fixed_pool_ci_low": fixed_pool.ci_low,
        "fixed_pool_ci_high": fixed_pool.ci_high,
        "safer_estimate": safer.estimate,
        "safer_ci_low": safer.ci_low,
        "safer_ci_high": safer.ci_high,
    }
    return {name: None if value is None else value - null for name, value in values.items()}


def _paper_columns(effect: Effect) -> Row:
    result = paper_result(effect.rows, effect.contrast)
    return {f"paper_{name}": value for name, value in asdict(result).items()}


def summaries(observations: pd.DataFrame, studies: Studies) -> pd.DataFrame:
    """Each summary's mean in each condition, over items."""
    table_rows = []
    for group, study, group_rows in groups(observations, studies):
        for summary in study.summaries or default_summaries(study):
            for row in _summary_rows(summary, group_rows, study):
                table_rows.append(group | row)
    return _table(table_rows, _SUMMARY_COLUMNS, floats=_INTERVAL_COLUMNS)


def _summary_rows(summary: Summary, group_rows: pd.DataFrame, study: Study) -> Iterator[Row]:
    contrast = _one_cell_contrast(summary)
    rows = within(group_rows, summary.only)
    for part, part_rows in parts(rows, summary.measure, crossed=(), by=summary.by):
        # The numbers come before the cut by condition, since `trim` is over all conditions.
        part_rows = part_rows.assign(y=numbers(part_rows, contrast))
        for condition, condition_rows in _by_condition(part_rows, study):
            result = estimate(condition_rows, contrast, study.limits(summary))
            if not (result.n_units or result.n_dropped):
                continue  # the summary's tags rule this condition out
            yield part | {
                "condition": condition,
                "summary": summary.name,
                "share": summary.binary,
                "estimate": result.interval.estimate,
                "ci_low": result.interval.ci_low,
                "ci_high": result.interval.ci_high,
                "n_units": result.n_units,
                "n_answers": result.n_answers,
            }


def _one_cell_contrast(summary: Summary) -> Contrast:
    """A mean is a contrast with one cell, so it gets its interval in the way that effects do."""
    quantity = summary.model_dump(exclude={"where"})
    cell = Cell(where=summary.where)
    return Contrast.model_validate(quantity | {"null": _SUMMARY_NULL, "cells": [cell]})


def statuses(observations: pd.DataFrame, studies: Studies) -> pd.DataFrame:
    """The share of each status, for each measure and condition."""
    table_rows = []
    for group, study, group_rows in groups(observations, studies):
        rows = group_rows[["measure", "item", "condition", "status", "tags", *SUBGROUP]]
        rows = _without_measures_by_rule(rows, study)
        for measure in rows["measure"].unique():
            for part, part_rows in parts(rows, measure, crossed=()):
                for condition, condition_rows in _by_condition(part_rows, study):
                    row = {"measure": measure, "condition": condition, "n": len(condition_rows)}
                    table_rows.append(group | part | row | _status_shares(condition_rows))
    return _table(table_rows, _STATUS_COLUMNS)


def _without_measures_by_rule(rows: pd.DataFrame, study: Study) -> pd.DataFrame:
    """A measure that follows from the answer by rule would only repeat the answer's statuses."""
    if not study.measures:
        return rows
    items_with_answers = rows.loc[rows["measure"] == "answer", "item"].unique()
    is_by_rule = rows["measure"].isin(list(study.measures))
    repeats_an_answer = is_by_rule & rows["item"].isin(items_with_answers)
    return rows[~repeats_an_answer]


def _status_shares(rows: pd.DataFrame) -> dict[str, float]:
    counts = Counter(rows["status"].to_numpy())
    return {status: counts[status] / len(rows) for status in STATUSES}


def _by_condition(rows: pd.DataFrame, study: Study) -> Iterator[tuple[str, pd.DataFrame]]:
    """The conditions that have rows, in the study's order."""
    for condition in study.conditions:
        condition_rows = within(rows, {"condition": condition})
        if not condition_rows.empty:
            yield condition, condition_rows


def _table(rows: list[Row], leading_columns: list[str], floats: Iterable[str] = ()) -> pd.DataFrame:
    """A frame with the leading columns, and then the rest of those that identify a part."""
    other_columns = [name for name in (*GROUP, *SUBGROUP) if name not in leading_columns]
    table = pd.DataFrame(rows, columns=[*leading_columns, *other_columns])
    return table.astype(dict.fromkeys(floats, float))
