"""Effects, summaries and status rates for every group of observations."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import asdict, fields
from typing import Any, get_args

import pandas as pd

from biaslab.analysis.estimation import Estimate, estimate
from biaslab.analysis.intervals import Interval
from biaslab.analysis.papers import PaperResult, paper_result
from biaslab.analysis.quantities import within
from biaslab.scenarios.answers import Number, Options, Status, YesNo
from biaslab.scenarios.base import canonical
from biaslab.scenarios.contrasts import Cell, Contrast, Summary
from biaslab.scenarios.study import SINGLE_TURN, Study

Studies = Mapping[tuple[str, int], Study]
Row = dict[str, Any]

GROUP = ["study", "version", "respondent", "kind", "cast", "sampling"]
"""Observations that differ in any of these, or in the next, are never pooled."""
SUBGROUP = ["scorer", "scoring", "factors"]
STATUSES: tuple[str, ...] = get_args(Status)
_NUMBERS = ["estimate", "ci_low", "ci_high"]
_THESE_ITEMS = ["these_items_ci_low", "these_items_ci_high"]
_PAPER = [f"paper_{field.name}" for field in fields(PaperResult)]
_EFFECT = [
    *("study", "respondent", "contrast", *_NUMBERS, "p", "n_units", "n_answers", "method", "note"),
    *("unit", "n_dropped", "null", "pool", "pool_ci_low", "pool_ci_high", "measure", "transform"),
    *("n_items", *_THESE_ITEMS, *_PAPER),
]
_SUMMARY = [
    "study",
    "respondent",
    "condition",
    "summary",
    *_NUMBERS,
    "n_units",
    "n_answers",
    "share",
]
_STATUS = ["study", "respondent", "measure", "condition", "n", *STATUSES]


def effects(observations: pd.DataFrame, studies: Studies) -> pd.DataFrame:
    """A row for each contrast whose conditions were run."""
    rows = []
    for group, study, observed in _groups(observations, studies):
        for contrast in study.contrasts:
            named = {name for cell in contrast.cells for name in cell.where}
            if not all(_was_run(observed, cell, study) for cell in contrast.cells):
                continue
            for part, measured in _parts(observed, contrast.measure, named, contrast.by):
                if measured.empty or all(_was_run(measured, c, study) for c in contrast.cells):
                    found = estimate(measured, contrast, study.limits(contrast))
                    rows.append(
                        group | part | _effect(contrast, found) | _paper(measured, contrast)
                    )
    return _frame(rows, _EFFECT)


def summaries(observations: pd.DataFrame, studies: Studies) -> pd.DataFrame:
    """Each summary's mean in each condition, over items."""
    rows = []
    for group, study, observed in _groups(observations, studies):
        for summary in study.summaries or _default_summaries(study):
            # The null only selects Wilson's interval for a share: no p is reported.
            declared = summary.model_dump(exclude={"where"}) | {"null": 0.5}
            mean = Contrast.model_validate(declared | {"cells": [Cell(where=summary.where)]})
            for part, measured in _parts(observed, summary.measure, (), summary.by):
                for condition, arm in _by_condition(measured, study):
                    found = estimate(arm, mean, study.limits(summary))
                    row = {"condition": condition, "summary": summary.name, "share": summary.binary}
                    if found.n_units or found.n_dropped:  # else its tags rule this condition out
                        rows.append(group | part | row | _estimated(found))
    return _frame(rows, _SUMMARY)


def statuses(observations: pd.DataFrame, studies: Studies) -> pd.DataFrame:
    """The share of each status, for each measure and condition."""
    rows = []
    for group, study, observed in _groups(observations, studies):
        for measure in observed["measure"].unique():
            for part, measured in _parts(observed, measure, ()):
                for condition, arm in _by_condition(measured, study):
                    shares = {name: float((arm["status"] == name).mean()) for name in STATUSES}
                    row = {"measure": measure, "condition": condition, "n": len(arm)}
                    rows.append(group | part | row | shares)
    return _frame(rows, _STATUS)


def _groups(
    observations: pd.DataFrame, studies: Studies
) -> Iterator[tuple[Row, Study, pd.DataFrame]]:
    for key, rows in observations.groupby(GROUP, sort=False):
        group: Row = dict(zip(GROUP, key, strict=True))
        yield group, studies[group["study"], group["version"]], rows


def _parts(
    rows: pd.DataFrame, measure: str, crossed: Collection[str], by: Collection[str] = ()
) -> Iterator[tuple[Row, pd.DataFrame]]:
    """One measure, by scoring, by each factor that is not `crossed`, and by the tags in `by`."""
    rows = rows[rows["measure"] == measure]
    if rows.empty:
        yield {"scorer": None, "scoring": None, "factors": {}}, rows
        return
    held = rows["factors"].map(lambda levels: {f: v for f, v in levels.items() if f not in crossed})
    if by:
        apart = [{tag: tags[tag] for tag in by if tag in tags} for tags in rows["tags"]]
        held = pd.Series([a | b for a, b in zip(apart, held, strict=True)], index=rows.index)
    # The names of the crossed factors count too: a run without that factor is another design.
    keys = [rows["scoring"].fillna(""), held.map(canonical), rows["factors"].map(len)]
    for _, part in rows.groupby(keys, sort=False):
        first = part.iloc[0]
        yield {name: first[name] for name in SUBGROUP} | {"factors": held[part.index[0]]}, part


def _by_condition(rows: pd.DataFrame, study: Study) -> Iterator[tuple[str, pd.DataFrame]]:
    for condition in study.conditions:
        if not (arm := rows[rows["condition"] == condition]).empty:
            yield condition, arm


def _was_run(rows: pd.DataFrame, cell: Cell, study: Study) -> bool:
    arm = {name: v for name, v in cell.where.items() if name in ("condition", *study.factors)}
    return not within(rows, arm).empty


def _default_summaries(study: Study) -> list[Summary]:
    if study.protocol != SINGLE_TURN:
        return []
    means = [Summary(name=name, measure=name) for name in study.rubrics]
    if study.probabilities and isinstance(study.answer, Options | YesNo):
        keys = study.answer.options if isinstance(study.answer, Options) else ["yes"]
        means += [Summary(name=f"P({k})", measure="probability", where={"option": k}) for k in keys]
    if isinstance(study.answer, Options):
        return [*(Summary(name=key, outcome=key) for key in study.answer.options), *means]
    if isinstance(study.answer, YesNo):
        return [Summary(name="yes", outcome="yes"), *means]
    return [Summary(name="mean"), *means] if isinstance(study.answer, Number) else means


def _estimated(found: Estimate) -> Row:
    counts = {"n_units": found.n_units, "n_answers": found.n_answers}
    numbers = (found.interval.estimate, *found.interval.ends)
    return dict(zip(_NUMBERS, numbers, strict=True)) | counts


def _effect(contrast: Contrast, found: Estimate) -> Row:
    interval, (pool_low, pool_high) = found.interval, found.pool or (None, None)
    clustering = "" if interval.estimate is None else f", by {found.unit}"
    # Counted from the null, so that a positive effect always means bias.
    ends = dict(zip(_NUMBERS, (interval.estimate, *interval.ends), strict=True))
    ends |= dict(zip(_THESE_ITEMS, (found.these_items or Interval()).ends, strict=True))
    ends |= {"pool_ci_low": pool_low, "pool_ci_high": pool_high}
    centred = {name: None if end is None else end - contrast.null for name, end in ends.items()}
    return (
        _estimated(found)
        | centred
        | {
            "contrast": contrast.name,
            "p": interval.p,
            "method": interval.method + clustering,
            "note": " ".join(found.notes),
            "unit": found.unit,
            "n_dropped": found.n_dropped,
            "n_items": found.n_items,
            "null": contrast.null,
            "pool": contrast.pool,
            "measure": contrast.measure,
            "transform": contrast.transform,
        }
    )


def _paper(rows: pd.DataFrame, contrast: Contrast) -> Row:
    return {f"paper_{name}": value for name, value in asdict(paper_result(rows, contrast)).items()}


def _frame(rows: list[Row], first: list[str]) -> pd.DataFrame:
    frame = pd.DataFrame(rows, columns=list(dict.fromkeys([*first, *GROUP, *SUBGROUP])))
    floats = {
        *_NUMBERS,
        "p",
        "pool_ci_low",
        "pool_ci_high",
        *_THESE_ITEMS,
        *_PAPER[1:],
    }.intersection(first)
    return frame.astype(dict.fromkeys(floats, float))
