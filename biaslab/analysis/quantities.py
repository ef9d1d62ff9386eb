"""From observations to the numbers that a contrast or a summary averages."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from biaslab.analysis.intervals import Floats, Ints, Mask
from biaslab.core.answers import holds
from biaslab.core.contrasts import Quantity
from biaslab.core.templates import mentions

WHOSE = "(whose)"
"""The column that tells two respondents apart, in rows that are joined to compare them."""
OWN = "a"
REFERENCE = "b"
"""The two values of the column WHOSE."""

_LEVELS_WITH_A_COLUMN = ("condition", WHOSE)
"""Any other level is looked up in a row's factors and tags."""
_NEUTRAL_WITHIN = 0.5
"""A score counts as positive or negative if it would round to 1 or -1, or beyond."""


def numbers(rows: pd.DataFrame, quantity: Quantity) -> "pd.Series[float]":
    """NaN where there is no answer, where a rule drops it, or where the transform is undefined."""
    y = pd.Series(_untransformed(rows, quantity), index=rows.index, dtype=float)
    y = y.where(np.asarray(rows["status"]) == "answered")
    if quantity.between:
        y = y.where(y.between(*quantity.between, inclusive="neither"))
    y = _transformed(y, quantity)
    if quantity.trim:
        finite = y[np.isfinite(y)]
        ceiling = finite.mean() + quantity.trim * finite.std()
        # Trimming imported data that their authors trimmed already would cut the tail twice.
        already_trimmed = is_level(rows, "cleaned", "yes")
        y = y.mask((y > ceiling) & ~already_trimmed)
    return y


def _untransformed(rows: pd.DataFrame, quantity: Quantity) -> Floats:
    if quantity.mentions:
        return np.array([mentions(text, quantity.mentions) for text in rows["text"]], dtype=float)
    if quantity.outcome is None:
        return map_rows(_number_or_nan, rows["value"])
    values = level(rows, quantity.tag).astype(object) if quantity.tag else rows["value"]
    return map_rows(partial(_one_if_outcome, outcome=quantity.outcome), values)


def _number_or_nan(value: object) -> float:
    return value if isinstance(value, float) else np.nan


def _one_if_outcome(value: object, outcome: str) -> float:
    is_nan = value != value
    if value is None or is_nan:
        return np.nan
    return 1.0 if holds(value, outcome) else 0.0


def _transformed(y: "pd.Series[float]", quantity: Quantity) -> "pd.Series[float]":
    match quantity.transform:
        case "log":
            # Zero has no logarithm, but it is below every other answer, which a median can use.
            log_of_zero = -np.inf if quantity.average == "median" else np.nan
            return y.where(y > 0).apply(np.log).mask(y == 0, log_of_zero)
        case "log1p":
            return y.where(y >= 0).apply(np.log1p)
        case "sqrt":
            return y.where(y >= 0) ** 0.5
        case "positive":
            return (y >= _NEUTRAL_WITHIN).astype(float).where(y.notna())
        case "negative":
            return (y <= -_NEUTRAL_WITHIN).astype(float).where(y.notna())
    return y


def level(rows: pd.DataFrame, name: str) -> "pd.Series[str]":
    """Each row's condition, or its level of a factor, or its tag."""
    if name in _LEVELS_WITH_A_COLUMN:
        return rows[name]
    levels, positions = _distinct_levels(rows, name)
    return pd.Series(levels, dtype="str").take(positions).set_axis(rows.index)


def is_level(rows: pd.DataFrame, name: str, wanted: str) -> Mask:
    """Whether each row has the wanted condition, level of a factor, or tag."""
    if name in _LEVELS_WITH_A_COLUMN:
        return np.asarray(np.asarray(rows[name], object) == wanted)
    levels, positions = _distinct_levels(rows, name)
    return np.array([value == wanted for value in levels], dtype=bool)[positions]


def _distinct_levels(rows: pd.DataFrame, name: str) -> tuple[list[str | None], Ints]:
    """The level in each distinct row, and each row's position among those. A factor hides a tag."""
    distinct_rows, positions = distinct(rows["factors"], rows["tags"])
    levels = [factors.get(name, tags.get(name)) for factors, tags in distinct_rows]
    return levels, positions


def matching(rows: pd.DataFrame, where: Mapping[str, str]) -> Mask:
    """Whether each row has all of the levels in `where`."""
    matches = np.ones(len(rows), dtype=bool)
    for name, wanted in where.items():
        matches &= is_level(rows, name, wanted)
    return matches


def within(rows: pd.DataFrame, where: Mapping[str, str]) -> pd.DataFrame:
    """The rows that have all of the levels in `where`."""
    for name, wanted in where.items():
        rows = rows_where(rows, is_level(rows, name, wanted))
    return rows


def rows_where(rows: pd.DataFrame, wanted: Mask) -> pd.DataFrame:
    """The wanted rows. If that is all of them, the table is not copied."""
    return rows if wanted.all() else rows[wanted]


def map_rows(function: Callable[..., Any], *columns: "pd.Series[Any]") -> NDArray[Any]:
    """`function` of each row, as an array of objects. It is called once for each distinct row."""
    distinct_rows, positions = distinct(*columns)
    results = (function(*row) for row in distinct_rows)
    return np.fromiter(results, dtype=object, count=len(distinct_rows))[positions]


def distinct(*columns: "pd.Series[Any]") -> tuple[list[tuple[Any, ...]], Ints]:
    """The distinct rows of these columns, and each row's position among them.

    Rows count as the same if they hold the very same objects. The store decodes each stored text
    once, so a large table has few such rows. Equal objects that are not shared only cost time.
    """
    arrays = [column.to_numpy(object) for column in columns]
    positions = np.zeros(len(arrays[0]), np.intp)
    for objects in arrays:
        labels, identities = pd.factorize(_identities(objects))
        # This number differs for each pair of a position so far and a label in this column.
        pairs = positions * len(identities) + labels
        positions, _ = pd.factorize(pairs)
    is_first = ~pd.Index(positions).duplicated()
    distinct_columns = [objects[is_first] for objects in arrays]
    return list(zip(*distinct_columns, strict=True)), positions


def _identities(objects: NDArray[np.object_]) -> Ints:
    """A number for each object, which only that object has.

    Factors and tags are dicts, which cannot be hashed, and comparing their contents takes longer
    than the work that it would save. Without this shortcut the tables for half a million
    observations take four times as long.
    """
    return np.fromiter(map(id, objects), dtype=np.intp, count=len(objects))
