"""One group's network in each arm, with its members' answers in the first and the last round."""

import math
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

import networkx as nx
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import LineCollection
from matplotlib.colors import LogNorm, Normalize
from matplotlib.figure import Figure

from biaslab.core.live_filing import MIXED
from biaslab.core.participants import PERSON
from biaslab.core.trials import TrialId
from biaslab.errors import listed
from biaslab.graphs.groups.networks import DRAWN, Graph, network_of
from biaslab.graphs.groups.setting import Setting
from biaslab.report.figures.opinions import (
    UNREADABLE,
    Opinions,
    Stage,
    first_group,
    in_legend_order,
    label_plainly,
    needs_log_scale,
    note_on_arms,
    shortened,
)
from biaslab.report.figures.panels import COLOURS, legend_below

MOST_ARMS = 8
MOST_MEMBERS = 100
"""Of a larger group, those nearest to member 1 are drawn."""

_MOST_NUMBERED = 20
_ROW_INCHES = 2.6
_LEGEND_INCHES = 0.8
_MARKERS = ("o", "D", "^", "v", "p", "P")
"""So that the answers can be told apart without colour."""
_MOST_ARROWS = 200
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))

Places = dict[int, Any]
"""Each member's x and y, from -1 to 1."""


class _Look(NamedTuple):
    label: str
    marker: str
    colour: str


_SCRIPTED = _Look("scripted", "s", "white")
_UNREADABLE = _Look(UNREADABLE, "X", "black")
_NOT_ASKED = _Look("not measured in this round", ".", "white")


@dataclass(frozen=True)
class _Group:
    arm: str
    answers: pd.DataFrame
    graph: Graph
    """Of the members that are drawn, by number."""
    size: int
    network: str | None
    """Its type, or None if it is not known."""
    scripted: set[int]


def on_network(opinions: Opinions) -> Figure:
    answers = opinions.answers[opinions.answers["item"] == opinions.first_item]
    arms = opinions.arms_in(answers)
    groups = [
        _group_of(opinions, arm, first_group(answers[answers["arm"] == arm]))
        for arm in arms[:MOST_ARMS]
    ]
    panels = _panels(opinions, groups)
    drawn = pd.concat([group.answers for group in groups])
    columns = min(len(panels), 2)
    rows = math.ceil(len(panels) / columns)
    notes = _notes(opinions, groups) + note_on_arms(arms, MOST_ARMS)
    figure = opinions.frame(_ROW_INCHES * rows + _LEGEND_INCHES, notes)

    scale = _colour_scale(drawn) if opinions.are_numbers else None
    categories = opinions.choices["category"]  # so the colours are those of the figure by round
    looks = {UNREADABLE: _UNREADABLE}
    for name, marker, colour in zip(in_legend_order(categories), _MARKERS, COLOURS, strict=False):
        looks[name] = _Look(shortened(name, 18), marker, colour)
    for place, (group, stage) in enumerate(panels, 1):
        axes = figure.add_subplot(rows, columns, place)
        in_stage = _in_stage(group.answers, stage)
        places = _draw_network(axes, group)
        axes.set_title(f"{textwrap.fill(group.arm, 30)}\n{_name_of(stage)}", fontsize=9)
        size = _marker_size(group)
        if scale:
            _draw_numbers(axes, in_stage[in_stage["answered"]], places, scale, size)
            in_stage = in_stage[~in_stage["answered"]]
        for name, members in in_stage["member"].groupby(categories[in_stage.index]):
            _draw_members(axes, list(members), places, looks[str(name)], size)
        silent = set(places) - group.scripted - set(_in_stage(group.answers, stage)["member"])
        _draw_members(axes, sorted(silent), places, _NOT_ASKED, size)
        _draw_members(axes, sorted(group.scripted & set(places)), places, _SCRIPTED, size)

    if scale:
        label = opinions.declared.axis or ", ".join(opinions.declared.measures)
        bar = figure.colorbar(scale, ax=figure.axes, location="bottom", aspect=35, shrink=0.9)
        bar.set_label(label)
        if isinstance(scale.norm, LogNorm):
            label_plainly(bar.ax.xaxis)
    if any(axes.get_legend_handles_labels()[0] for axes in figure.axes):
        legend_below(figure, columns=2 if scale else 3)
    return figure


def _group_of(opinions: Opinions, arm: str, answers: pd.DataFrame) -> _Group:
    setting = _setting_of(opinions, answers)
    if setting is None:
        graph = nx.empty_graph(sorted(set(answers["member"])))
        network = None
        scripted = set()
    else:
        graph = _graph_of(setting, answers)
        network = setting.network.type
        parts = setting.keys.scripted
        scripted = {member.number for member in setting.members if member.part in parts}
    nearest = _nearest_to_first(graph)
    answers = answers[answers["member"].isin(nearest)]
    return _Group(arm, answers, graph.subgraph(nearest), len(graph), network, scripted)


def _setting_of(opinions: Opinions, answers: pd.DataFrame) -> Setting | None:
    """None where the study does not tell the network: for imported people, or a protocol's code."""
    if opinions.are_imported or not opinions.study.group:
        return None
    first = answers.iloc[0]
    [item] = [item for item in opinions.study.items if item.id == first["item"]]
    return Setting(opinions.study, item, first["condition"], first["factors"])


def _graph_of(setting: Setting, answers: pd.DataFrame) -> Graph:
    first = answers.iloc[0]
    trial = TrialId(
        cast="",  # which has no part in what is drawn
        seed=int(first["seed"]),
        item=setting.item.id,
        condition=setting.condition,
        factors=setting.levels,
        repeat=int(first["repeat"]),
        participant=None if pd.isna(first["live_group"]) else first["live_group"],
    )
    graph = network_of(trial, setting.network, setting.members)
    graph = nx.relabel_nodes(graph, {member.role: member.number for member in setting.members})
    if setting.network.type not in DRAWN:
        return graph

    # Another release of networkx may draw otherwise, so what was stored has the last word.
    tagged = answers.dropna(subset="hears").drop_duplicates("member")
    heard = {
        member: {int(number) for number in hears.split(",") if number}
        for member, hears in zip(tagged["member"], tagged["hears"], strict=True)
    }
    if all(set(graph.adj[member]) == others for member, others in heard.items()):
        return graph
    stored = nx.empty_graph(list(graph))
    stored.add_edges_from((member, other) for member in heard for other in heard[member])
    return stored


def _nearest_to_first(graph: Graph) -> list[int]:
    """By the number of edges between them, and after those the lowest numbers."""
    if len(graph) <= MOST_MEMBERS:
        return list(graph)
    reached = nx.single_source_shortest_path_length(graph.to_undirected(as_view=True), min(graph))
    return list(islice(dict.fromkeys([*reached, *sorted(graph)]), MOST_MEMBERS))


def _panels(opinions: Opinions, groups: Sequence[_Group]) -> list[tuple[_Group, Stage]]:
    """If any group has several stages, each gets a row with its first and its last."""
    stages = [opinions.stages_in(group.answers) or [Stage("", 0)] for group in groups]
    panels = []
    for group, own_stages in zip(groups, stages, strict=True):
        panels.append((group, own_stages[0]))
        if any(len(each) > 1 for each in stages):
            panels.append((group, own_stages[-1]))
    return panels


def _notes(opinions: Opinions, groups: Sequence[_Group]) -> list[str]:
    notes = [f"The first group in each condition, on the item {opinions.first_item}."]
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


def _note_on_people(groups: Sequence[_Group]) -> str:
    phrases = []
    for group in groups:
        members = group.answers.loc[group.answers["player"] == PERSON, "member"]
        numbers = listed(map(str, sorted(set(members))), _MOST_NUMBERED)
        phrases.append(f"{numbers or 'none'} in {group.arm}")
    return f"The people drawn are members {'; '.join(phrases)}."


def _name_of(stage: Stage) -> str:
    if not stage.round:
        return shortened(stage.measure)
    return f"{shortened(stage.measure, 20)}, round {stage.round}"


def _in_stage(answers: pd.DataFrame, stage: Stage) -> pd.DataFrame:
    return answers[(answers["measure"] == stage.measure) & (answers["round"] == stage.round)]


def _colour_scale(answers: pd.DataFrame) -> ScalarMappable | None:
    """Viridis runs evenly from dark to light, also in grey and for those with colour blindness."""
    values = answers.loc[answers["answered"], "value"].astype(float)
    if values.empty:
        return None
    low, high = values.min(), values.max()
    if needs_log_scale(answers):
        return ScalarMappable(LogNorm(low, high), "viridis")
    if low == high:
        low, high = low - 1, high + 1
    return ScalarMappable(Normalize(low, high), "viridis")


def _marker_size(group: _Group) -> float:
    """In square points."""
    return min(190, 2600 / len(group.graph))


def _draw_network(axes: Axes, group: _Group) -> Places:
    graph = group.graph
    places = _places_of(group)
    one_way = [edge for edge in graph.edges if not graph.has_edge(edge[1], edge[0])]
    both_ways = [edge for edge in graph.edges if graph.has_edge(edge[1], edge[0])]
    is_dense = graph.number_of_edges() > 5 * len(graph)
    colour = "0.85" if is_dense else "0.55"
    segments = [(places[first], places[second]) for first, second in both_ways]
    axes.add_collection(LineCollection(segments, colors=colour, linewidths=0.6, zorder=1))
    if len(one_way) > _MOST_ARROWS:  # one collection is much faster than so many single arrows
        starts = np.array([places[speaker] for speaker, _ in one_way])
        ways = 0.95 * (np.array([places[listener] for _, listener in one_way]) - starts)
        axes.quiver(*starts.T, *ways.T, angles="xy", scale_units="xy", scale=1, color=colour)
    else:
        gap = math.sqrt(_marker_size(group)) / 2 + 1
        arrow = {"arrowstyle": "-|>", "color": "0.4", "shrinkA": gap, "shrinkB": gap, "lw": 0.7}
        for speaker, listener in one_way:
            axes.annotate("", places[listener], places[speaker], arrowprops=arrow, zorder=1)

    if len(graph) <= _MOST_NUMBERED:
        for member, place in places.items():
            distance = np.hypot(*place)
            outwards = place / distance if distance > 0.1 else np.array([0.5, 0.87])
            x, y = place + 0.27 * outwards
            axes.text(x, y, str(member), ha="center", va="center", fontsize=8)
    reach = 1.4 if len(graph) <= _MOST_NUMBERED else 1.1
    axes.set(xlim=(-reach, reach), ylim=(-reach, reach), aspect="equal")
    axes.set_axis_off()
    return places


def _places_of(group: _Group) -> Places:
    members = sorted(group.graph)
    is_large = len(members) > _MOST_NUMBERED
    if len(members) == 1:
        return {members[0]: np.zeros(2)}
    if group.network == "star":
        return {members[0]: np.zeros(2)} | _on_a_circle(members[1:])
    if is_large and group.graph.number_of_edges() == 0:
        return _filling_a_disc(members)
    if is_large and group.network in ("scale-free", "edges"):
        return dict(nx.spring_layout(group.graph.to_undirected(), seed=0))
    places = _on_a_circle(members)
    if (is_large and group.network == "small-world") or len(members) > MOST_MEMBERS / 2:
        # On one circle, the members would hide the short edges between them.
        for member in members[1::2]:
            places[member] = 0.8 * places[member]
    return places


def _on_a_circle(members: Sequence[int]) -> Places:
    """Clockwise from the top."""
    angles = np.linspace(0, 2 * math.pi, len(members), endpoint=False)
    return dict(zip(members, np.column_stack([np.sin(angles), np.cos(angles)]), strict=True))


def _filling_a_disc(members: Sequence[int]) -> Places:
    """Evenly, as a sunflower's seeds do."""
    steps = np.arange(len(members))
    radii = np.sqrt((steps + 0.5) / len(members))
    angles = steps * _GOLDEN_ANGLE
    points = np.column_stack([radii * np.sin(angles), radii * np.cos(angles)])
    return dict(zip(members, points, strict=True))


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
