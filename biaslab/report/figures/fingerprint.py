"""A heat map of effects, with a line for each respondent and a column for each paradigm."""

import textwrap
from collections import defaultdict
from typing import NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from biaslab.analysis import labels, published, verdicts
from biaslab.analysis.grouping import Row
from biaslab.core.contrasts import Contrast
from biaslab.report.figures.panels import Panel

_PUBLISHED_LINE = "people, as published (other wording and samples)"
_LINE_NAME_CHARACTERS = 30
# Beyond this size of effect, a cell's colour is too dark for black text.
_DARK_EFFECT = 0.6
_UNCOLOURED = (verdicts.DOUBTFUL, verdicts.DESCRIPTIVE)
_FORM_OF_VERDICT = {
    verdicts.BIAS: "{}*",
    verdicts.REVERSED: "{}*",
    verdicts.DOUBTFUL: "{}?",
    verdicts.DESCRIPTIVE: "({})",
}


class _Place(NamedTuple):
    line: str
    column: str


def fingerprint(panels: list[Panel]) -> Figure:
    cells = _measured_cells(panels)
    cells |= _published_cells(cells, panels)
    lines = list(dict.fromkeys(place.line for place in cells))
    columns = list(dict.fromkeys(place.column for place in cells))

    width_inches = 3.8 + 0.75 * len(columns)
    height_inches = 2.8 + 0.6 * len(lines)
    figure = Figure(figsize=(width_inches, height_inches), layout="constrained")
    axes = figure.subplots()

    estimates = np.full((len(lines), len(columns)), np.nan)
    for place, effect in cells.items():
        x = columns.index(place.column)
        y = lines.index(place.line)
        if effect["verdict"] not in _UNCOLOURED:
            estimates[y, x] = effect["estimate"]
        _write_estimate(axes, x, y, effect)
    image = axes.imshow(estimates, cmap="RdBu_r", vmin=-1, vmax=1, aspect="auto")

    axes.set_xticks(range(len(columns)), columns, rotation=35, ha="right")
    axes.set_yticks(range(len(lines)), [_wrapped(line) for line in lines], fontsize=9)
    axes.set_title(_title(cells), fontsize=9)
    figure.colorbar(image, extend="both", label="Difference in share,\nor log ratio")
    return figure


def _title(cells: dict[_Place, Row]) -> str:
    lines = [
        "Positive is the direction of people's bias.",
        "*: bias or reversed.  ?: doubtful.  No mark: not found, or published.",
    ]
    if any(effect["verdict"] == verdicts.DESCRIPTIVE for effect in cells.values()):
        lines.append("In brackets: no measure of bias.")
    return "\n".join(lines)


def _measured_cells(panels: list[Panel]) -> dict[_Place, Row]:
    """Each effect by its place in the map.

    Different settings get a line each. Different studies, versions and scorers of a contrast get a
    column each. They are named only if there are several.
    """
    effects = pd.concat([_headlines_if_any(panel) for panel in panels]).to_dict("records")
    settings = {labels.setting_of(effect) for effect in effects}
    studies = {effect["study"] for effect in effects}
    study_versions = {(effect["study"], effect["version"]) for effect in effects}
    studies_by_contrast = defaultdict(set)
    scorers_by_contrast = defaultdict(set)
    for effect in effects:
        studies_by_contrast[effect["contrast"]].add(effect["study"])
        scorers_by_contrast[effect["contrast"]].add(labels.scorer_of(effect))

    cells = {}
    for effect in effects:
        line = _line_name(effect, with_setting=len(settings) > 1)
        column = _column_name(effect, with_version=len(study_versions) > len(studies))
        is_ambiguous = len(studies_by_contrast[effect["contrast"]]) > 1
        if is_ambiguous or (len(studies) > 1 and effect["study"] != effect["contrast"]):
            column = f"{effect['study']}: {column}"
        if len(scorers_by_contrast[effect["contrast"]]) > 1:
            column = f"{column} {labels.scorer_of(effect)}"
        cells[_Place(line, column)] = effect
    return cells


def _headlines_if_any(panel: Panel) -> pd.DataFrame:
    """A figure that names its contrasts gets those, whatever they are."""
    is_headline = panel.rows["headline"].astype(bool)
    if panel.declared.contrasts or not is_headline.any():
        return panel.rows
    return panel.rows[is_headline]


def _line_name(effect: Row, *, with_setting: bool) -> str:
    parts = [labels.respondent_of(effect), labels.key_values(effect["factors"])]
    if with_setting:
        parts.append(labels.setting_of(effect))
    return "\n".join(part for part in parts if part)


def _column_name(effect: Row, *, with_version: bool) -> str:
    name: str = effect["contrast"]
    if with_version:
        name += f" v{effect['version']}"
    if effect["transform"].startswith("log"):
        name += " [log]"
    return name


def _published_cells(measured: dict[_Place, Row], panels: list[Panel]) -> dict[_Place, Row]:
    """A line for people, with the first published effect of each contrast that cites any."""
    contrasts: dict[tuple[str, str], Contrast] = {}
    for panel in panels:
        for declared in panel.study.contrasts:
            contrasts[panel.study.name, declared.name] = declared

    cells = {}
    for place, effect in measured.items():
        contrast = contrasts.get((effect["study"], effect["contrast"]))
        if contrast and contrast.published:
            cells[_Place(_PUBLISHED_LINE, place.column)] = _published_effect(contrast)
    return cells


def _published_effect(contrast: Contrast) -> Row:
    effect = published.effect(contrast.published[0], contrast)
    # A published figure was not put to our checks, so it gets no verdict of ours.
    verdict = verdicts.DESCRIPTIVE if contrast.descriptive else None
    return {"estimate": effect.estimate, "verdict": verdict}


def _write_estimate(axes: Axes, x: int, y: int, effect: Row) -> None:
    estimate = effect["estimate"]
    verdict = effect["verdict"]
    if pd.isna(estimate):
        axes.text(x, y, "n/a", ha="center", va="center")
        return
    text = _FORM_OF_VERDICT.get(verdict, "{}").format(f"{estimate:+z.2f}")
    is_dark = abs(estimate) > _DARK_EFFECT and verdict not in _UNCOLOURED
    axes.text(x, y, text, ha="center", va="center", color="white" if is_dark else "black")


def _wrapped(name: str) -> str:
    """The name with its long lines broken, and the breaks that it already has kept."""
    return "\n".join(textwrap.fill(part, _LINE_NAME_CHARACTERS) for part in name.split("\n"))
