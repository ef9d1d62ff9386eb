"""A heat map of effects, by respondent and paradigm."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.figure import Figure

from biaslab.analysis import labels, published, verdicts
from biaslab.analysis.grouping import Row
from biaslab.core.contrasts import Contrast
from biaslab.report.figures import style, text
from biaslab.report.figures.panels import Panel
from biaslab.report.figures.respondents import joined
from biaslab.report.units import Unit, unit_of

_PUBLISHED_LINE = "people, as published (other wording and samples)"
_FILE_COLUMN_INCHES = 1.05
_FILE_NAME_INCHES = 2.3
_COLOUR_BAR_INCHES = 1.4
_LEAST_FILE_WIDTH_INCHES = 6
_PAGE_NAME_INCHES = 1.55
_PAGE_COLUMNS = 3
_LINE_INCHES = 0.26
# Beyond this size of effect, a cell's colour is too dark for black text.
_DARK_EFFECT = 0.6
_UNCOLOURED = (verdicts.DOUBTFUL, verdicts.DESCRIPTIVE)
_FORM_OF_VERDICT = {
    verdicts.BIAS: "{}*",
    verdicts.REVERSED: "{}*",
    verdicts.DOUBTFUL: "{}?",
    verdicts.DESCRIPTIVE: "({})",
}


class _Cell(NamedTuple):
    estimate: float
    has_interval: bool
    verdict: str | None
    unit: Unit
    is_on_colour_scale: bool
    """Shares and logarithms are, since 1 is a large effect in both."""


_Cells = dict[tuple[str, str], _Cell]
"""By the names of the line and the column."""


def fingerprint(panels: Sequence[Panel]) -> Figure:
    """The whole map, with a line for each respondent."""
    cells = _cells(panels)
    lines, columns = _names(cells)
    width = _FILE_NAME_INCHES + _FILE_COLUMN_INCHES * len(columns) + _COLOUR_BAR_INCHES
    width = max(width, _LEAST_FILE_WIDTH_INCHES)
    figure, height = _heat_map(cells, lines, columns, _FILE_NAME_INCHES, _FILE_COLUMN_INCHES)
    [axes] = figure.axes
    bar = figure.colorbar(axes.collections[0], extend="both", ticks=[-1, 0, 1])
    bar.ax.set_yticklabels(["−100 pp, or\n−1 log unit", "0", "+100 pp, or\n+1 log unit"])
    height = max(height, _COLOUR_BAR_INCHES + 2 * _LINE_INCHES)
    figure.set_size_inches(width, height + text.add_title(figure, _key(cells.values()), width))
    return figure


def fingerprint_in_parts(panels: Sequence[Panel]) -> list[Figure]:
    """The map cut to fit the page, with its longer side running down. Each label is a key."""
    cells = _cells(panels)
    lines, columns = _names(cells)
    if len(columns) > len(lines):
        cells = {(column, line): cell for (line, column), cell in cells.items()}
        lines, columns = columns, lines
    figures = []
    for start in range(0, len(columns), _PAGE_COLUMNS):
        figures += _parts(cells, lines, columns[start : start + _PAGE_COLUMNS])
    return figures


def _parts(cells: _Cells, lines: list[str], columns: list[str]) -> list[Figure]:
    cells = {(line, column): cell for (line, column), cell in cells.items() if column in columns}
    lines = [line for line in lines if any((line, column) in cells for column in columns)]
    room = style.WIDTH_INCHES - _PAGE_NAME_INCHES - text.MARGIN_INCHES
    figure, height = _heat_map(cells, lines, columns, _PAGE_NAME_INCHES, room / len(columns))
    if height > style.MOST_HEIGHT_INCHES and len(lines) > 1:
        middle = len(lines) // 2
        return _parts(cells, lines[:middle], columns) + _parts(cells, lines[middle:], columns)
    figure.set_size_inches(style.WIDTH_INCHES, height)
    figure.set_label(_key([cell for (line, _), cell in cells.items() if line in lines]))
    return [figure]


def _names(cells: _Cells) -> tuple[list[str], list[str]]:
    lines = list(dict.fromkeys(line for line, _ in cells))
    columns = list(dict.fromkeys(column for _, column in cells))
    return lines, columns


def _heat_map(
    cells: _Cells, lines: list[str], columns: list[str], name_inches: float, column_inches: float
) -> tuple[Figure, float]:
    """A figure of these lines and columns, and the inches of height that it needs."""
    figure = Figure(layout="constrained")
    axes = figure.subplots()
    shades = np.full((len(lines), len(columns)), np.nan)
    for y, line in enumerate(lines):
        for x, column in enumerate(columns):
            cell = cells.get((line, column))
            if cell is None:
                continue
            if cell.is_on_colour_scale and cell.verdict not in _UNCOLOURED:
                shades[y, x] = cell.estimate
            colour = "white" if abs(shades[y, x]) > _DARK_EFFECT else "black"
            axes.text(x, y, _written(cell), ha="center", va="center", color=colour)
    edges = [np.arange(len(names) + 1) - 0.5 for names in (columns, lines)]
    axes.pcolormesh(*edges, shades, cmap="RdBu_r", vmin=-1, vmax=1, edgecolor="0.85", lw=0.5)

    headings = [text.wrapped(column, column_inches - 0.04) for column in columns]
    axes.set_xticks(range(len(columns)), headings)
    axes.tick_params(axis="x", length=0, labeltop=True, labelbottom=False)
    axes.spines["bottom"].set_visible(False)
    height = text.label_lines(axes, lines, _LINE_INCHES, name_inches)
    return figure, height + max(map(text.height_of, headings)) + text.MARGIN_INCHES


def _written(cell: _Cell) -> str:
    if math.isnan(cell.estimate):
        return "n/a"
    number = cell.unit.signed(cell.estimate)
    marked = _FORM_OF_VERDICT.get(cell.verdict or "", "{}").format(number)
    return marked if cell.has_interval else f"{marked}†"


def _key(cells: Iterable[_Cell]) -> str:
    """What the colours, units and marks of these cells mean."""
    cells = [cell for cell in cells if not math.isnan(cell.estimate)]
    sentences = ["Positive (red) is the direction of people's bias."]
    if any(cell.unit.is_share for cell in cells):
        sentences.append("pp: percentage points.")
    sentences.append("*: bias or reversed. ?: doubtful.")
    if any(cell.verdict == verdicts.DESCRIPTIVE for cell in cells):
        sentences.append("In brackets: no measure of bias.")
    if not all(cell.has_interval for cell in cells):
        sentences.append(f"†: {style.NO_INTERVAL}.")
    sentences.append("No mark: not found, or published.")
    if not all(cell.is_on_colour_scale for cell in cells):
        sentences.append("Only shares and logarithms are coloured.")
    return " ".join(sentences)


def _cells(panels: Sequence[Panel]) -> _Cells:
    """A line for each respondent, and then one with each contrast's first published effect."""
    effects = [(panel, effect) for panel in panels for effect in _headlines_if_any(panel)]
    columns = _column_names([effect for _, effect in effects])
    measured = {}
    cited = {}
    for (panel, effect), column in zip(effects, columns, strict=True):
        [contrast] = [each for each in panel.study.contrasts if each.name == effect["contrast"]]
        unit = unit_of(panel.study, contrast)
        column += f" ({unit.short})"
        line = joined("\n", panel.whose.name, labels.key_values(effect["factors"]))
        cell = _Cell(
            estimate=effect["estimate"],
            has_interval=not math.isnan(effect["ci_low"]),
            verdict=effect["verdict"],
            unit=unit,
            is_on_colour_scale=unit.is_share or contrast.transform.startswith("log"),
        )
        measured[line, column] = cell
        if contrast.published:
            cited[_PUBLISHED_LINE, column] = _as_published(cell, contrast)
    return measured | cited


def _headlines_if_any(panel: Panel) -> list[Row]:
    """A figure that names its contrasts gets those, whatever they are."""
    effects = panel.rows.to_dict("records")
    headlines = [effect for effect in effects if effect["headline"]]
    if panel.declared.contrasts or not headlines:
        return effects
    return headlines


def _column_names(effects: Sequence[Row]) -> list[str]:
    """Each effect's. Studies, versions and scorers are named only if there are several."""
    versions_by_study = defaultdict(set)
    studies_by_contrast = defaultdict(set)
    scorers_by_contrast = defaultdict(set)
    for effect in effects:
        versions_by_study[effect["study"]].add(effect["version"])
        studies_by_contrast[effect["contrast"]].add(effect["study"])
        scorers_by_contrast[effect["contrast"]].add(labels.scorer_of(effect))

    names = []
    for effect in effects:
        study = effect["study"]
        name = contrast = effect["contrast"]
        if len(versions_by_study[study]) > 1:
            name += f" v{effect['version']}"
        is_ambiguous = len(studies_by_contrast[contrast]) > 1
        if is_ambiguous or (len(versions_by_study) > 1 and not contrast.startswith(study)):
            name = f"{study}: {name}"
        if len(scorers_by_contrast[contrast]) > 1:
            name += f" {labels.scorer_of(effect)}"
        names.append(name)
    return names


def _as_published(measured: _Cell, contrast: Contrast) -> _Cell:
    effect = published.effect(contrast.published[0], contrast)
    assert effect.estimate is not None  # a source gives a number for every cell
    # A published figure was not put to our checks, so it gets no verdict of ours.
    verdict = verdicts.DESCRIPTIVE if contrast.descriptive else None
    has_interval = effect.ci_low is not None
    return measured._replace(estimate=effect.estimate, has_interval=has_interval, verdict=verdict)
