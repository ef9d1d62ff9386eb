"""Effects, summaries and status rates for every group of observations."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import asdict, fields
from typing import get_args

import numpy as np
import pandas as pd

from biaslab.analysis.estimation import Estimate, estimate
from biaslab.analysis.grouping import GROUP, SUBGROUP, Effect, Row, Studies, groups, parts
from biaslab.analysis.intervals import Interval
from biaslab.analysis.papers import PaperResult, paper_result
from biaslab.analysis.quantities import numbers, within
from biaslab.core.answers import Number, Options, Status, YesNo
from biaslab.core.contrasts import Cell, Contrast, Quantity, Summary
from biaslab.core.study import Study

STATUSES: tuple[str, ...] = get_args(Status)
_NUMBERS = ["estimate", "ci_low", "ci_high"]
_THESE_ITEMS = ["these_items_ci_low", "these_items_ci_high"]
_SAFER = ["safer_estimate", "safer_ci_low", "safer_ci_high"]
_PAPER = [f"paper_{field.name}" for field in fields(PaperResult)]
_EFFECT = [
    *("study", "respondent", "contrast", *_NUMBERS, "p", "n_units", "n_answers", "method", "note"),
    *("unit", "n_dropped", "null", "pool", "pool_ci_low", "pool_ci_high", "measure", "transform"),
    *("n_items", *_THESE_ITEMS, *_PAPER, "p_holm", "n_tests", "primary", "size", "size_name"),
    *("share", *_SAFER, "safer_method", "n_unused", "warned", "descriptive"),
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


def effects(found: Iterable[Effect]) -> pd.DataFrame:
    rows = [
        each.about | _effect(each.contrast, each.found) | _paper(each.rows, each.contrast)
        for each in found
    ]
    # All of a respondent's tests are one family, and the primary contrasts another.
    return holm(_frame(rows, _EFFECT), ["respondent", "kind", "primary"])


def holm(frame: pd.DataFrame, family: list[str]) -> pd.DataFrame:
    """With each p adjusted for the `n_tests` of its family (Holm, 1979)."""
    tests = frame.dropna(subset="p").groupby(family)["p"]
    adjusted = tests.transform(_stepped_down)
    both = frame.assign(p_holm=adjusted, n_tests=tests.transform("size"))
    return both.astype({"p_holm": float, "n_tests": float})


def _stepped_down(p: "pd.Series[float]") -> "pd.Series[float]":
    # statsmodels' version collects garbage for each family, which is slow once torch is loaded.
    rising = p.sort_values()
    return (rising * np.arange(len(p), 0, -1)).cummax().clip(upper=1).reindex(p.index)


def summaries(observations: pd.DataFrame, studies: Studies) -> pd.DataFrame:
    """Each summary's mean in each condition, over items."""
    rows = []
    for group, study, observed in groups(observations, studies):
        for summary in study.summaries or _default_summaries(study):
            # The null only selects Wilson's interval for a share: no p is reported.
            declared = summary.model_dump(exclude={"where"}) | {"null": 0.5}
            mean = Contrast.model_validate(declared | {"cells": [Cell(where=summary.where)]})
            about = within(observed, summary.only)
            for part, measured in parts(about, summary.measure, (), summary.by):
                measured = measured.assign(y=numbers(measured, mean))
                for condition, arm in _by_condition(measured, study):
                    found = estimate(arm, mean, study.limits(summary))
                    row = {"condition": condition, "summary": summary.name, "share": summary.binary}
                    if found.n_units or found.n_dropped:  # else its tags rule this condition out
                        rows.append(group | part | row | _estimated(found))
    return _frame(rows, _SUMMARY)


def statuses(observations: pd.DataFrame, studies: Studies) -> pd.DataFrame:
    """The share of each status, for each measure and condition."""
    rows = []
    for group, study, observed in groups(observations, studies):
        # A measure that follows from the answer by rule has the answer's statuses.
        observed = observed[["measure", "item", "condition", "status", "tags", *SUBGROUP]]
        if study.measures:
            answered = observed.loc[observed["measure"] == "answer", "item"].unique()
            by_rule = observed["measure"].isin(list(study.measures))
            observed = observed[~(by_rule & observed["item"].isin(answered))]
        for measure in observed["measure"].unique():
            for part, measured in parts(observed, measure, ()):
                for condition, arm in _by_condition(measured, study):
                    counts = Counter(arm["status"].to_numpy())
                    shares = {name: counts[name] / len(arm) for name in STATUSES}
                    row = {"measure": measure, "condition": condition, "n": len(arm)}
                    rows.append(group | part | row | shares)
    return _frame(rows, _STATUS)


def _by_condition(rows: pd.DataFrame, study: Study) -> Iterator[tuple[str, pd.DataFrame]]:
    for condition in study.conditions:
        if not (arm := within(rows, {"condition": condition})).empty:
            yield condition, arm


def _default_summaries(study: Study) -> list[Summary]:
    if not study.is_single_turn:
        return _behind_the_contrasts(study)
    means = [Summary(name=name, measure=name) for name in study.rubrics]
    if study.probabilities and isinstance(study.answer, Options | YesNo):
        keys = study.answer.options if isinstance(study.answer, Options) else ["yes"]
        means += [Summary(name=f"P({k})", measure="probability", where={"option": k}) for k in keys]
    if isinstance(study.answer, Options):
        return [*(Summary(name=key, outcome=key) for key in study.answer.options), *means]
    if isinstance(study.answer, YesNo):
        return [Summary(name="yes", outcome="yes"), *means]
    return [Summary(name="mean"), *means] if isinstance(study.answer, Number) else means


def _behind_the_contrasts(study: Study) -> list[Summary]:
    """What each contrast between plain arms averages."""
    found: dict[str, Row] = {}
    for contrast in study.contrasts:
        named = {name for cell in contrast.cells for name in cell.where}
        if named <= {"condition", *study.factors}:
            rule = contrast.model_dump(include=Quantity.model_fields.keys() - {"name"})
            parts = (contrast.tag or contrast.measure, contrast.outcome, *contrast.mentions)
            name = ": ".join(filter(None, parts))
            name += f" ({contrast.transform})" * (contrast.transform != "none")
            # Two rules under one name would share a column.
            if found.setdefault(name, rule) != rule:
                found[f"{name}, as in {contrast.name}"] = rule
    return [Summary(name=name, **rule) for name, rule in found.items()]


def _estimated(found: Estimate) -> Row:
    counts = {"n_units": found.n_units, "n_answers": found.n_answers}
    ends = (found.interval.estimate, *found.interval.ends)
    return dict(zip(_NUMBERS, ends, strict=True)) | counts


def _effect(contrast: Contrast, found: Estimate) -> Row:
    interval, (pool_low, pool_high) = found.interval, found.pool or (None, None)
    clustering = "" if interval.estimate is None else f", by {found.unit}"
    # Counted from the null, so that a positive effect always means bias.
    ends = dict(zip(_NUMBERS, (interval.estimate, *interval.ends), strict=True))
    ends |= dict(zip(_THESE_ITEMS, (found.these_items or Interval()).ends, strict=True))
    ends |= {"pool_ci_low": pool_low, "pool_ci_high": pool_high}
    safer = found.safer or Interval()
    ends |= dict(zip(_SAFER, (safer.estimate, *safer.ends), strict=True))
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
            "n_unused": found.n_unused,
            "warned": found.warned,
            "null": contrast.null,
            "pool": contrast.pool,
            "measure": contrast.measure,
            "transform": contrast.transform,
            "primary": contrast.primary,
            "share": contrast.binary,
            "descriptive": contrast.descriptive,
            "size": found.size[0],
            "size_name": found.size[1],
            "safer_method": safer.method if safer.at else None,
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
        "size",
        *_SAFER,
        *_THESE_ITEMS,
        *_PAPER[1:],
    }.intersection(first)
    return frame.astype(dict.fromkeys(floats, float))
