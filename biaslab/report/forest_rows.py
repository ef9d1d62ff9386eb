"""Where the page's own figure of effects puts each mark. `forest.html` draws it."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from matplotlib.ticker import EngFormatter, MaxNLocator

from biaslab.report.anchors import anchor
from biaslab.report.scorecard.cells import Cell
from biaslab.report.scorecard.grid import Line, Scorecard

_MARGIN = 7
"""The percentage of the width that stays free at each end, for the outer ticks' labels."""


class Tick(NamedTuple):
    place: float
    label: str


class ForestRow(NamedTuple):
    """Places are percentages of the figure's width. They are None where there is no such mark."""

    id: str
    name: str
    cell: Cell
    estimate: float | None
    low: float | None
    high: float | None


@dataclass(frozen=True)
class Panel:
    line: Line
    rows: list[ForestRow]
    ticks: list[Tick]
    zero: float


def row_anchor(line: Line, column: str) -> str:
    key = (line.study, line.version, line.contrast.name, line.levels, line.scorer)
    return anchor("effect", *key, column)


def panel(line: Line, card: Scorecard) -> Panel:
    """The line's cells on one axis, which reaches from tick to tick and includes 0."""
    cells = {column.name: line.cells[column.name] for column in card.columns_in([line])}
    values = [0.0]
    for cell in cells.values():
        values += [line.unit.shown(value) for value in (cell.estimate, cell.low, cell.high)]
    values = [value for value in values if math.isfinite(value)]
    if max(values) == min(values):
        values = [-1, 1]
    tick_values = MaxNLocator(nbins=4, steps=[1, 2, 5]).tick_values(min(values), max(values))
    least, greatest = tick_values[0], tick_values[-1]

    def place_of(shown_value: float) -> float:
        fraction = (shown_value - least) / (greatest - least)
        return round(float(_MARGIN + (100 - 2 * _MARGIN) * fraction), 1)

    def mark_at(value: float) -> float | None:
        return place_of(line.unit.shown(value)) if math.isfinite(value) else None

    rows = []
    for name, cell in cells.items():
        places = [mark_at(value) for value in (cell.estimate, cell.low, cell.high)]
        rows.append(ForestRow(row_anchor(line, name), name, cell, *places))
    ticks = [Tick(place_of(value), _tick_label(value)) for value in tick_values]
    return Panel(line, rows, ticks, zero=place_of(0))


def _tick_label(value: float) -> str:
    return EngFormatter(sep="")(value) if abs(value) >= 1000 else f"{round(value, 12):zg}"
