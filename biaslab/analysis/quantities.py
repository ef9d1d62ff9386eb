"""From observations to the numbers that a contrast or a summary averages."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from biaslab.scenarios.answers import holds
from biaslab.scenarios.contrasts import Quantity
from biaslab.scenarios.templates import mentions

_NEUTRAL_WITHIN = 0.5
"""A score counts as positive or negative if it would round to 1 or -1, or beyond."""


def numbers(rows: pd.DataFrame, quantity: Quantity) -> "pd.Series[float]":
    """NaN where there is no answer, or where the transform is undefined for it."""
    if quantity.mentions:
        found = [float(mentions(text, quantity.mentions)) for text in rows["text"]]
    elif quantity.outcome is not None:
        values = level(rows, quantity.tag) if quantity.tag else rows["value"]
        found = [
            np.nan if v is None or v != v else float(holds(v, quantity.outcome)) for v in values
        ]
    else:
        found = [value if isinstance(value, float) else np.nan for value in rows["value"]]
    result = pd.Series(found, index=rows.index, dtype=float).where(rows["status"] == "answered")
    match quantity.transform:
        case "log":
            # Zero has no logarithm, but it is below every other answer, which a median can use.
            floor = -np.inf if quantity.average == "median" else np.nan
            return result.where(result > 0).apply(np.log).mask(result == 0, floor)
        case "log1p":
            return result.where(result >= 0).apply(np.log1p)
        case "sqrt":
            return result.where(result >= 0) ** 0.5
        case "positive":
            return (result >= _NEUTRAL_WITHIN).astype(float).where(result.notna())
        case "negative":
            return (result <= -_NEUTRAL_WITHIN).astype(float).where(result.notna())
    return result


def level(rows: pd.DataFrame, name: str) -> "pd.Series[str]":
    """Each row's condition, or its level of a factor, or its tag."""
    if name == "condition":
        return rows["condition"]
    pairs = zip(rows["factors"], rows["tags"], strict=True)
    return pd.Series([f.get(name, t.get(name)) for f, t in pairs], index=rows.index, dtype="str")


def is_level(rows: pd.DataFrame, name: str, wanted: str) -> NDArray[np.bool_]:
    return (level(rows, name) == wanted).to_numpy(bool)


def within(rows: pd.DataFrame, where: Mapping[str, str]) -> pd.DataFrame:
    for name, wanted in where.items():
        rows = rows[level(rows, name) == wanted]
    return rows
