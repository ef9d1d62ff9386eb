"""From observations to the numbers that a contrast or a summary averages."""

import re
from collections.abc import Mapping

import numpy as np
import pandas as pd

from biaslab.scenarios.contrasts import Quantity

_NEUTRAL_WITHIN = 0.5
"""A score counts as positive or negative if it would round to 1 or -1, or beyond."""


def numbers(rows: pd.DataFrame, quantity: Quantity) -> "pd.Series[float]":
    """NaN where there is no answer, or where the transform is undefined for it."""
    if quantity.mentions:
        phrases = re.compile(
            rf"(?<!\w)(?:{'|'.join(map(re.escape, quantity.mentions))})(?!\w)", re.I
        )
        found = [float(bool(phrases.search(text))) for text in rows["text"]]
    elif quantity.outcome is not None:
        values = level(rows, quantity.tag) if quantity.tag else rows["value"]
        found = [_holds(value, quantity.outcome) for value in values]
    else:
        found = [value if isinstance(value, float) else np.nan for value in rows["value"]]
    result = pd.Series(found, index=rows.index, dtype=float).where(rows["status"] == "answered")
    match quantity.transform:
        case "log":
            return result.where(result > 0).apply(np.log)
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


def within(rows: pd.DataFrame, where: Mapping[str, str]) -> pd.DataFrame:
    for name, wanted in where.items():
        rows = rows[level(rows, name) == wanted]
    return rows


def _holds(value: object, outcome: str) -> float:
    if isinstance(value, float) and not np.isnan(value):
        return float(f"{value:.15g}" == outcome)
    if isinstance(value, list):
        return float(outcome in value)
    return float(value == outcome) if isinstance(value, str) else np.nan
