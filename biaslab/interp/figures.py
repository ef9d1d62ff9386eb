"""The figures of the attention analysis. Each shows at most a few of the arms."""

import math
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

import matplotlib
import pandas as pd
from matplotlib.figure import Figure, FigureBase

from biaslab.analysis import labels
from biaslab.errors import unknown
from biaslab.interp import panels
from biaslab.interp.arms import Arm
from biaslab.interp.averages import Attention
from biaslab.interp.shaded_prompt import shaded_prompt
from biaslab.report.figures import KINDS as REPORT_KINDS
from biaslab.report.figures import text
from biaslab.report.figures.layout import columns_for
from biaslab.report.figures.style import STOCK_STYLE, WIDTH_INCHES
from biaslab.report.names import Names, named
from biaslab.store.reads import OBSERVATION_COLUMNS

_MOST_PANELS = 9
_MOST_PANELS_ON_THE_PAGE = 4
_PROMPT_WIDTH_INCHES = 7.2
_PROMPT_CAPTION = "One prompt, shaded by the attention of its last token."


class _Kind(NamedTuple):
    draw: Callable[[FigureBase, Attention, Arm], float]
    caption: str


_PANEL_KINDS = {
    "heads": _Kind(panels.heads, "The last prompt token's attention to a span, over items."),
    "curves": _Kind(panels.curves, "Attention while replying, in the last layer."),
    "blocking": _Kind(panels.blocking, "How far blocking returns the answer to the baseline."),
}
KINDS = ("prompt", *_PANEL_KINDS)


def check_kinds(kinds: Collection[str] | None) -> None:
    """Refuse a kind of figure that is neither the report's nor the attention analysis's."""
    choices = (*REPORT_KINDS, *KINDS)
    for kind in kinds or ():
        if kind not in choices:
            raise unknown("kind of figure", kind, choices)


def attention_figures(
    kinds: Collection[str] | None, attention: Attention, names: Names | None = None
) -> dict[str, Figure]:
    """The figures of these kinds for which there is something to draw. By default, every kind."""
    if not attention.turns:
        return {}
    names = names or _names_in(attention)
    arms = _arms_by_preference(attention)
    figures = {}
    with matplotlib.rc_context(STOCK_STYLE):
        if not kinds or "prompt" in kinds:
            figures["prompt"] = _prompt(arms[0], names, _PROMPT_WIDTH_INCHES)
        for kind in _panel_kinds_of(attention):
            if not kinds or kind in kinds:
                figures[kind] = _grid(kind, attention, arms[:_MOST_PANELS], names)
    return figures


def attention_for_the_page(attention: Attention, names: Names) -> dict[str, Figure]:
    """Each panel as a narrow figure of its own, whose label is its caption."""
    if not attention.turns:
        return {}
    arms = _arms_by_preference(attention)[:_MOST_PANELS_ON_THE_PAGE]
    with matplotlib.rc_context(STOCK_STYLE):
        figures = {"prompt": _prompt(arms[0], names, WIDTH_INCHES)}
        for kind in _panel_kinds_of(attention):
            for number, arm in enumerate(arms, 1):
                figure = Figure(layout="constrained")
                figure.set_size_inches(WIDTH_INCHES, _draw(figure, kind, attention, arm, names))
                caption = _PANEL_KINDS[kind].caption
                if number == len(arms) < len(attention.arms):
                    caption += (
                        f" The page has this figure for only {len(arms)} of the "
                        f"{len(attention.arms)} arms. With --kind {kind}, the option --figure "
                        f"draws up to {_MOST_PANELS}."
                    )
                figure.set_label(caption)
                figures[f"{kind}-{number}"] = figure
    return figures


def _names_in(attention: Attention) -> Names:
    """An arm has those columns of an observation that say who played. The others stay empty."""
    arms = pd.DataFrame([arm.identity for arm in attention.arms])
    return named(arms.reindex(columns=list(OBSERVATION_COLUMNS)))


def _arms_by_preference(attention: Attention) -> list[Arm]:
    """The arms in which a span was blocked, or else all."""
    return [arm for arm in attention.arms if panels.blocked_spans(arm)] or attention.arms


def _panel_kinds_of(attention: Attention) -> list[str]:
    return [kind for kind in _PANEL_KINDS if kind != "blocking" or not attention.blocking.empty]


def _title_of(arm: Arm, names: Names) -> str:
    condition = labels.with_factors(arm.identity["condition"], arm.identity)
    return f"{labels.title_of(names.in_row(arm.identity))}\n{condition}"


def _prompt(arm: Arm, names: Names, width: float) -> Figure:
    figure = shaded_prompt(arm, _title_of(arm, names), width)
    figure.set_label(_PROMPT_CAPTION)
    return figure


def _draw(canvas: FigureBase, kind: str, attention: Attention, arm: Arm, names: Names) -> float:
    """One titled panel. Returns the inches of height that it needs."""
    title_height = text.add_title(canvas, _title_of(arm, names))
    return title_height + _PANEL_KINDS[kind].draw(canvas, attention, arm)


def _grid(kind: str, attention: Attention, arms: Sequence[Arm], names: Names) -> Figure:
    columns = columns_for(len(arms))
    rows = math.ceil(len(arms) / columns)
    figure = Figure(layout="constrained")
    grid = figure.add_gridspec(rows, columns)
    heights = []
    for place, arm in enumerate(arms):
        canvas = figure.add_subfigure(grid[place])
        heights.append(_draw(canvas, kind, attention, arm, names))
    if kind != "heads":  # whose panels each have a colour bar
        _share_value_axis(figure, kind)

    caption = _PANEL_KINDS[kind].caption
    if len(arms) < len(attention.arms):
        caption += f" Drawn: {len(arms)} of the {len(attention.arms)} arms."
    figure.set_label(caption)
    width = columns * WIDTH_INCHES
    figure.set_size_inches(width, rows * max(heights) + text.add_title(figure, caption, width))
    return figure


def _share_value_axis(figure: Figure, kind: str) -> None:
    first, *others = figure.axes
    for axes in others:
        if kind == "blocking":
            axes.sharex(first)
        else:
            axes.sharey(first)
    first.autoscale(axis="x" if kind == "blocking" else "y")
