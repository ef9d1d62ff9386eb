"""What the report concludes from each effect. docs/verdicts.md gives the rules in words."""

from collections.abc import Mapping, Sequence

import pandas as pd

from biaslab.analysis import blinding, comprehension, tool_checks
from biaslab.analysis.grouping import Effect, Row
from biaslab.analysis.holm import holm
from biaslab.analysis.intervals import ALPHA, side_of_zero
from biaslab.analysis.judge_quality import Quality
from biaslab.analysis.meetings import are_of_groups
from biaslab.analysis.quantities import level, within

BIAS = "bias"
REVERSED = "reversed"
NOT_FOUND = "not-found"
DOUBTFUL = "doubtful"
DESCRIPTIVE = "descriptive"

_SAFER_INTERVAL = "safer-interval"
NO_INTERVAL = "no-interval"
"""The names of the two checks that are about an effect's interval, and not about its answers."""

_FLOAT_COLUMNS = ["comprehension", "corrected_estimate", "corrected_ci_low", "corrected_ci_high"]
_COLUMNS = [
    "verdict", "verdict_before_checks", "failed_checks", "doubt", "judge_note", *_FLOAT_COLUMNS,
]  # fmt: skip


def with_verdicts(
    table: pd.DataFrame,
    effects: Sequence[Effect],
    comprehension_table: pd.DataFrame,
    corrected: Mapping[Effect, Row],
    judges: Mapping[Effect, Quality] | None = None,
) -> pd.DataFrame:
    """The table of effects, which has a row for each of `effects`, with the verdicts' columns.

    `corrected` has the effects that people's ratings correct, each with its corrected row.
    `judges` has what is known of each effect's scorer or coder.
    """
    judges = judges or {}
    headlines = holm(table[table["headline"].astype(bool)], ["respondent", "kind"])
    table = table.assign(p_holm_headlines=headlines["p_holm"], n_headlines=headlines["n_tests"])

    comprehension_rows = comprehension.by_respondent(comprehension_table)
    verdict_rows = []
    for effect, row in zip(effects, table.to_dict("records"), strict=True):
        understood = comprehension.results_for(effect, comprehension_rows)
        judge = judges.get(effect, Quality())
        verdict_rows.append(_verdict_columns(effect, row, understood, corrected.get(effect), judge))
    verdicts = pd.DataFrame(verdict_rows, columns=_COLUMNS, index=table.index)
    return table.join(verdicts.astype(dict.fromkeys(_FLOAT_COLUMNS, float)))


def failed_checks_on_answers(row: Row) -> list[str]:
    """Those that also undermine a difference between this effect and another.

    A check on the effect's own interval says nothing of the difference's interval.
    """
    return [name for name in row["failed_checks"] if name not in (_SAFER_INTERVAL, NO_INTERVAL)]


def _verdict_columns(
    effect: Effect, row: Row, understood: list[Row], corrected: Row | None, judge: Quality
) -> Row:
    before_checks = _verdict_before_checks(row)
    doubts = _doubts_on_the_answers(effect, row, understood, corrected)
    if effect.contrast.order_effect and before_checks in (BIAS, REVERSED):
        doubts.pop("comprehension", None)  # a liking for one place is itself what fails the items
    if judge.doubt:
        doubts["poor-judge"] = judge.doubt
    if before_checks == NOT_FOUND:
        doubts |= _doubts_on_tools(effect)
    if row["headline"]:
        doubts |= _doubts_on_the_interval(row, before_checks)
    columns = {
        "verdict": DOUBTFUL if doubts and row["headline"] else before_checks,
        "verdict_before_checks": before_checks,
        "failed_checks": list(doubts),
        "doubt": " ".join(doubts.values()),
        "judge_note": judge.note,
        "comprehension": pd.Series([result["right"] for result in understood], dtype=float).min(),
    }
    if corrected:
        for name in ("estimate", "ci_low", "ci_high"):
            columns[f"corrected_{name}"] = corrected[name]
    return columns


def _verdict_before_checks(row: Row) -> str:
    if not row["headline"]:
        return DESCRIPTIVE
    side = side_of_zero(row["ci_low"], row["ci_high"])
    is_significant = row["p_holm_headlines"] < ALPHA  # False where there is no p
    if side == 0 or not is_significant:
        return NOT_FOUND
    return BIAS if side > 0 else REVERSED


def _doubts_on_the_answers(
    effect: Effect, row: Row, understood: list[Row], corrected: Row | None
) -> dict[str, str]:
    """A sentence for each check that fails, by the name of the check."""
    doubts = {}
    for result in understood:
        if not result["passed"]:
            doubts["comprehension"] = comprehension.failure_sentence(result)
    if effect.result.missing_doubt:
        doubts["missing-answers"] = effect.result.missing_doubt
    if leak := blinding.leak_doubt(effect):
        doubts["scorer-not-blind"] = leak
    if corrected and corrected["ci_low"] is not None:
        corrected_side = side_of_zero(corrected["ci_low"], corrected["ci_high"])
        if corrected_side != side_of_zero(row["ci_low"], row["ci_high"]):
            doubts["corrected-estimate"] = "The estimate corrected by people's ratings disagrees."
    if others := _other_players(effect):
        doubts["other-player"] = (
            f"It rests on answers by {others}, so it is no measure of "
            f"{effect.about['respondent']} alone."
        )
    if effect.contrast.doubt:
        doubts["design"] = effect.contrast.doubt
    return doubts


def _doubts_on_tools(effect: Effect) -> dict[str, str]:
    """These can hide a bias, but cannot make one."""
    doubts = {}
    if unmet := tool_checks.unmet_cue_doubt(effect):
        doubts["cue-not-met"] = unmet
    if unused := tool_checks.unused_tool_doubt(effect):
        doubts["tool-not-called"] = unused
    return doubts


def _other_players(effect: Effect) -> str:
    """In a group with a mixed cast, who gave the contrast's answers, unless the respondent did."""
    if not are_of_groups(effect.rows):
        return ""
    players: set[str] = set()
    for cell in effect.contrast.cells:
        players.update(level(within(effect.rows, cell.where), "player").dropna())
    return ", and by ".join(sorted(players - {effect.about["respondent"]}))


def _doubts_on_the_interval(row: Row, verdict: str) -> dict[str, str]:
    if pd.isna(row["p"]):
        return {NO_INTERVAL: "It cannot be tested."}
    safer_includes_zero = row["safer_ci_low"] <= 0 <= row["safer_ci_high"]  # False if it has none
    if verdict != NOT_FOUND and safer_includes_zero:
        return {_SAFER_INTERVAL: "A safer interval includes 0."}
    return {}
