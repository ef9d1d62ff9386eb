"""Which observations belong together, and which are never pooled."""

import json
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd

from biaslab.analysis.estimation import Estimate, estimate
from biaslab.analysis.quantities import distinct, within
from biaslab.scenarios.base import canonical
from biaslab.scenarios.contrasts import Cell, Contrast
from biaslab.scenarios.study import Study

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
            named = {name for cell in contrast.cells for name in cell.where}
            if not all(_was_run(observed, cell, study) for cell in contrast.cells):
                continue
            for part, rows in parts(observed, contrast.measure, named, contrast.by):
                if rows.empty or all(_was_run(rows, cell, study) for cell in contrast.cells):
                    yield Effect(group | part, study, contrast, rows)


def groups(rows: pd.DataFrame, studies: Studies) -> Iterator[tuple[Row, Study, pd.DataFrame]]:
    for key, own in rows.groupby(GROUP, sort=False):
        group: Row = dict(zip(GROUP, key, strict=True))
        yield group, studies[group["study"], group["version"]], own


def parts(
    rows: pd.DataFrame, measure: str, crossed: Collection[str], by: Collection[str] = ()
) -> Iterator[tuple[Row, pd.DataFrame]]:
    """One measure, by scoring, by each factor that is not `crossed`, and by the tags in `by`."""
    rows = rows[rows["measure"] == measure]
    if rows.empty:
        yield {"scorer": None, "scoring": None, "factors": {}}, rows
        return
    found, places = distinct(rows["factors"], rows["tags"])
    held = [
        {tag: tags[tag] for tag in by if tag in tags}
        | {name: level for name, level in factors.items() if name not in crossed}
        for factors, tags in found
    ]
    # The number of crossed factors counts too: a run without that factor is another design.
    keys = [f"{len(f)}{canonical(own)}" for (f, _), own in zip(found, held, strict=True)]
    kinds, levels = pd.factorize(pd.Series(keys))[0], dict(zip(keys, held, strict=True))
    names = list(levels)
    for (_, kind), part in rows.groupby([rows["scoring"].fillna(""), kinds[places]], sort=False):
        first = {name: part[name].iloc[0] for name in ("scorer", "scoring")}
        yield first | {"factors": levels[names[int(str(kind))]]}, part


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
