"""The sheets about one respondent in one study: effects, means and status rates."""

from collections.abc import Iterator
from dataclasses import replace

import pandas as pd

from biaslab.analysis import labels
from biaslab.analysis.grouping import GROUP, Row
from biaslab.analysis.tables import STATUSES
from biaslab.errors import counted
from biaslab.report.formatting import number, p_value
from biaslab.report.sheets import Columns, Sheet, contrast_of, interval, share, sheet

FEW_ITEMS = 10
ITEM_UNITS = ("item", "participant and item")
_MANY = 0.1
_ADVICE = {
    ("truncated",): "Many replies were cut off: raise sampling.max_tokens.",
    ("unparsed", "ambiguous"): "Many could not be read: `biaslab export --table turns` has them.",
}


def sheets(
    effects: pd.DataFrame, summaries: pd.DataFrame, statuses: pd.DataFrame
) -> Iterator[Sheet]:
    for key, rates in statuses.groupby(GROUP, sort=False):
        group = dict(zip(GROUP, key, strict=True))
        own = [f[(f[GROUP] == pd.Series(group)).all(axis=1)] for f in (effects, summaries)]
        for each in _of_one(own[0], own[1], rates):
            yield replace(each, whose=labels.whose(group), setting=labels.setting_of(group))


def _of_one(effects: pd.DataFrame, summaries: pd.DataFrame, rates: pd.DataFrame) -> Iterator[Sheet]:
    for title, rows in _by_scoring(effects, "Effects"):
        yield _effects(title, rows)
        yield from _further_intervals(rows)
        yield from _papers(rows)
    if effects.empty:
        why = "No effect: the study has no contrast among the conditions that were run."
        yield Sheet("effects", "Effects", notes=[why])
    yield from _two_scorers(effects)
    for title, rows in _by_scoring(summaries, "Means over items"):
        # Summaries that are split by different tags have no line in common.
        for split in dict.fromkeys(tuple(row["factors"]) for row in rows):
            yield _summaries(title, [r for r in rows if tuple(r["factors"]) == split])
    yield _statuses(rates)


def _by_scoring(frame: pd.DataFrame, title: str) -> Iterator[tuple[str, list[Row]]]:
    """A table for each scoring. What needed no scorer stands in each of them."""
    in_full, unscored = labels.ambiguous_scorers(frame), frame["scoring"].isna()
    for scoring in frame["scoring"].dropna().unique():
        own = frame["scoring"] == scoring
        scorer = labels.scorer_of(frame[own].to_dict("records")[0], in_full=in_full)
        yield f"{title}, {scorer}", list(frame[own | unscored].to_dict("records"))
    if not frame.empty and unscored.all():
        yield title, list(frame.to_dict("records"))


def _effects(title: str, rows: list[Row]) -> Sheet:
    columns: Columns = {
        "contrast": lambda row: contrast_of(row) + " (primary)" * row["primary"],
        "effect": lambda row: number(row["estimate"], signed=True),
        "95% interval": interval,
        "p": lambda row: p_value(row["p"]),
        "Holm p": lambda row: p_value(row["p_holm"]),
        "size": lambda r: "" if pd.isna(r["size"]) else f"{r['size_name']} {r['size']:z.2f}",
        "n": lambda row: str(row["n_units"]),
        "method": lambda row: row["method"],
    }
    if any(row["registration"] for row in rows):
        columns["plan"] = lambda row: row["registration"]
    families = {
        f"{row['n_tests']:.0f}{' primary' * row['primary']}" for row in rows if row["n_tests"] > 0
    }
    holm = f" Holm's p is over this respondent's tests here: {'; '.join(sorted(families))}."
    most = max(r["n_units"] + r["n_dropped"] if r["unit"] == "item" else r["n_items"] for r in rows)
    few = 0 < most < FEW_ITEMS and all(row["unit"] in ITEM_UNITS for row in rows)
    return sheet(
        "effects",
        title,
        rows,
        columns,
        "Intervals hold for these wordings and this pool of items." + holm * bool(families),
        f"With only {counted(most, 'item')} this is a demonstration, not a finding." * few,
    )


def _further_intervals(rows: list[Row]) -> Iterator[Sheet]:
    pools = ", ".join(sorted({row["pool"] for row in rows if pd.notna(row["pool_ci_low"])}))
    kinds: dict[str, Columns] = {
        "these_items_": {
            "items": lambda row: str(row["n_items"]),
            "these items only": lambda row: interval(row, "these_items_"),
        },
        "pool_": {f"also by {pools}": lambda row: interval(row, "pool_")},
        "safer_": {
            "safer": lambda row: interval(row, "safer_"),
            "method": lambda row: row["safer_method"] if pd.notna(row["safer_method"]) else "",
        },
    }
    columns: Columns = {}
    for prefix, own in kinds.items():
        columns |= own if any(pd.notna(row[f"{prefix}ci_low"]) for row in rows) else {}
    rows = [r | {"note": ""} for r in rows if any(pd.notna(r[f"{p}ci_low"]) for p in kinds)]
    if rows:
        yield sheet("effects", "Further 95% intervals", rows, {"contrast": contrast_of, **columns})


def _papers(rows: list[Row]) -> Iterator[Sheet]:
    columns: Columns = {
        "contrast": lambda row: labels.named(row["contrast"], row),
        "estimate": lambda row: number(row["paper_estimate"], signed=True),
        "95% interval": lambda row: interval(row, "paper_"),
        "statistic": lambda row: number(row["paper_statistic"]),
        "p": lambda row: p_value(row["paper_p"]),
        "size": lambda row: number(row["paper_effect_size"]),
        "method": lambda row: row["paper_test"],
    }
    if rows := [row | {"note": ""} for row in rows if isinstance(row["paper_test"], str)]:
        remark = "Where it pools an item's repeats, it overstates the certainty."
        yield sheet("effects", "The paper's test, with its sign and scale", rows, columns, remark)


def _two_scorers(effects: pd.DataFrame) -> Iterator[Sheet]:
    in_full = labels.ambiguous_scorers(effects)
    cells = {
        (contrast_of(row), labels.scorer_of(row, in_full=in_full)): (
            f"{number(row['estimate'], signed=True)} {interval(row)}"
        )
        for row in effects.dropna(subset="scoring").to_dict("records")
    }
    if effects["scoring"].nunique() > 1:
        yield _crossed(Sheet("scorers", "The same effects under each scorer"), "contrast", cells)


def _summaries(title: str, rows: list[Row]) -> Sheet:
    cells = {
        (labels.named(row["condition"], row), row["summary"]): (
            share(row["estimate"]) if row["share"] else number(row["estimate"])
        )
        for row in rows
    }
    return _crossed(Sheet("effects", title), "condition", cells)


def _crossed(empty: Sheet, corner: str, cells: dict[tuple[str, str], str]) -> Sheet:
    lines, columns = (list(dict.fromkeys(each)) for each in zip(*cells, strict=True))
    body = [[line, *(cells.get((line, column), "") for column in columns)] for line in lines]
    return replace(empty, headers=[corner, *columns], body=body)


def _statuses(rates: pd.DataFrame) -> Sheet:
    seen = [status for status in STATUSES if status == "answered" or rates[status].any()]
    several, in_full = rates["scoring"].nunique() > 1, labels.ambiguous_scorers(rates)
    # Measures with the same statuses, as when they come from one reply, share a line.
    alike = ["condition", "levels", "scoring", "n", *STATUSES]
    distinct = rates.assign(levels=rates["factors"].map(labels.pairs))
    names = distinct.groupby(alike, dropna=False)["measure"].transform(", ".join)
    distinct = distinct.assign(measure=names).drop_duplicates(alike)
    body = [
        [
            labels.named(row["condition"], row),
            f"{row['measure']} {labels.scorer_of(row, in_full=in_full) * several}".strip(),
            str(row["n"]),
            *(share(row[status]) for status in seen),
        ]
        for row in distinct.to_dict("records")
    ]
    total = int(rates["n"].sum())
    count = {status: round((rates[status] * rates["n"]).sum()) for status in STATUSES}
    answered = count["answered"]
    remark = f"{answered} of these {total} observations were answered ({share(answered / total)})."
    for statuses, advice in _ADVICE.items():
        remark += f" {advice}" * (sum(map(count.__getitem__, statuses)) > _MANY * total)
    return Sheet("statuses", "Status rates", ["condition", "measure", "n", *seen], body, [remark])
