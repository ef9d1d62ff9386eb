"""From observations to the numbers that a contrast or a summary averages."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from biaslab.analysis.intervals import Floats, Ints
from biaslab.core.answers import holds
from biaslab.core.contrasts import Quantity
from biaslab.core.templates import mentions

WHOSE = "(whose)"
"""The column that tells two respondents apart, in rows that are joined to compare them."""
_NEUTRAL_WITHIN = 0.5
"""A score counts as positive or negative if it would round to 1 or -1, or beyond."""


def numbers(rows: pd.DataFrame, quantity: Quantity) -> "pd.Series[float]":
    """NaN where there is no answer, where a rule drops it, or where the transform is undefined."""
    result = _read(rows, quantity)
    if quantity.between:
        result = result.where(result.between(*quantity.between, inclusive="neither"))
    result = _transformed(result, quantity)
    if quantity.trim:
        finite = result[np.isfinite(result)]
        # Trimming what its authors trimmed already would cut the tail a second time.
        cleaned = is_level(rows, "cleaned", "yes")
        result = result.mask((result > finite.mean() + quantity.trim * finite.std()) & ~cleaned)
    return result


def _read(rows: pd.DataFrame, quantity: Quantity) -> "pd.Series[float]":
    found: Floats
    if quantity.mentions:
        found = np.array([mentions(text, quantity.mentions) for text in rows["text"]], dtype=float)
    elif (outcome := quantity.outcome) is not None:
        values = level(rows, quantity.tag).astype(object) if quantity.tag else rows["value"]
        found = each(lambda v: np.nan if v is None or v != v else holds(v, outcome), values)
    else:
        found = each(lambda value: value if isinstance(value, float) else np.nan, rows["value"])
    return pd.Series(found, index=rows.index, dtype=float).where(
        np.asarray(rows["status"]) == "answered"
    )


def _transformed(result: "pd.Series[float]", quantity: Quantity) -> "pd.Series[float]":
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


def distinct(*columns: "pd.Series[Any]") -> tuple[list[tuple[Any, ...]], Ints]:
    """The different rows of objects, and each row's place among them.

    Rows that were read from one stored text share one object, so there are few.
    """
    objects = [column.to_numpy(object) for column in columns]
    places = np.zeros(len(objects[0]), np.intp)
    for column in objects:
        # An array of objects holds their addresses.
        own, addresses = pd.factorize(np.frombuffer(column.tobytes(), np.intp))
        places = pd.factorize(places * len(addresses) + own)[0]
    first = np.flatnonzero(np.diff(np.maximum.accumulate(places), prepend=-1))
    return list(zip(*(column[first] for column in objects), strict=True)), places


def each(function: Callable[..., Any], *columns: "pd.Series[Any]") -> NDArray[Any]:
    """`function` of each row, as objects. It is called once for rows that are the same."""
    found, places = distinct(*columns)
    return np.fromiter((function(*row) for row in found), object, len(found))[places]


def level(rows: pd.DataFrame, name: str) -> "pd.Series[str]":
    """Each row's condition, or its level of a factor, or its tag."""
    if name in ("condition", WHOSE):
        return rows[name]
    found, places = distinct(rows["factors"], rows["tags"])
    levels = pd.Series([f.get(name, t.get(name)) for f, t in found], dtype="str")
    return levels.take(places).set_axis(rows.index)


def is_level(rows: pd.DataFrame, name: str, wanted: str) -> NDArray[np.bool_]:
    if name in ("condition", WHOSE):
        return np.asarray(np.asarray(rows[name], object) == wanted)
    found, places = distinct(rows["factors"], rows["tags"])
    return np.array([f.get(name, t.get(name)) == wanted for f, t in found], bool)[places]


def within(rows: pd.DataFrame, where: Mapping[str, str]) -> pd.DataFrame:
    for name, wanted in where.items():
        rows = kept(rows, is_level(rows, name, wanted))
    return rows


def kept(rows: pd.DataFrame, wanted: NDArray[np.bool_]) -> pd.DataFrame:
    """With no copy if that is all of them."""
    return rows if wanted.all() else rows[wanted]
