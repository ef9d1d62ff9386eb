"""The figures `by-round` and `on-network` draw what the members answered."""

import random
from zipfile import ZipFile

import numpy as np
import pytest
from matplotlib.collections import LineCollection

import biaslab
from biaslab.graphs.groups.networks import build_network
from biaslab.report.figures import network_groups
from tests.support.scripted import scripted, study
from tests.support.shown_groups import (
    ESTIMATE,
    VOTE,
    group_study,
    member_in,
    on_a_ring,
    with_confederates,
)


def tens(chat):
    """Member 2 says 21, 22 and 23 in the three rounds. Member 4 cannot be read in the first."""
    member, round = member_in(chat), (len(chat) + 1) // 2
    return "No idea." if (member, round) == (4, 1) else str(10 * member + round)


def marks(axes):
    return {each.get_label(): len(each.get_offsets()) for each in axes.collections[1:]}


def test_numbers_are_drawn_by_default_with_the_median_and_no_unreadable_answer(run):
    figures = run(on_a_ring(), scripted(tens)).figures()
    assert list(figures) == ["by-round", "on-network"]
    *members, median = figures["by-round"].axes[1].lines
    assert list(members[1].get_ydata()) == [21, 22, 23]
    assert np.isnan(members[3].get_ydata()[0])
    assert list(median.get_ydata()) == [21, 27, 28]
    assert "on the item 'oak'. Left out: 2 unreadable answers" in figures["by-round"].get_label()

    alone_first, _, ring_first, ring_last, _ = figures["on-network"].axes
    assert len(alone_first.collections[0].get_segments()) == 0
    assert len(ring_first.collections[0].get_segments()) == 4
    assert marks(ring_first)["no readable answer"] == 1
    assert "no readable answer" not in marks(ring_last)


def test_choices_are_shares_and_confederates_are_marked_and_never_counted(run):
    yielding = scripted(lambda chat: "B" if "answered: B" in chat[-1] else "A")
    figures = run(with_confederates(items=[{"id": "a"}, {"id": "b"}]), yielding).figures()
    bars = {
        each.get_label(): list(each.datavalues) for each in figures["by-round"].axes[0].containers
    }
    assert bars == {"12 (right)": [1, 0], "13 (wrong)": [0, 1]}
    assert "All groups on 2 items" in figures["by-round"].get_label()
    assert marks(figures["on-network"].axes[1]) == {"13 (wrong)": 1, "scripted": 2}


def test_a_number_that_is_given_once_has_a_dot_for_every_answer_of_all_groups(run):
    group = {"members": 4, "steps": [ESTIMATE | {"rounds": 1}]}
    figure = run(group_study(group), scripted(tens), repeats=2).figures()["by-round"]
    [axes] = figure.axes
    assert sorted(axes.collections[0].get_offsets()[:, 0]) == [11, 11, 21, 21, 31, 31]
    assert list(axes.lines[0].get_xdata()) == [21]
    assert [label.get_text() for label in axes.get_yticklabels()] == ["only (n=6)"]
    assert "All groups on the item 'oak'. Left out: 2 unreadable answers" in figure.get_label()


@pytest.mark.parametrize(
    ("second_drink", "label"), [("Green tea", "Green tea (hot)"), ("Coffee", "hot")]
)
def test_an_answer_is_named_by_its_wording_only_if_all_items_share_it(run, second_drink, label):
    answer = {"type": "choice", "options": {"hot": "{{ drink }}", "cold": "Ice"}, "shuffle": False}
    items = [{"id": "a", "drink": "Green tea"}, {"id": "b", "drink": second_drink}]
    definition = group_study({"members": 2, "steps": [VOTE | {"answer": answer}]}, items=items)
    [figure] = run(definition, scripted(lambda chat: "A")).figures(["by-round"]).values()
    assert [text.get_text() for text in figure.legends[0].get_texts()] == [label]


def test_items_whose_options_differ_are_not_pooled(run):
    items = [
        {"id": id, "answer": {"type": "choice", "options": dict(zip(keys, keys, strict=True))}}
        for id, keys in {"drink": ["tea", "milk"], "pet": ["cat", "dog"]}.items()
    ]
    group = {"members": 2, "steps": [VOTE | {"answer": "from-item"}]}
    [figure] = run(group_study(group, items=items), "random").figures(["by-round"]).values()
    assert "on the item 'drink'" in figure.get_label()


@pytest.mark.parametrize("drawn_otherwise", [False, True])
def test_a_random_network_has_the_edges_that_were_stored(run, monkeypatch, drawn_otherwise):
    group = {"members": 8, "network": "scale-free", "steps": [ESTIMATE | {"rounds": 1}]}
    results = run(group_study(group), "random")

    def another_network(_trial, keys, members):
        return build_network(keys, members, random.Random(7))

    if drawn_otherwise:
        monkeypatch.setattr(network_groups, "network_of", another_network)
    axes = results.figures(["on-network"])["on-network"].axes[0]
    [edges] = [each for each in axes.collections if isinstance(each, LineCollection)]

    def member_at(point):  # they stand clockwise from the top
        return round(np.arctan2(*point) / (2 * np.pi) * 8) % 8 + 1

    drawn = {frozenset(map(member_at, segment)) for segment in edges.get_segments()}
    stored = {
        frozenset({int(tags["member"]), int(other)})
        for tags in results.observations["tags"]
        for other in tags["hears"].split(",")
    }
    assert drawn == stored


def test_a_large_group_is_drawn_as_bands_and_in_part(run):
    group = {"members": 120, "network": "ring", "steps": [ESTIMATE | {"rounds": 2}]}
    figures = run(group_study(group), "random").figures()
    assert len(figures["by-round"].axes[0].lines) == 1
    assert len(figures["on-network"].axes[0].collections[1].get_offsets()) == 100
    assert "Of up to 120 members, only the 100 nearest" in figures["on-network"].get_label()


@pytest.mark.parametrize("measure", ["estimat", "estimate/median"])
def test_a_figure_needs_a_measure_of_the_members(measure):
    group = {"members": 2, "steps": [ESTIMATE | {"combine": "median"}]}
    with pytest.raises(ValueError, match=f"'{measure}' must be a member's.*one of: estimate "):
        group_study(group, figures=[{"kind": "by-round", "measures": [measure]}])


def test_a_single_turn_study_has_no_figure_of_a_group():
    with pytest.raises(ValueError, match="on-network is for a group"):
        study(figures=[{"kind": "on-network", "measures": ["answer"]}])


def test_imported_groups_are_drawn_without_edges_and_their_design_is_not_claimed(tmp_path):
    rows = [f"p{person},{person // 3},ring,{10 + person},{20 + person}" for person in range(6)]
    (tmp_path / "people.csv").write_text("\n".join(["who,team,arm,first,last", *rows]))
    biaslab.import_responses(
        "people.csv",
        study=on_a_ring(),
        participant="who",
        group="team",
        condition="arm",
        answer=["first=1", "last=3"],
    )
    results = biaslab.report()
    figures = results.figures()
    *members, median, of_all_groups = figures["by-round"].axes[0].lines
    assert len(members) == 3
    assert list(median.get_ydata()) == [11, 21]
    assert list(of_all_groups.get_ydata()) == [12.5, 22.5]
    assert "no edges are drawn" in figures["on-network"].get_label()

    biaslab.export(format="bundle", out="b.zip")
    methods = ZipFile("b.zip").read("README.md").decode()
    assert "6 participants in 2 groups were imported" in methods
    assert "A group has" not in methods
