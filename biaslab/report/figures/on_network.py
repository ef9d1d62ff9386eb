"""One group's network in each arm, with its members' answers in the first and the last round."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import LogNorm, Normalize
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine

from biaslab.core.live_filing import MIXED
from biaslab.core.participants import PERSON
from biaslab.errors import listed
from biaslab.report.figures import text
from biaslab.report.figures.group_frame import finish, label_plainly, note_on_arms
from biaslab.report.figures.network_edges import MOST_NUMBERED, Places, draw_network, marker_size
from biaslab.report.figures.network_groups import MOST_MEMBERS, DrawnGroup, group_of
from biaslab.report.figures.opinions import (
    UNREADABLE,
    Opinions,
    Stage,
    first_group,
    in_legend_order,
    needs_log_scale,
)
from biaslab.report.figures.style import COLOURS, WIDTH_INCHES, set_number_ticks

MOST_ARMS = 8

_SMALL_GROUP = 8
_SMALL_PLOT_INCHES = 1.3
_PLOT_INCHES = 2
_ROW_GAP_INCHES = 0.2
_TITLE_INCHES = 1.9
_COLOUR_BAR_INCHES = 0.7
_MOST_PANELS_IN_TWO_COLUMNS = 8
_MARKERS = ("o", "D", "^", "v", "p", "P")
"""So that the answers can be told apart without colour."""


class _Look(NamedTuple):
    label: str
    marker: str
    colour: str


_SCRIPTED = _Look("scripted", "s", "white")
_UNREADABLE = _Look(UNREADABLE, "X", "black")
_NOT_ASKED = _Look("not measured in this round", ".", "white")


def arms_of(opinions: Opinions) -> list[str]:
    """Those that are drawn."""
    return opinions.arms_in(opinions.of_first_item)[:MOST_ARMS]


def on_network(opinions: Opinions) -> Figure:
    answers = opinions.of_first_item
    groups = [
        group_of(opinions, arm, first_group(answers[answers["arm"] == arm]))
        for arm in arms_of(opinions)[opinions.part]
    ]
    panels = _panels(opinions, groups)
    columns = min(len(panels), 2)
    width = WIDTH_INCHES
    if len(panels) > _MOST_PANELS_IN_TWO_COLUMNS and not opinions.is_for_page:
        columns, width = 4, 2 * WIDTH_INCHES
    rows = math.ceil(len(panels) / columns)
    scale = None
    if opinions.are_numbers:
        scale = _colour_scale(pd.concat([group.answers for group in groups]), opinions.scale_ends)

    figure = Figure(layout=ConstrainedLayoutEngine(h_pad=_ROW_GAP_INCHES / 2))
    titles = [_title_of(opinions, group, stage) for group, stage in panels]
    for place, (group, stage) in enumerate(panels):
        axes = figure.add_subplot(rows, columns, place + 1)
        axes.set_title(titles[place])
        _draw_group(axes, opinions, group, stage, scale)
    is_small = all(len(group.graph) <= _SMALL_GROUP for group in groups)
    plot_inches = _SMALL_PLOT_INCHES if is_small else _PLOT_INCHES
    inches = rows * (plot_inches + max(map(text.height_of, titles)) + _ROW_GAP_INCHES)
    if scale:
        inches += _add_colour_bar(figure, scale, opinions.value_label)
    notes = _notes(opinions, groups) + note_on_arms(opinions.arms_in(answers), MOST_ARMS)
    return finish(figure, opinions, inches, notes, width)


def _draw_group(
    axes: Axes, opinions: Opinions, group: DrawnGroup, stage: Stage, scale: ScalarMappable | None
) -> None:
    places = draw_network(axes, group)
    size = marker_size(group)
    in_stage = _in_stage(group.answers, stage)
    silent = set(places) - group.scripted - set(in_stage["member"])
    if scale:
        _draw_numbers(axes, in_stage[in_stage["answered"]], places, scale, size)
        _draw_members(
            axes, list(in_stage["member"][~in_stage["answered"]]), places, _UNREADABLE, size
        )
    else:
        looks = _looks_of_choices(opinions)
        categories = opinions.choices["category"][in_stage.index]
        for name, members in in_stage["member"].groupby(categories):
            _draw_members(axes, list(members), places, looks[str(name)], size)
    _draw_members(axes, sorted(silent), places, _NOT_ASKED, size)
    _draw_members(axes, sorted(group.scripted & set(places)), places, _SCRIPTED, size)


def _looks_of_choices(opinions: Opinions) -> dict[str, _Look]:
    """The colours are those of the figure by round."""
    names = in_legend_order(opinions.choices["category"])
    looks = {UNREADABLE: _UNREADABLE}
    for name, marker, colour in zip(names, _MARKERS, COLOURS, strict=False):
        looks[name] = _Look(opinions.label_of[name], marker, colour)
    return looks


def _add_colour_bar(figure: Figure, scale: ScalarMappable, label: str) -> float:
    """Returns the inches of height that it takes."""
    label = text.wrapped(label, WIDTH_INCHES - 2 * text.MARGIN_INCHES)
    bar = figure.colorbar(
        scale, ax=figure.axes, location="bottom", aspect=35, shrink=0.85, pad=0.02
    )
    bar.set_label(label)
    if isinstance(scale.norm, LogNorm):
        label_plainly(bar.ax.xaxis)
    else:
        set_number_ticks(bar.ax.xaxis)
    return _COLOUR_BAR_INCHES + text.height_of(label)


def _panels(opinions: Opinions, groups: Sequence[DrawnGroup]) -> list[tuple[DrawnGroup, Stage]]:
    """If any group has several stages, each gets a row with its first and its last."""
    stages = [opinions.stages_in(group.answers) or [Stage("", 0)] for group in groups]
    panels = []
    for group, own_stages in zip(groups, stages, strict=True):
        panels.append((group, own_stages[0]))
        if any(len(each) > 1 for each in stages):
            panels.append((group, own_stages[-1]))
    return panels


def _notes(opinions: Opinions, groups: Sequence[DrawnGroup]) -> list[str]:
    notes = [f"The first group in each condition, on the item '{opinions.first_item}'."]
    if any(group.network is None for group in groups):
        notes.append("Who heard whom is not recorded, so no edges are drawn.")
    elif any(group.graph.is_directed() for group in groups):
        notes.append("An arrow points to the member who hears, and a line goes both ways.")
    elif any(group.graph.number_of_edges() for group in groups):
        notes.append("A line joins neighbours, who hear what the other shares.")
    if opinions.about["kind"] == MIXED:
        notes.append(_note_on_people(groups))
    largest = max(group.size for group in groups)
    if largest > MOST_MEMBERS:
        notes.append(
            f"Of up to {largest:,} members, only the {MOST_MEMBERS} nearest to member 1 are drawn."
        )
    return notes


def _note_on_people(groups: Sequence[DrawnGroup]) -> str:
    phrases = []
    for group in groups:
        members = group.answers.loc[group.answers["player"] == PERSON, "member"]
        numbers = listed(map(str, sorted(set(members))), MOST_NUMBERED)
        phrases.append(f"{numbers or 'none'} in {group.arm}")
    return f"The people drawn are members {'; '.join(phrases)}."


def _title_of(opinions: Opinions, group: DrawnGroup, stage: Stage) -> str:
    """The arm and the stage, of which the round is named only if its step has several."""
    name = text.shortened(stage.measure)
    answers = opinions.answers
    if answers.loc[answers["measure"] == stage.measure, "round"].max() > 1:
        name += f", round {stage.round}"
    return text.wrapped(f"{group.arm}\n{name}", _TITLE_INCHES)


def _in_stage(answers: pd.DataFrame, stage: Stage) -> pd.DataFrame:
    return answers[(answers["measure"] == stage.measure) & (answers["round"] == stage.round)]


def _colour_scale(answers: pd.DataFrame, ends: Sequence[float]) -> ScalarMappable | None:
    """Viridis runs evenly from dark to light, also in grey and for those with colour blindness."""
    values = answers.loc[answers["answered"], "value"].astype(float)
    if values.empty:
        return None
    if needs_log_scale(answers):
        return ScalarMappable(LogNorm(values.min(), values.max()), "viridis")
    low = min([values.min(), *ends])
    high = max([values.max(), *ends])
    if low == high:
        low, high = low - 1, high + 1
    return ScalarMappable(Normalize(low, high), "viridis")


def _draw_numbers(
    axes: Axes, answers: pd.DataFrame, places: Places, scale: ScalarMappable, size: float
) -> None:
    if answers.empty:
        return
    x, y = np.array([places[member] for member in answers["member"]]).T
    colours = scale.to_rgba(answers["value"].to_numpy(float))
    axes.scatter(x, y, size, colours, edgecolors="black", linewidths=0.5, zorder=2)


def _draw_members(
    axes: Axes, members: Sequence[int], places: Places, look: _Look, size: float
) -> None:
    if not members:
        return
    x, y = np.array([places[member] for member in members]).T
    points = axes.scatter(x, y, size, look.colour, marker=look.marker, label=look.label, zorder=2)
    points.set(edgecolor="black", linewidth=0.5)
