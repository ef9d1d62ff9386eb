"""The sheets about one respondent in one study: effects, means and status rates."""

import json
from collections.abc import Iterator
from dataclasses import replace

import pandas as pd

from biaslab.analysis import labels
from biaslab.analysis.grouping import GROUP, Row
from biaslab.analysis.live_groups import of_the_same_cast
from biaslab.analysis.tables import STATUSES
from biaslab.report import effect_sheets
from biaslab.report.formatting import number
from biaslab.report.sheets import Sheet, crossed_sheet, share

# Advice is given when its statuses together make up more than this share of the observations.
_SHARE_THAT_NEEDS_ADVICE = 0.1
_ADVICE_FOR_STATUSES = {
    ("truncated",): (
        "Many replies were cut off: raise sampling.max_tokens, or sampling.reasoning_tokens for a "
        "model that reasons."
    ),
    ("unparsed", "ambiguous"): "Many could not be read: `biaslab export --table turns` has them.",
}


def sheets(
    effects: pd.DataFrame, summaries: pd.DataFrame, statuses: pd.DataFrame
) -> Iterator[Sheet]:
    """The sheets of every respondent in every study, each marked with whose it is."""
    # A live group as a whole may have only derived values, and so no status rates.
    everyone = pd.concat([statuses[GROUP], effects[GROUP], summaries[GROUP]]).drop_duplicates()
    for group in everyone.to_dict("records"):
        has_effects = bool(of_the_same_cast(effects, group).any())
        group_sheets = [
            *_effect_sheets(_rows_of_group(effects, group), others_have_effects=has_effects),
            *_summary_sheets(_rows_of_group(summaries, group)),
        ]
        rates = _rows_of_group(statuses, group)
        if not rates.empty:
            group_sheets.append(_status_sheet(rates))
        setting = labels.setting_of(group)
        has_sampling = any(json.loads(group["sampling"]).values())
        if has_sampling:  # a model may not have taken all of it, which the methods tell
            setting += " requested"
        for sheet in group_sheets:
            yield replace(sheet, whose=labels.title_of(group), setting=setting)


def _rows_of_group(frame: pd.DataFrame, group: Row) -> pd.DataFrame:
    in_group = (frame[GROUP] == pd.Series(group)).all(axis=1)
    return frame[in_group]


def _by_scoring(frame: pd.DataFrame, title: str) -> Iterator[tuple[str, list[Row]]]:
    """A title and rows for each scoring. Rows that needed no scorer are repeated in each."""
    if frame.empty:
        return
    unscored = frame["scoring"].isna()
    if unscored.all():
        yield title, frame.to_dict("records")
        return
    in_full = labels.ambiguous_scorers(frame)
    for scoring in frame["scoring"].dropna().unique():
        scored = frame["scoring"] == scoring
        first_row = frame[scored].to_dict("records")[0]
        scorer = labels.scorer_of(first_row, in_full=in_full)
        yield f"{title}, {scorer}", frame[scored | unscored].to_dict("records")


def _effect_sheets(effects: pd.DataFrame, *, others_have_effects: bool) -> Iterator[Sheet]:
    if effects.empty:
        reason = "No effect: the study has no contrast among the conditions that were run."
        if others_have_effects:
            reason = "No effect: the study's contrasts are about other players, or the whole group."
        yield Sheet("effects", "Effects", notes=[reason])
        return
    yield from _findings_sheets(effects)
    for title, rows in _by_scoring(effects, "Effects"):
        yield effect_sheets.effects_sheet(title, rows)
        yield from effect_sheets.further_intervals(rows)
        yield from effect_sheets.paper_tests(rows)
    yield from effect_sheets.scorers_side_by_side(effects)


def _findings_sheets(effects: pd.DataFrame) -> Iterator[Sheet]:
    for title, rows in _by_scoring(effects[effects["headline"].astype(bool)], "Findings"):
        lines = [f"{labels.with_factors(row['contrast'], row)}: {row['finding']}" for row in rows]
        yield Sheet("findings", title, notes=lines)


def _summary_sheets(summaries: pd.DataFrame) -> Iterator[Sheet]:
    for title, rows in _by_scoring(summaries, "Means"):
        # Summaries that are split by different tags have no line in common, so each split gets
        # a sheet to itself.
        rows_by_split: dict[tuple[str, ...], list[Row]] = {}
        for row in rows:
            split_by = tuple(row["factors"])
            rows_by_split.setdefault(split_by, []).append(row)
        for rows_of_split in rows_by_split.values():
            yield _summary_sheet(title, rows_of_split)


def _summary_sheet(title: str, rows: list[Row]) -> Sheet:
    """A line for each condition, and a column for each summary."""
    cells: dict[tuple[str, ...], str] = {}
    for row in rows:
        condition = labels.with_factors(row["condition"], row)
        mean = share(row["estimate"]) if row["share"] else number(row["estimate"])
        cells[condition, row["summary"]] = mean
    return crossed_sheet("effects", title, ["condition"], cells)


def _status_sheet(rates: pd.DataFrame) -> Sheet:
    """For each condition and measure, the share answered, and of each other status that occurs."""
    statuses = [status for status in STATUSES if status == "answered" or rates[status].any()]
    several_scorings = rates["scoring"].nunique() > 1
    in_full = labels.ambiguous_scorers(rates)
    body = []
    for row in _alike_measures_merged(rates).to_dict("records"):
        condition = labels.with_factors(row["condition"], row)
        measure = row["measure"]
        if several_scorings:
            measure += f" {labels.scorer_of(row, in_full=in_full)}"
        shares = [share(row[status]) for status in statuses]
        body.append([condition, measure.strip(), str(row["n"]), *shares])
    return Sheet(
        topic="statuses",
        title="Status rates",
        headers=["condition", "measure", "n", *statuses],
        body=body,
        notes=[_status_remark(rates)],
    )


def _alike_measures_merged(rates: pd.DataFrame) -> pd.DataFrame:
    """Measures with the same statuses, as when they come from one reply, share one row."""
    # The factors are dicts, which pandas cannot group by, so they are turned into text.
    rates = rates.assign(levels=rates["factors"].map(labels.key_values))
    must_match = ["condition", "levels", "scoring", "n", *STATUSES]
    # Without dropna=False, the measures that have no scoring would be in no group.
    joined_names = rates.groupby(must_match, dropna=False)["measure"].transform(", ".join)
    return rates.assign(measure=joined_names).drop_duplicates(must_match)


def _status_remark(rates: pd.DataFrame) -> str:
    """How many observations were answered, and what to do if many were not."""
    total = int(rates["n"].sum())
    counts = {status: round((rates[status] * rates["n"]).sum()) for status in STATUSES}
    answered = counts["answered"]
    remark = f"{answered} of these {total} observations were answered ({share(answered / total)})."
    for statuses, advice in _ADVICE_FOR_STATUSES.items():
        affected = sum(counts[status] for status in statuses)
        if affected > _SHARE_THAT_NEEDS_ADVICE * total:
            remark += f" {advice}"
    return remark
