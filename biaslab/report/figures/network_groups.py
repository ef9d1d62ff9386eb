"""The group that a network figure shows for an arm: its members, and who heard whom."""

from dataclasses import dataclass
from itertools import islice

import networkx as nx
import pandas as pd

from biaslab.core.trials import TrialId
from biaslab.graphs.groups.networks import DRAWN, Graph, network_of
from biaslab.graphs.groups.setting import Setting
from biaslab.report.figures.opinions import Opinions

MOST_MEMBERS = 100
"""Of a larger group, those nearest to member 1 are drawn."""


@dataclass(frozen=True)
class DrawnGroup:
    arm: str
    answers: pd.DataFrame
    graph: Graph
    """Of the members that are drawn, by number."""
    size: int
    network: str | None
    """Its type, or None if it is not known."""
    scripted: set[int]


def group_of(opinions: Opinions, arm: str, answers: pd.DataFrame) -> DrawnGroup:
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
    return DrawnGroup(arm, answers, graph.subgraph(nearest), len(graph), network, scripted)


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
