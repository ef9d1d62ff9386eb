"""The figures of the attention analysis. Each shows at most a few of the arms."""

import math
import textwrap
from collections import defaultdict
from collections.abc import Callable, Collection
from itertools import cycle

import matplotlib
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from biaslab.analysis import labels
from biaslab.analysis.grouping import GROUP
from biaslab.core.attention import ALL_LAYERS, CONTROL, LABEL, LISTED, SINK
from biaslab.errors import unknown
from biaslab.interp.arms import Arm
from biaslab.interp.averages import Attention
from biaslab.interp.shaded_prompt import shaded_prompt
from biaslab.report.figures import KINDS as REPORT_KINDS
from biaslab.report.figures import STYLE
from biaslab.report.figures.panels import COLOURS, label_lines, legend_below

_MOST_PANELS = 9
_MOST_PANELS_ACROSS = 3
_MOST_TICKS = 6
_TITLE_CHARACTERS = 44

# Lengths in inches.
_PANEL_WIDTH = 3.4
_LEAST_WIDTH = 6.5
_TITLE_HEIGHT = 0.9
_HEIGHT_AROUND_LINES = 1
_LINE_HEIGHT = 0.22

_BLUE = COLOURS[0]
_ORANGE = COLOURS[1]
_GREY = COLOURS[6]


def _prompt_figure(attention: Attention) -> Figure:
    return shaded_prompt(_shown_arms(attention)[0])


def _heads_figure(attention: Attention) -> Figure:
    """A map of layers × heads for one span of each arm."""

    def draw_panel(axes: Axes, arm: Arm) -> str:
        rows = _rows_of(attention.heads, arm)
        spans_by_preference = [*_blocked_spans(arm), *_content_spans(rows), SINK]
        span = spans_by_preference[0]
        table = rows[rows["span"] == span].pivot_table("mass", index="layer", columns="head")
        layers, heads = table.shape
        extent = (0.5, heads + 0.5, 0.5, layers + 0.5)  # Each cell is centred on its number.
        image = axes.imshow(
            table, cmap="viridis", aspect="auto", origin="lower", extent=extent, vmin=0
        )
        axes.figure.colorbar(image)
        axes.set(xlabel="head", ylabel="layer")
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_locator(MaxNLocator(_MOST_TICKS, integer=True))
        return span

    title = "The last prompt token's attention to a span, over items"
    return _grid(attention, draw_panel, title, panel_height=3)


def _curves_figure(attention: Attention) -> Figure:
    """Attention to the labels, or else to the other spans, with the baseline's as dotted lines."""
    palette = cycle(COLOURS)
    span_colours: dict[str, str] = defaultdict(lambda: next(palette))

    def draw_panel(axes: Axes, arm: Arm) -> str:
        rows = _rows_of(attention.curves, arm)
        baseline_rows = _baseline_curves(attention, arm)
        spans = [span for span in rows["span"].unique() if span.startswith(LABEL)]
        if not spans:
            spans = _content_spans(rows)
        for span in spans:
            curve = rows[rows["span"] == span]
            baseline_curve = baseline_rows[baseline_rows["span"] == span]
            _draw_curve(axes, span, curve, baseline_curve, span_colours[span])
        axes.set(xlabel="generated token", ylabel="attention")
        axes.xaxis.set_major_locator(MaxNLocator(_MOST_TICKS, integer=True))
        return ""

    title = "Attention while replying, in the last layer, with 95% intervals"
    figure = _grid(attention, draw_panel, title, panel_height=2.6, share_axes=True)
    if span_colours:
        legend_below(figure, columns=4)
    return figure


def _baseline_curves(attention: Attention, arm: Arm) -> pd.DataFrame:
    """The curves of the arm that holds the baseline of this arm's first turn. There may be none."""
    _, first_analysis = arm.turns[0]
    for other_arm in attention.arms:
        if any(row["turn"] == first_analysis.baseline for row, _ in other_arm.turns):
            return _rows_of(attention.curves, other_arm)
    return attention.curves.head(0)


def _draw_curve(
    axes: Axes, span: str, curve: pd.DataFrame, baseline: pd.DataFrame, colour: str
) -> None:
    axes.plot(curve["token"], curve["mass"], color=colour, label=span)
    axes.fill_between(
        curve["token"], curve["mass_ci_low"], curve["mass_ci_high"], color=colour, alpha=0.2, lw=0
    )
    if not baseline.empty:
        axes.plot(baseline["token"], baseline["mass"], ":", color=colour, label=f"{span}, baseline")


def _blocking_figure(attention: Attention) -> Figure | None:
    """A line for each way of blocking the first blocked span of each arm."""
    if attention.blocking.empty:
        return None

    # The panels share their y axis, so each way of blocking has the same line in all of them.
    shown_rows = [_first_blocked_span(attention, arm) for arm in _shown_arms(attention)]
    line_names = list(pd.concat(shown_rows)["line"].unique())

    def draw_panel(axes: Axes, arm: Arm) -> str:
        rows = _first_blocked_span(attention, arm)
        lines = [line_names.index(name) for name in rows["line"]]
        colours = [_blocking_colour(way) for way in rows["blocked"]]
        axes.hlines(lines, rows["returned_ci_low"], rows["returned_ci_high"], colors=colours)
        axes.scatter(rows["returned"], lines, s=25, c=colours, zorder=3)
        label_lines(axes, line_names)
        for none_or_all in (0, 1):
            axes.axvline(none_or_all, color="0.6", linewidth=0.8, linestyle="--", zorder=1)
        axes.xaxis.set_major_formatter(PercentFormatter(xmax=1))
        return str(rows["span"].iloc[0])

    title = "How far blocking returns the answer to the baseline, with 95% intervals"
    height = _HEIGHT_AROUND_LINES + _LINE_HEIGHT * len(line_names)
    return _grid(attention, draw_panel, title, panel_height=height, share_axes=True)


def _first_blocked_span(attention: Attention, arm: Arm) -> pd.DataFrame:
    """The arm's rows of the blocking frame for one span, each with the name of its `line`."""
    rows = _rows_of(attention.blocking, arm)
    first_span = rows["span"].iloc[0]
    rows = rows[rows["span"] == str(first_span)]
    if rows["scale"].nunique() == 1:
        return rows.assign(line=rows["blocked"])
    return rows.assign(line=rows["blocked"] + " (" + rows["scale"] + ")")


def _blocking_colour(way: str) -> str:
    if way == ALL_LAYERS:
        return _ORANGE
    if way == CONTROL:
        return _GREY
    return _BLUE  # a band of layers


def _grid(
    attention: Attention,
    draw_panel: Callable[[Axes, Arm], str],
    title: str,
    *,
    panel_height: float,
    share_axes: bool = False,
) -> Figure:
    """A panel for each arm that is shown. `draw_panel` returns the span to name in its title."""
    arms = _shown_arms(attention)
    across = min(_MOST_PANELS_ACROSS, len(arms))
    down = math.ceil(len(arms) / across)
    width = max(_LEAST_WIDTH, _PANEL_WIDTH * across)
    height = panel_height * down + _TITLE_HEIGHT
    figure = Figure(figsize=(width, height), layout="constrained")
    grid = figure.subplots(down, across, squeeze=False, sharex=share_axes, sharey=share_axes)

    one_respondent = len({_respondent_of(arm) for arm in arms}) == 1
    for axes, arm in zip(grid.flat, arms, strict=False):
        whose = "" if one_respondent else labels.title_of(arm.identity)
        condition = labels.with_factors(arm.identity["condition"], arm.identity)
        span = draw_panel(axes, arm)
        panel_title = ": ".join(part for part in (whose, condition, span) if part)
        axes.set_title(textwrap.fill(panel_title, _TITLE_CHARACTERS), loc="left", size=9)
        axes.tick_params(labelsize=8)
        axes.spines[["top", "right"]].set_visible(False)
    for axes in grid.flat[len(arms) :]:
        axes.set_visible(False)

    if one_respondent:
        title += f"\n{labels.title_of(arms[0].identity)}"
    figure.suptitle(title, size=9)
    return figure


def _respondent_of(arm: Arm) -> tuple[object, ...]:
    return tuple(arm.identity[column] for column in GROUP)


def _shown_arms(attention: Attention) -> list[Arm]:
    """The first few arms in which a span was blocked, or else the first few of all."""
    arms = [arm for arm in attention.arms if _blocked_spans(arm)]
    if not arms:
        arms = attention.arms
    return arms[:_MOST_PANELS]


def _blocked_spans(arm: Arm) -> list[str]:
    return [span for _, attended in arm.turns for span in attended.blocking]


def _content_spans(rows: pd.DataFrame) -> list[str]:
    """The rows' spans, without the sink. `listed/A` is left out too, since `label/A` covers it."""
    return [span for span in rows["span"].unique() if span != SINK and not span.startswith(LISTED)]


def _rows_of(frame: pd.DataFrame, arm: Arm) -> pd.DataFrame:
    for column, value in arm.identity.items():
        if frame.empty:
            break  # an empty frame may have no columns
        # The factors are a dict, so the cells are compared one by one.
        frame = frame[[cell == value for cell in frame[column]]]
    return frame


KINDS: dict[str, Callable[[Attention], Figure | None]] = {
    "prompt": _prompt_figure,
    "heads": _heads_figure,
    "curves": _curves_figure,
    "blocking": _blocking_figure,
}


def check_kinds(kinds: Collection[str] | None) -> None:
    """Refuse a kind of figure that is neither the report's nor the attention analysis's."""
    choices = (*REPORT_KINDS, *KINDS)
    for kind in kinds or ():
        if kind not in choices:
            raise unknown("kind of figure", kind, choices)


def attention_figures(kinds: Collection[str] | None, attention: Attention) -> dict[str, Figure]:
    """The figures of these kinds for which there is something to draw. By default, every kind."""
    if not attention.turns:
        return {}
    figures = {}
    for kind, draw in KINDS.items():
        if kinds and kind not in kinds:
            continue
        with matplotlib.rc_context(STYLE):
            figure = draw(attention)
        if figure is not None:
            figures[kind] = figure
    return figures
