"""The sheets of one respondent's effects in one study."""

from collections.abc import Iterator

import pandas as pd

from biaslab.analysis import labels
from biaslab.analysis.grouping import Row
from biaslab.errors import counted
from biaslab.report.formatting import number, p_value
from biaslab.report.sheets import (
    Columns,
    Sheet,
    amount,
    contrast_marked_primary,
    contrast_of,
    crossed_sheet,
    estimate_with_interval,
    interval,
    interval_of_amount,
    sheet_from_rows,
)

FEW_ITEMS = 10
"""The report cautions against an effect that rests on fewer items than this."""
ITEM_UNITS = ("item", "participant and item", "group and item")
"""The units of inference with which an interval generalises over items."""

_FURTHER_INTERVAL_PREFIXES = ("these_items_", "fixed_pool_", "safer_")


def effects_sheet(title: str, rows: list[Row]) -> Sheet:
    """Each effect with its main interval and its tests."""
    columns: Columns = {
        "contrast": contrast_marked_primary,
        "effect": amount,
        "95% interval": interval_of_amount,
        "p": lambda row: p_value(row["p"]),
        "Holm p": lambda row: p_value(row["p_holm_headlines"]) if row["headline"] else "",
        "verdict": lambda row: row["verdict"],
        "size": _effect_size,
        "n": _sample_size,
        "method": lambda row: row["method"],
    }
    if any(row["primary"] for row in rows):
        columns["Holm p, primary"] = lambda row: p_value(row["p_holm"]) if row["primary"] else ""
    if any(row["registration"] for row in rows):
        columns["plan"] = lambda row: row["registration"]

    remarks = [" ".join(_remarks_on_scope(rows))]

    most_items = max(_item_count(row) for row in rows)
    if 0 < most_items < FEW_ITEMS and all(row["unit"] in ITEM_UNITS for row in rows):
        items = counted(most_items, "item")
        remarks.append(f"With only {items} this is a demonstration, not a finding.")
    return sheet_from_rows("effects", title, rows, columns, *remarks)


def _effect_size(row: Row) -> str:
    if pd.isna(row["size"]):
        return ""
    return f"{row['size_name']} {row['size']:z.2f}"


def _sample_size(row: Row) -> str:
    if pd.isna(row["n_clusters"]):
        return str(row["n_units"])
    return f"{row['n_units']} ({row['n_clusters']:.0f})"


def _remarks_on_scope(rows: list[Row]) -> Iterator[str]:
    yield "Intervals hold for these wordings."
    if any(pd.notna(row["n_clusters"]) for row in rows):
        yield "Beside n is the number of clusters."
    # The size is NaN for an effect that is no headline, or has no p.
    sizes = [row["n_headlines"] for row in rows if row["n_headlines"] > 0]
    if sizes:
        yield f"Holm's p is over this respondent's {counted(int(sizes[0]), 'headline')} here."


def _item_count(row: Row) -> int:
    """How many items the effect is about. Where items are the units, dropped ones count too."""
    if row["unit"] == "item":
        return int(row["n_units"] + row["n_dropped"])
    return int(row["n_items"])


def further_intervals(rows: list[Row]) -> Iterator[Sheet]:
    """The intervals that some effects have beside their main one. See docs/statistics.md."""
    rows = [row for row in rows if _has_further_interval(row)]
    if not rows:
        return
    columns: Columns = {"contrast": contrast_of, "effect": amount}
    if any(_has_interval(row, "these_items_") for row in rows):
        columns["items"] = lambda row: str(row["n_items"])
        columns["these items only"] = lambda row: interval_of_amount(row, "these_items_")
    if any(_has_interval(row, "fixed_pool_") for row in rows):
        columns["not clustered"] = lambda row: interval_of_amount(row, "fixed_pool_")
    if any(_has_interval(row, "safer_") for row in rows):
        columns["safer"] = _safer_interval
        columns["method"] = lambda row: row["safer_method"] if pd.notna(row["safer_method"]) else ""
    yield sheet_from_rows("effects", "Further 95% intervals", _without_notes(rows), columns)


def _safer_interval(row: Row) -> str:
    if "ratio" in str(row["safer_method"]):  # it is on a scale of its own, which its method names
        return interval(row, "safer_")
    return interval_of_amount(row, "safer_")


def _has_further_interval(row: Row) -> bool:
    return any(_has_interval(row, prefix) for prefix in _FURTHER_INTERVAL_PREFIXES)


def _has_interval(row: Row, prefix: str) -> bool:
    return not pd.isna(row[f"{prefix}ci_low"])


def paper_tests(rows: list[Row]) -> Iterator[Sheet]:
    """The test that the study's paper used, for the contrasts that declare one."""
    rows = [row for row in rows if isinstance(row["paper_test"], str)]
    if not rows:
        return
    columns: Columns = {
        "contrast": lambda row: labels.with_factors(row["contrast"], row),
        "estimate": lambda row: number(row["paper_estimate"], signed=True),
        "95% interval": lambda row: interval(row, "paper_"),
        "statistic": lambda row: number(row["paper_statistic"]),
        "p": lambda row: p_value(row["paper_p"]),
        "size": lambda row: number(row["paper_effect_size"]),
        "method": lambda row: row["paper_test"],
    }
    title = "The paper's test, with its sign and scale"
    remark = (
        "Shares are fractions here, and amounts are in the answers' own unit. "
        "Where it pools an item's repeats, it overstates the certainty."
    )
    yield sheet_from_rows("effects", title, _without_notes(rows), columns, remark)


def _without_notes(rows: list[Row]) -> list[Row]:
    """A row's note stands under the main sheet of effects, and need not be repeated."""
    return [row | {"note": ""} for row in rows]


def scorers_side_by_side(effects: pd.DataFrame) -> Iterator[Sheet]:
    """Each effect under each scoring, if the texts were scored in more than one way."""
    if effects["scoring"].nunique() < 2:
        return
    in_full = labels.ambiguous_scorers(effects)
    cells: dict[tuple[str, ...], str] = {}
    scored_effects = effects[effects["scoring"].notna()]
    for row in scored_effects.to_dict("records"):
        scorer = labels.scorer_of(row, in_full=in_full)
        cells[contrast_of(row), scorer] = estimate_with_interval(row)
    yield crossed_sheet("scorers", "The same effects under each scorer", ["contrast"], cells)
