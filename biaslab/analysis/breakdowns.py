"""Checks on an effect: whether it depends on the wording, and whether position sways a choice."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from biaslab.analysis.estimation import Estimate, estimate
from biaslab.analysis.grouping import GROUP, SUBGROUP, Effect, Row, Studies, groups
from biaslab.analysis.quantities import each, level, numbers
from biaslab.core.contrasts import Cell, Contrast

_FIGURES = ["estimate", "ci_low", "ci_high"]
_ANY = Contrast(name="first", cells=(Cell(where={}),))


def wordings(effects: Iterable[Effect]) -> pd.DataFrame:
    """Each effect among the items of each `wording` tag."""
    found = []
    for effect in effects:
        contrast, wording = effect.contrast, level(effect.rows, "wording")
        if wording.nunique() < 2 or any("wording" in cell.where for cell in contrast.cells):
            continue
        for name, rows in effect.rows.assign(y=numbers(effect.rows, contrast)).groupby(wording):
            own = estimate(rows, contrast, effect.study.limits(contrast))
            row = {"contrast": contrast.name, "wording": name}
            found.append(effect.about | row | _figures(own, contrast.null))
    return _frame(found, ["contrast", "wording", *SUBGROUP])


def positions(observations: pd.DataFrame, studies: Studies) -> pd.DataFrame:
    """How much more often than by chance the option that is shown first is picked."""
    found = []
    for group, _, rows in groups(observations, studies):
        rows = rows[rows["measure"].isin(["answer", "choice"]) & (rows["status"] == "answered")]
        order = level(rows, "order")
        orders = {text: text.split(",") for text in order.dropna().unique()}
        # An option that never changes its place says nothing about position.
        moving = {keys[0] for keys in orders.values()}
        moving &= {key for keys in orders.values() for key in keys[1:]}
        chance = order.map(
            {
                text: 1 / len(moving.intersection(keys))
                for text, keys in orders.items()
                if keys[0] in moving and len(moving.intersection(keys)) > 1
            }
        ).astype(float)
        picked = pd.Series(
            each(lambda v: v if isinstance(v, str) else "", rows["value"]), rows.index
        )
        first = picked == order.map({text: keys[0] for text, keys in orders.items()})
        counts = chance.notna() & picked.isin(moving)
        if counts.any():
            own = estimate(rows.assign(y=first - chance)[counts], _ANY, (-1, 1))
            found.append(group | {"chance": float(np.mean(chance[counts]))} | _figures(own, 0))
    return _frame(found, ["chance"])


def _figures(found: Estimate, null: float) -> Row:
    centred = found.interval.scaled(1, -null)
    ends = dict(zip(_FIGURES, (centred.estimate, *centred.ends), strict=True))
    return ends | {"n_units": found.n_units}


def _frame(rows: list[Row], own: list[str]) -> pd.DataFrame:
    frame = pd.DataFrame(rows, columns=[*GROUP, *own, *_FIGURES, "n_units"])
    return frame.astype(dict.fromkeys(_FIGURES, float))
