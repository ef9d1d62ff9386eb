"""The sheets about one respondent in one study: effects, means and status rates."""

import json
from collections.abc import Hashable, Iterator
from dataclasses import replace
from typing import NamedTuple

import pandas as pd

from biaslab.analysis import labels
from biaslab.analysis.grouping import GROUP, Row
from biaslab.analysis.live_groups import SAME_CAST
from biaslab.analysis.tables import STATUSES
from biaslab.report import effect_sheets
from biaslab.report.sheets import Sheet, crossed_sheet, share
from biaslab.report.shown import Shown

# Advice is given when its statuses together make up more than this share of the observations.
_SHARE_THAT_NEEDS_ADVICE = 0.1
_ADVICE_FOR_STATUSES = {
    ("truncated",): (
        "Many replies were cut off: raise sampling.max_tokens, or sampling.reasoning_tokens for a "
        "model that reasons."
    ),
    ("unparsed", "ambiguous"): "Many could not be read: `biaslab export --table turns` has them.",
}


class Respondent(NamedTuple):
    """One respondent in one version of one study, in one setting."""

    group: Row
    sheets: list[Sheet]


def respondents(shown: Shown) -> Iterator[Respondent]:
    """The sheets of every respondent in every study, each marked with whose it is."""
    effects = _rows_by_group(shown.effects)
    summaries = _rows_by_group(shown.summaries)
    statuses = _rows_by_group(shown.statuses)
    casts_with_effects = set(shown.effects[SAME_CAST].itertuples(index=False, name=None))
    # A live group as a whole may have only derived values, and so no status rates.
    for key in statuses | effects | summaries:
        group: Row = dict(zip(GROUP, key, strict=True))
        if key in effects:
            group_sheets = list(_effect_sheets(effects[key]))
        else:
            others_have_effects = tuple(group[name] for name in SAME_CAST) in casts_with_effects
            group_sheets = [_no_effect_sheet(others_have_effects=others_have_effects)]
        if key in summaries:
            group_sheets += _summary_sheets(summaries[key])
        if key in statuses:
            group_sheets.append(_status_sheet(statuses[key]))
        setting = labels.setting_of(group)
        has_sampling = any(json.loads(group["sampling"]).values())
        if has_sampling:  # a model may not have taken all of it, which the methods tell
            setting += " requested"
        whose = labels.title_of(group)
        yield Respondent(group, [replace(s, whose=whose, setting=setting) for s in group_sheets])


def _rows_by_group(frame: pd.DataFrame) -> dict[tuple[Hashable, ...], pd.DataFrame]:
    return dict(iter(frame.groupby(GROUP, sort=False)))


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


def _no_effect_sheet(*, others_have_effects: bool) -> Sheet:
    reason = "No effect: the study has no contrast among the conditions that were run."
    if others_have_effects:
        reason = "No effect: the study's contrasts are about other players, or the whole group."
    return Sheet("effects", "Effects", notes=[reason])


def _effect_sheets(effects: pd.DataFrame) -> Iterator[Sheet]:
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
        unit = row["units"]
        header = row["summary"] if unit.is_share else f"{row['summary']} ({unit.short})"
        cells[condition, header] = unit.mean(row["estimate"])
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
    answered = status_counts(rates)["answered"]
    remark = f"{answered} of these {total} observations were answered ({share(answered / total)})."
    return " ".join([remark, *advice_on(rates)])


def status_counts(rates: pd.DataFrame) -> dict[str, int]:
    """How many observations have each status, from some rows of the status rates."""
    return {status: round((rates[status] * rates["n"]).sum()) for status in STATUSES}


def advice_on(rates: pd.DataFrame) -> Iterator[str]:
    """What to do if many of one respondent's replies in one study were not read."""
    counts = status_counts(rates)
    for statuses, advice in _ADVICE_FOR_STATUSES.items():
        affected = sum(counts[status] for status in statuses)
        if affected > _SHARE_THAT_NEEDS_ADVICE * sum(counts.values()):
            yield advice
