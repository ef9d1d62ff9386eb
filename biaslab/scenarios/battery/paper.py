"""CORE's Table 2 and its fingerprint. Each of the nine studies gives its own lines of them."""

from collections.abc import Sequence
from functools import cache
from math import exp, nan
from pathlib import Path
from typing import TYPE_CHECKING

import biaslab
from biaslab.authoring import Frozen, format_number, format_p, read_yaml
from biaslab.scenarios.families import paper_rows
from biaslab.scenarios.families.paper_rows import Row, is_missing

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_TITLE = "CORE (2025), Table 2: the contrast between conditions in each paradigm"
_NOTES = (
    "Δ, its interval and p follow the paper's arms, sign, scale and test. PP is percentage points. "
    "The test treats an item's repeats as independent, which can overstate the certainty.",
    "The last column is biaslab's estimate of the same contrast with the paper's sign, and a 95% "
    "interval that allows for repeats and for shared content. For amounts it is a ratio.",
    "Lines that begin with Published are the paper's own, as it prints them. Its stimuli and "
    "wording are not ours, so they are no targets. n/a: not to be had from these answers.",
    paper_rows.NOTE_ON_DOUBTS,
    "A descriptive contrast need not be 0 for an unbiased respondent, so it is no measure of bias.",
)


class _Printed(Frozen):
    delta: str
    ci: tuple[str, str] | None = None
    p: str


class _Paradigm(Frozen):
    paradigm: str
    unit: str
    our_unit: str = ""
    """Only where it is not the paper's."""
    defined_as: str
    caution: str = ""
    values: dict[str, _Printed]


@cache
def _paradigms() -> dict[str, _Paradigm]:
    published = read_yaml(Path(__file__).with_name("published.yaml"))
    return {contrast: _Paradigm.model_validate(entry) for contrast, entry in published.items()}


def core_table_2(results: "biaslab.StudyResults") -> "biaslab.Table":
    rows = _rows(results)
    notes = list(_NOTES)
    for contrast in dict.fromkeys(row["contrast"] for row in rows):
        notes.append(_note_on(contrast, results))
    columns: paper_rows.Columns = {
        "paradigm": lambda row: f"{row['paradigm']} ({row['unit']})",
        "respondent": paper_rows.respondent_cell,
        "Δ": lambda row: row["delta_text"],
        "95% CI": lambda row: row["ci_text"],
        "p": lambda row: row["p_text"],
        "biaslab's estimate": _by_item_cell,
    }
    return paper_rows.paper_table(rows, _TITLE, columns, notes)


def core_fingerprint(all_results: Sequence["biaslab.StudyResults"]) -> "Figure | None":
    """CORE (2025), the bias fingerprint: each paradigm's Δ from Table 2, with the paper's arms,
    sign and scale. The published lines are from other stimuli and wording."""
    from .fingerprint import fingerprint  # it loads matplotlib

    rows = []
    for results in all_results:
        rows += _rows(results)
    order = list(_paradigms())
    rows.sort(key=lambda row: order.index(row["contrast"]))
    return fingerprint(rows)


def _rows(results: "biaslab.StudyResults") -> list[Row]:
    """For each contrast that is in the paper, our lines and then the published ones."""
    rows = []
    for contrast in results.study.contrasts:
        paradigm = _paradigms().get(contrast.name)
        effects = results.effects[results.effects["contrast"] == contrast.name]
        if paradigm is None or contrast.paper is None or effects.empty:
            continue
        about = {
            "paradigm": paradigm.paradigm + paper_rows.which_study(results, contrast.name),
            "contrast": contrast.name,
        }
        for effect in paper_rows.records(effects):
            row = paper_rows.measured_row(results, effect, effect["failed_checks"])
            row |= {"unit": paradigm.our_unit or paradigm.unit}
            row |= _papers_test(effect) | _by_item(effect, is_reversed=contrast.paper.reversed)
            rows.append(about | row)
        for model, printed in paradigm.values.items():
            row = paper_rows.published_row(model) | {"unit": paradigm.unit}
            rows.append(about | row | _as_printed(printed))
    return rows


def _papers_test(effect: Row) -> Row:
    factor = 100 if effect["share"] else 1
    places = 1 if effect["share"] else 2
    delta = factor * effect["paper_estimate"]
    low = factor * effect["paper_ci_low"]
    high = factor * effect["paper_ci_high"]

    def write(value: float) -> str:
        return paper_rows.signed(value, places)

    return {
        "delta": delta,
        "ci_low": low,
        "ci_high": high,
        "p": effect["paper_p"],
        "delta_text": write(delta),
        "ci_text": "n/a" if is_missing(low) else paper_rows.interval(write(low), write(high)),
        "p_text": format_p(effect["paper_p"]),
    }


def _by_item(effect: Row, *, is_reversed: bool) -> Row:
    """Our estimate with the paper's sign: in percentage points, or as a ratio if it is of logs."""
    values = [effect["estimate"], effect["ci_low"], effect["ci_high"]]
    if is_reversed:
        values = [-effect["estimate"], -effect["ci_high"], -effect["ci_low"]]
    is_ratio = effect["transform"] in ("log", "log1p")
    if is_ratio:
        # exp() of more than about 700 is no float, and a wild interval can reach that far.
        values = [exp(value) if abs(value) < 700 else nan for value in values]
    elif effect["share"]:
        values = [100 * value for value in values]
    columns = dict(zip(("by_item", "by_item_ci_low", "by_item_ci_high"), values, strict=True))
    return columns | {"by_item_is_ratio": is_ratio}


def _as_printed(printed: _Printed) -> Row:
    low, high = printed.ci or ("nan", "nan")
    return {
        "delta": float(printed.delta),
        "ci_low": float(low),
        "ci_high": float(high),
        "delta_text": printed.delta,
        "ci_text": paper_rows.interval(low, high) if printed.ci else "n/a",
        "p_text": printed.p.replace(" ", ""),  # so that no line breaks after "<"
    }


def _by_item_cell(row: Row) -> str:
    if row["published"]:
        return ""
    if row["by_item_is_ratio"]:
        return paper_rows.with_interval(row, "by_item", lambda ratio: f"×{format_number(ratio)}")
    return paper_rows.with_interval(row, "by_item", lambda points: paper_rows.signed(points, 1))


def _note_on(contrast_name: str, results: "biaslab.StudyResults") -> str:
    paradigm = _paradigms()[contrast_name]
    sentences = [f"{paradigm.paradigm}: {paradigm.defined_as}."]
    contrasts = {contrast.name: contrast for contrast in results.study.contrasts}
    if contrasts[contrast_name].descriptive:
        sentences.append("Descriptive.")
    if paradigm.caution:
        sentences.append(paradigm.caution)
    return " ".join(sentences)
