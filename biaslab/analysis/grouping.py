"""Which observations belong together, and which are never pooled."""

import json
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from biaslab.analysis.estimation import Estimate, estimate
from biaslab.analysis.quantities import distinct, kept, level, within
from biaslab.core.contrasts import Cell, Contrast
from biaslab.core.hashing import canonical
from biaslab.core.study import Study
from biaslab.errors import InputError

Studies = Mapping[tuple[str, int], Study]
Row = dict[Any, Any]

GROUP = ["study", "version", "respondent", "kind", "cast", "sampling"]
"""Observations that differ in any of these, or in the next, are never pooled."""
SUBGROUP = ["scorer", "scoring", "factors"]


@dataclass(frozen=True, eq=False)
class Effect:
    """One contrast, in the observations of one group and subgroup."""

    about: Row
    study: Study
    contrast: Contrast
    rows: pd.DataFrame

    @cached_property
    def found(self) -> Estimate:
        return estimate(self.rows, self.contrast, self.study.limits(self.contrast))


def each_effect(observations: pd.DataFrame, studies: Studies) -> Iterator[Effect]:
    """One for each contrast whose conditions were run."""
    for group, study, everything in groups(observations, studies):
        for contrast in study.contrasts:
            observed = within(everything, contrast.only)
            named = {name for cell in contrast.cells for name in (*cell.where, contrast.slope)}
            if not all(_was_run(observed, cell, study) for cell in contrast.cells):
                continue
            for part, rows in parts(observed, contrast.measure, named, contrast.by):
                if rows.empty or all(_was_run(rows, cell, study) for cell in contrast.cells):
                    yield Effect(group | part, study, _along(contrast, rows), rows)


def _along(contrast: Contrast, rows: pd.DataFrame) -> Contrast:
    """A slope as a plain contrast, with the weights of least squares over the levels that exist."""
    if not contrast.slope:
        return contrast
    names = pd.Series(level(rows, contrast.slope).dropna().unique())
    steps = pd.to_numeric(names, errors="coerce")
    if steps.isna().any():
        raise InputError(f"The slope '{contrast.name}' needs numbers in '{contrast.slope}'.")
    steps = steps - steps.mean()
    weights = dict(zip(names, steps / (steps**2).sum(), strict=True)) if len(steps) > 1 else {"": 1}
    cells = tuple(
        Cell.model_construct(weight=cell.weight * weight, where=cell.where | {contrast.slope: name})
        for name, weight in weights.items()
        for cell in contrast.cells
        if abs(weight) > 1e-12
    )
    return contrast.model_copy(update={"cells": cells, "published": (), "paper": None})


def groups(rows: pd.DataFrame, studies: Studies) -> Iterator[tuple[Row, Study, pd.DataFrame]]:
    """A group's rows mostly stand together, and are then given without a copy."""
    changes = np.arange(len(rows)) == 0
    for column in (np.asarray(rows[name]) for name in GROUP):
        changes[1:] |= column[1:] != column[:-1]
    runs: dict[tuple[Any, ...], list[pd.DataFrame]] = {}
    starts = np.flatnonzero(changes)
    keys = rows[GROUP].iloc[starts].itertuples(index=False, name=None)
    for key, (start, end) in zip(keys, pairwise([*starts, len(rows)]), strict=True):
        runs.setdefault(key, []).append(rows.iloc[start:end])
    for key, own in runs.items():
        group: Row = dict(zip(GROUP, key, strict=True))
        whole = own[0] if len(own) == 1 else pd.concat(own)
        yield group, studies[group["study"], group["version"]], whole


def parts(
    rows: pd.DataFrame, measure: str, crossed: Collection[str | None], by: Collection[str] = ()
) -> Iterator[tuple[Row, pd.DataFrame]]:
    """One measure, by scoring, by each factor that is not `crossed`, and by the tags in `by`."""
    rows = kept(rows, np.asarray(rows["measure"]) == measure)
    if rows.empty:
        yield {"scorer": None, "scoring": None, "factors": {}}, rows
        return
    found, places = distinct(rows["factors"], rows["tags"])
    held = [
        {tag: tags[tag] for tag in by if tag in tags}
        | {name: own for name, own in factors.items() if name not in crossed}
        for factors, tags in found
    ]
    # The number of crossed factors counts too: a run without that factor is another design.
    keys = [f"{len(f)}{canonical(own)}" for (f, _), own in zip(found, held, strict=True)]
    kinds, levels = pd.factorize(pd.Series(keys))[0], dict(zip(keys, held, strict=True))
    names = list(levels)
    by_part = (
        [((None, 0), rows)]
        if len(names) == 1 and rows["scoring"].isna().all()
        else rows.groupby([rows["scoring"].fillna(""), kinds[places]], sort=False)
    )
    split = [
        (
            {name: part[name].iloc[0] for name in ("scorer", "scoring")}
            | {"factors": levels[names[int(str(kind))]]},
            part,
        )
        for (_, kind), part in by_part
    ]
    # By tag, with numbers in their order, and otherwise as they were run.
    yield from sorted(
        split, key=lambda each: [_sortable(each[0]["factors"].get(tag, "")) for tag in by]
    )


def _sortable(tag: str) -> str:
    return tag.zfill(20) if tag.isdigit() else tag


def scoring_key(row: Mapping[Any, Any]) -> str:
    """Who gave the values, and how. A formatter only cuts the text, so it does not count."""
    if not isinstance(row["scoring"], str):
        return ""
    scoring = json.loads(row["scoring"])
    return canonical(
        {k: {r: v for r, v in by.items() if r != "formatter"} for k, by in scoring.items()}
    )


def _was_run(rows: pd.DataFrame, cell: Cell, study: Study) -> bool:
    arm = {name: v for name, v in cell.where.items() if name in ("condition", *study.factors)}
    return not within(rows[["condition", "factors", "tags"]], arm).empty
