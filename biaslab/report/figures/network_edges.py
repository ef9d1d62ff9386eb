"""Where each member of a group stands in a network figure, and the edges between them."""

import math
from collections.abc import Sequence
from typing import Any

import networkx as nx
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from biaslab.report.figures.network_groups import MOST_MEMBERS, DrawnGroup

MOST_NUMBERED = 20
_MOST_ARROWS = 200
_NUMBER_GAP_POINTS = 7
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))

Places = dict[int, Any]
"""Each member's x and y, from -1 to 1."""


def marker_size(group: DrawnGroup) -> float:
    """In square points."""
    return min(110, 1700 / len(group.graph))


def draw_network(axes: Axes, group: DrawnGroup) -> Places:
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
        gap = math.sqrt(marker_size(group)) / 2 + 1
        arrow = {"arrowstyle": "-|>", "color": "0.4", "shrinkA": gap, "shrinkB": gap, "lw": 0.7}
        for speaker, listener in one_way:
            axes.annotate("", places[listener], places[speaker], arrowprops=arrow, zorder=1)

    if len(graph) <= MOST_NUMBERED:
        for member, place in places.items():
            distance = np.hypot(*place)
            outwards = place / distance if distance > 0.1 else np.array([0.5, 0.87])
            offset = (math.sqrt(marker_size(group)) / 2 + _NUMBER_GAP_POINTS) * outwards
            axes.annotate(
                str(member), place, offset, textcoords="offset points", ha="center", va="center"
            )
    reach = 1.5 if len(graph) <= MOST_NUMBERED else 1.1
    axes.set(xlim=(-reach, reach), ylim=(-reach, reach), aspect="equal")
    axes.set_axis_off()
    return places


def _places_of(group: DrawnGroup) -> Places:
    members = sorted(group.graph)
    is_large = len(members) > MOST_NUMBERED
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
