"""People beside models: a small panel for each contrast, on that contrast's own scale."""

import textwrap
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import EngFormatter, MaxNLocator

from biaslab.analysis import labels, published
from biaslab.analysis.grouping import Effect, scoring_key
from biaslab.analysis.intervals import Interval, Limits
from biaslab.core.contrasts import Contrast
from biaslab.core.hashing import canonical
from biaslab.core.live_filing import MIXED
from biaslab.report.figures.panels import COLOURS, label_lines
from biaslab.report.sheets import with_scorer

_MOST_PANELS = 24
_TITLE_CHARACTERS = 42
_AXIS_LABEL_CHARACTERS = 45
_LINE_NAME_CHARACTERS = 28
# An axis that reaches this far has its ticks written short, as in "20k".
_LARGE_NUMBER = 10_000
# A row of panels is taller than its lines by this much, measured in lines.
_PADDING_LINES = 0.4


class _Style(NamedTuple):
    label: str
    colour: str
    marker: str


_STYLE_OF_KIND = {
    "model": _Style("model", COLOURS[0], "o"),
    "human": _Style("people", COLOURS[1], "s"),
    MIXED: _Style("groups of people and models", COLOURS[3], "^"),
    published.KIND: _Style("people, as published (other wording and sample)", COLOURS[2], "D"),
    "random": _Style("chance", COLOURS[6], "X"),
}


@dataclass(frozen=True)
class Mark:
    """One line of a panel: the result of a respondent, or of a published sample."""

    name: str
    kind: str
    effect: Interval
    """The effect minus the contrast's null value."""
    cell_means: Sequence[float]
    doubtful: bool = False


@dataclass(frozen=True)
class Strip:
    """One panel: everyone's results for one contrast."""

    title: str
    contrast: Contrast
    marks: list[Mark]
    limits: Limits | None
    """The ends of the measure's scale, if it has any."""


def strips(effects: Sequence[Effect], doubtful: Collection[Effect] = ()) -> list[Strip]:
    """A strip for each contrast that has an estimate.

    Primary contrasts come first, and then headlines. Within each of those, strips that compare
    several lines come before those that show only one.
    """
    effects_by_panel: dict[tuple[object, ...], list[Effect]] = {}
    study_versions = set()
    for effect in effects:
        about = effect.about
        study_version = (about["study"], about["version"])
        factors = canonical(_shared_factors(effect))
        key = (study_version, effect.contrast.name, factors, scoring_key(about))
        effects_by_panel.setdefault(key, []).append(effect)
        study_versions.add(study_version)

    estimable = []
    for panel_effects in effects_by_panel.values():
        first = panel_effects[0]
        strip = Strip(
            title=_strip_title(first, with_study=len(study_versions) > 1),
            contrast=first.contrast,
            marks=_marks(panel_effects, doubtful),
            limits=first.study.limits(first.contrast),
        )
        if any(mark.effect.estimate is not None for mark in strip.marks):
            estimable.append(strip)
    return sorted(estimable, key=_place_in_figure)


def _place_in_figure(strip: Strip) -> tuple[bool, bool, bool]:
    """The key by which strips are sorted, in which False comes before True."""
    is_secondary = not strip.contrast.primary
    has_one_line = len(strip.marks) < 2
    return is_secondary, strip.contrast.descriptive, has_one_line


def _shared_factors(effect: Effect) -> dict[str, str]:
    """The levels of the factors that apply to people as well. Each level gets its own panel."""
    levels = effect.about["factors"]
    return {name: levels[name] for name in levels if name not in effect.study.model_factors}


def _model_factors(effect: Effect) -> dict[str, str]:
    """The levels of the factors that apply only to models. Each level gets its own line."""
    levels = effect.about["factors"]
    return {name: levels[name] for name in levels if name in effect.study.model_factors}


def _strip_title(effect: Effect, *, with_study: bool) -> str:
    contrast = effect.contrast
    title = labels.with_factors(contrast.name, {"factors": _shared_factors(effect)})
    if contrast.transform != "none":
        title += f" [{contrast.transform}]"
    if contrast.descriptive:
        title += " (descriptive)"

    if with_study:
        study = effect.about["study"]
        version = effect.about["version"]
        if version > 1:
            title = f"{study} v{version}: {title}"
        elif study != contrast.name:
            title = f"{study}: {title}"
    return with_scorer(title, effect.about)


def _marks(effects: list[Effect], doubtful: Collection[Effect]) -> list[Mark]:
    """A mark for each effect of one contrast, and then one for each source that it cites."""
    contrast = effects[0].contrast
    respondents = labels.told_apart([effect.about for effect in effects])
    marks = []
    for effect, respondent in zip(effects, respondents, strict=True):
        mark = Mark(
            name=labels.with_factors(respondent, {"factors": _model_factors(effect)}),
            kind=effect.about["kind"],
            effect=effect.result.interval.scaled(weight=1, shift=-contrast.null),
            cell_means=effect.result.cell_means,
            doubtful=effect in doubtful,
        )
        marks.append(mark)
    for cited in contrast.published:
        mark = Mark(
            name=cited.source,
            kind=published.KIND,
            effect=published.effect(cited, contrast),
            cell_means=[cell.value for cell in cited.cells],
        )
        marks.append(mark)
    return marks


def effects(strips: list[Strip]) -> Figure:
    """Each effect with its interval."""
    title = "Effects, with 95% intervals. For a headline, positive is the direction of the bias."
    return _grid(strips, _draw_effects, title)


def _draw_effects(axes: Axes, strip: Strip) -> None:
    axes.axvline(0, color="0.6", linewidth=0.8, linestyle="--", zorder=1)
    for y, mark in enumerate(strip.marks):
        if mark.effect.estimate is None:
            _write_not_estimable(axes, y)
            continue
        style = _STYLE_OF_KIND[mark.kind]
        axes.scatter(mark.effect.estimate, y, s=30, c=style.colour, marker=style.marker, zorder=3)
        if mark.doubtful:
            place = (mark.effect.estimate, y)
            axes.annotate(
                "doubtful", place, (0, 4), textcoords="offset points", ha="center", size=7
            )
        low, high = mark.effect.ends
        if low is not None and high is not None:
            axes.hlines(y, low, high, colors=style.colour, linewidth=1.5)


def cells(strips: list[Strip]) -> Figure:
    """The two means behind each effect. Every contrast must be one cell minus another."""
    return _grid(strips, _draw_cells, "Means, or shares, in the two cells.")


def _draw_cells(axes: Axes, strip: Strip) -> None:
    for y, mark in enumerate(strip.marks):
        if not mark.cell_means:
            _write_not_estimable(axes, y)
            continue
        style = _STYLE_OF_KIND[mark.kind]
        axes.plot(mark.cell_means, [y, y], color="0.7", linewidth=2.5, zorder=2)
        axes.scatter(
            mark.cell_means,
            [y, y],
            s=45,
            c=[style.colour, "white"],
            marker=style.marker,
            edgecolor=style.colour,
            zorder=3,
        )

    # The axis shows the whole scale, or at least 0. Otherwise a tiny gap would fill the panel.
    must_show = strip.limits if strip.limits else (0,)
    axes.update_datalim([(x, 0) for x in must_show])
    axes.autoscale_view()

    first, second = [", ".join(cell.where.values()) for cell in strip.contrast.cells]
    axis_label = textwrap.fill(f"filled: {first}; open: {second}", _AXIS_LABEL_CHARACTERS)
    axes.set_xlabel(axis_label, fontsize=8)


def _write_not_estimable(axes: Axes, y: int) -> None:
    axes.text(
        0.5,
        y,
        "not estimable",
        transform=axes.get_yaxis_transform(),  # so that x = 0.5 is the middle of the panel
        ha="center",
        va="center",
        color="0.4",
        size=8,
    )


def _grid(strips: list[Strip], draw: Callable[[Axes, Strip], None], title: str) -> Figure:
    """A figure with a panel for each strip, which `draw` fills."""
    if len(strips) > _MOST_PANELS:
        title += f" The first {_MOST_PANELS} of {len(strips)}."
        strips = strips[:_MOST_PANELS]

    # If all panels have the same lines, only the first in each row names them. That leaves room
    # for a third column.
    same_lines = all(_line_names(strip) == _line_names(strips[0]) for strip in strips)
    columns = min(len(strips), 3 if same_lines else 2)
    figure, all_axes = _empty_grid(strips, columns, same_lines=same_lines)

    for index, strip in enumerate(strips):
        axes = all_axes[index]
        draw(axes, strip)
        starts_row = index % columns == 0
        if starts_row or not same_lines:
            label_lines(axes, [_wrapped(name) for name in _line_names(strip)])
        else:
            label_lines(axes, [""] * len(strip.marks))
        _finish_panel(axes, strip.title)
    for unused_axes in all_axes[len(strips) :]:
        unused_axes.set_visible(False)

    _add_legend(figure, strips)
    figure.suptitle(title, fontsize=9)
    return figure


def _line_names(strip: Strip) -> list[str]:
    return [mark.name for mark in strip.marks]


def _empty_grid(
    strips: list[Strip], columns: int, *, same_lines: bool
) -> tuple[Figure, list[Axes]]:
    """A figure and its axes, row by row. Each row is as tall as its longest strip needs."""
    heights = []
    for start in range(0, len(strips), columns):
        most_lines = max(len(strip.marks) for strip in strips[start : start + columns])
        heights.append(most_lines + _PADDING_LINES)
    rows = len(heights)

    # The names of the lines take up width once if the panels share them, and else in each column.
    width_inches = 4 + 2.1 * columns if same_lines else 5.2 * columns
    # The terms are for the lines, for each row's titles and ticks, and for the title and legend.
    height_inches = 0.34 * sum(heights) + 0.8 * rows + 0.7
    figure = Figure(figsize=(width_inches, height_inches), layout="constrained")
    grid = figure.subplots(rows, columns, squeeze=False, height_ratios=heights)
    return figure, list(grid.flat)


def _finish_panel(axes: Axes, title: str) -> None:
    wrapped_title = textwrap.fill(title, _TITLE_CHARACTERS)
    axes.set_title(wrapped_title, loc="left", fontsize=9, fontweight="bold")
    axes.spines[["top", "right", "left"]].set_visible(False)
    axes.tick_params(labelsize=8)
    axes.tick_params(axis="y", length=0)
    axes.margins(x=0.08)
    axes.xaxis.set_major_locator(MaxNLocator(nbins=5, steps=[1, 2, 2.5, 5, 10]))
    left, right = axes.get_xlim()
    if max(abs(left), abs(right)) >= _LARGE_NUMBER:
        axes.xaxis.set_major_formatter(EngFormatter(sep=""))


def _add_legend(figure: Figure, strips: list[Strip]) -> None:
    kinds_shown: set[str] = set()
    for strip in strips:
        kinds_shown.update(mark.kind for mark in strip.marks)
    styles = [style for kind, style in _STYLE_OF_KIND.items() if kind in kinds_shown]
    handles = [
        Line2D([], [], color=style.colour, marker=style.marker, linestyle="", label=style.label)
        for style in styles
    ]
    figure.legend(handles=handles, loc="outside lower center", ncols=2, frameon=False, fontsize=8)


def _wrapped(name: str) -> str:
    """The name over several lines. A long one, such as ORG/MODEL, may break after a slash."""
    if len(name) > _LINE_NAME_CHARACTERS:
        name = name.replace("/", "/ ")
    return textwrap.fill(name, _LINE_NAME_CHARACTERS).replace("/ ", "/")
