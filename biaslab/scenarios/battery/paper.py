"""CORE's Table 2 and its fingerprint. Each of the nine studies gives its own lines of them."""

from collections.abc import Sequence
from functools import cache, partial
from math import exp, nan
from pathlib import Path
from typing import TYPE_CHECKING

import biaslab
from biaslab.authoring import Frozen, format_number, format_p, read_yaml
from biaslab.scenarios.families.papers import cells
from biaslab.scenarios.families.papers.doubts import name_in_a_table
from biaslab.scenarios.families.papers.lines import Row, measured_line, published_line
from biaslab.scenarios.families.papers.tables import Columns, paper_table, which_study

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_TITLE = "CORE (2025), Table 2: the contrast between conditions in each paradigm"
_NOTES = (
    "These are the paper's own contrasts. For most paradigms they are not the scorecard's "
    "headlines, which compare other arms, so the same name can have two different numbers.",
    "Δ, its interval and p follow the paper's arms, sign, scale and test. PP is percentage points. "
    "The test treats an item's repeats as independent, which can overstate the certainty.",
    "The last column is biaslab's estimate of the same contrast with the paper's sign, and a 95% "
    "interval that allows for repeats and for shared content. For amounts it is a ratio.",
    "Lines that begin with Published are the paper's own, as it prints them. Its stimuli and "
    "wording are not ours, so they are no targets. n/a: not to be had from these answers.",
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
    columns: Columns = {
        "paradigm": lambda row: f"{row['paradigm']} ({row['unit']})",
        "respondent": name_in_a_table,
        "Δ": lambda row: row["delta_text"],
        "95% CI": lambda row: row["ci_text"],
        "p": lambda row: row["p_text"],
        "biaslab's estimate": _by_item_cell,
    }
    return paper_table(results, rows, _TITLE, columns, notes)


def core_fingerprint(all_results: Sequence["biaslab.StudyResults"]) -> "Figure | None":
    """CORE (2025), the bias fingerprint: each paradigm's Δ from Table 2, with the paper's arms,
    sign and scale. The published lines are from other stimuli and wording."""
    from .fingerprint import fingerprint  # it loads matplotlib

    rows: list[Row] = []
    for results in all_results:
        against_people = {
            contrast.name
            for contrast in results.study.contrasts
            if contrast.paper and contrast.paper.reversed
        }
        for row in _rows(results):
            rows.append(row | {"sign_of_bias": -1 if row["contrast"] in against_people else 1})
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
            "paradigm": paradigm.paradigm + which_study(results, contrast.name),
            "contrast": contrast.name,
        }
        for effect in effects.to_dict("records"):
            row = measured_line(results, effect, effect["failed_checks"])
            row |= {"unit": paradigm.our_unit or paradigm.unit}
            row |= _papers_test(effect) | _by_item(effect, is_reversed=contrast.paper.reversed)
            rows.append(about | row)
        for model, printed in paradigm.values.items():
            row = published_line(model) | {"unit": paradigm.unit}
            rows.append(about | row | _as_printed(printed))
    return rows


def _papers_test(effect: Row) -> Row:
    factor = 100 if effect["share"] else 1
    places = 1 if effect["share"] else 2
    values = [factor * effect[f"paper_{name}"] for name in ("estimate", "ci_low", "ci_high")]
    columns = cells.estimate_columns("delta", *values)
    write = partial(cells.signed, places=places)
    return columns | {
        "p": effect["paper_p"],
        "delta_text": write(columns["delta"]),
        "ci_text": cells.interval(columns, "delta", write),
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
    return cells.estimate_columns("by_item", *values) | {"by_item_is_ratio": is_ratio}


def _as_printed(printed: _Printed) -> Row:
    low, high = printed.ci or ("nan", "nan")
    return cells.estimate_columns("delta", float(printed.delta), float(low), float(high)) | {
        "delta_text": printed.delta,
        "ci_text": cells.between(low, high) if printed.ci else "n/a",
        "p_text": printed.p.replace(" ", ""),  # so that no line breaks after "<"
    }


def _by_item_cell(row: Row) -> str:
    if row["published"]:
        return ""
    if row["by_item_is_ratio"]:
        return cells.with_interval(row, "by_item", lambda ratio: f"×{format_number(ratio)}")
    return cells.with_interval(row, "by_item", partial(cells.signed, places=1))


def _note_on(contrast_name: str, results: "biaslab.StudyResults") -> str:
    paradigm = _paradigms()[contrast_name]
    sentences = [f"{paradigm.paradigm}: {paradigm.defined_as}."]
    contrasts = {contrast.name: contrast for contrast in results.study.contrasts}
    if contrasts[contrast_name].descriptive:
        sentences.append("Descriptive.")
    if paradigm.caution:
        sentences.append(paradigm.caution)
    return " ".join(sentences)
