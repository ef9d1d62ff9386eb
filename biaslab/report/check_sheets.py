"""The sheets that say how far the effects can be trusted."""

from collections.abc import Iterator, Mapping

import pandas as pd

from biaslab.analysis import labels
from biaslab.analysis.deviations import Registry
from biaslab.analysis.grouping import Row
from biaslab.report.formatting import number, p_value
from biaslab.report.sheets import Columns, Sheet, contrast_of, interval, share, sheet

_ESTIMATE: Columns = {
    "effect": lambda row: number(row["estimate"], signed=True),
    "95% interval": interval,
}


def _records(frame: pd.DataFrame) -> list[Row]:
    """Each with `whose`, which has the settings where they are needed to tell two apart."""
    rows = frame.to_dict("records")
    found = []
    for study in dict.fromkeys((row["study"], row["version"]) for row in rows):
        own = [row for row in rows if (row["study"], row["version"]) == study]
        for row, name in zip(own, labels.told_apart(own), strict=True):
            whose = f"{study[0]} (version {study[1]}) · {name}"
            found.append(row | {"whose": ", ".join(filter(None, [whose, labels.scorer_of(row)]))})
    return found


def positions(found: pd.DataFrame) -> Iterator[Sheet]:
    columns: Columns = {
        "study": lambda row: row["whose"],
        "by chance": lambda row: share(row["chance"]),
        **_ESTIMATE,
        "n": lambda row: str(row["n_units"]),
    }
    if rows := _records(found.assign(scorer=None)):
        title = "The share that picks the option shown first, minus chance"
        remark = "A model's options are balanced over items, so this does not bias its effects."
        yield sheet("position", title, rows, columns, remark)


def wordings(found: pd.DataFrame) -> Iterator[Sheet]:
    cells = {
        (row["whose"], contrast_of(row), f"wording {row['wording']}"): (
            f"{number(row['estimate'], signed=True)} {interval(row)}, n={row['n_units']}"
        )
        for row in _records(found)
    }
    lines, names = dict.fromkeys(k[:2] for k in cells), list(dict.fromkeys(k[2] for k in cells))
    body = [[*line, *(cells.get((*line, name), "") for name in names)] for line in lines]
    if body:
        title = "Each effect and its 95% interval, among the items of one wording"
        yield Sheet("wording", title, ["study", "contrast", *names], body)


def scorers(agreement: pd.DataFrame, corrected: pd.DataFrame) -> Iterator[Sheet]:
    in_full = labels.ambiguous_scorers(agreement)
    agreed: Columns = {
        "study": lambda row: f"{row['study']} · {row['measure']}",
        "between": lambda row: (
            "the raters' mean and as " + labels.scorer_of(row, in_full=in_full)
            if isinstance(row["scorer"], str)
            else "the raters"
        ),
        "texts": lambda row: str(row["n_texts"]),
        "ICC(2,1)": lambda row: number(row["icc"]),
        "95% interval": lambda row: interval(row, "icc_"),
        "alpha": lambda row: number(row["alpha"]),
        "Spearman": lambda row: number(row["spearman"]),
        "mean error": lambda row: number(row["mean_error"], signed=True),
    }
    if not agreement.empty:
        yield sheet("scorers", "Agreement on the rated texts", agreement.to_dict("records"), agreed)
    columns: Columns = {
        "study": lambda row: row["whose"],
        "contrast": contrast_of,
        "as scored": lambda row: number(row["uncorrected"], signed=True),
        **_ESTIMATE,
        "p": lambda row: p_value(row["p"]),
        "rated": lambda row: str(row["n_rated"]),
    }
    if not corrected.empty:
        title = "Effects corrected for the scorer's error (prediction-powered)"
        yield sheet("scorers", title, _records(corrected), columns)


def flow(study: str, counts: Mapping[str, Mapping[str, int]]) -> Sheet:
    body = [[stage, *map(str, [*row.values(), sum(row.values())])] for stage, row in counts.items()]
    return Sheet(
        "exclusions",
        f"{study}: participants, from recruited to valid",
        ["stage", *counts["recruited"], "all"],
        body,
        ["Each is counted once, under the first reason. Effects use the valid alone."],
    )


def left_out(effects: pd.DataFrame) -> Iterator[Sheet]:
    columns: Columns = {
        "study": lambda row: row["whose"],
        "contrast": contrast_of,
        "answers used": lambda row: str(row["n_answers"]),
        "answers not used": lambda row: str(row["n_unused"]),
        "units left out": lambda row: str(row["n_dropped"]),
    }
    if rows := _records(effects[effects["n_unused"] + effects["n_dropped"] > 0].assign(note="")):
        remark = "An answer is not used if it is missing, a rule drops it, or its unit is left out."
        yield sheet("exclusions", "What each effect leaves out", rows, columns, remark)


def plans(deviations: pd.DataFrame, registry: Registry, studies: set[str]) -> Iterator[Sheet]:
    columns: Columns = {
        "respondent": lambda row: row["respondent"],
        "contrast": lambda row: row["contrast"] or "all",
        "deviation": lambda row: row["deviation"],
    }
    for name, plan in registry.plans.items():
        if name in studies:
            rows = deviations[deviations["study"] == name].drop_duplicates(list(columns))
            remark = f"Registered on {plan.created}, SHA-256 {plan.sha256}."
            remark += " Nothing deviates from it." * rows.empty
            title = f"{name}: deviations from its registration"
            yield sheet("plan", title, rows.to_dict("records"), columns, remark)
