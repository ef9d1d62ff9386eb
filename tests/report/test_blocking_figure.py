"""Each point of the blocking figure stands on the line that names it. The values are made up."""

import numpy as np
import pytest

from biaslab.core.attention import Attended, Blocked
from biaslab.interp.averages import Attention
from biaslab.interp.figures import attention_figures

RESPONDENT = {"study": "s", "version": 1, "respondent": "m", "kind": "model"}
SETTING = {"cast": "{}", "sampling": "{}", "role": "subject", "factors": {}}


def turn(condition, shares_returned, scale="probability"):
    blocked = {way: 1 - share for way, share in shares_returned.items()}
    blocking = {"cue": Blocked(scale, whole=1, baseline=0, blocked=blocked)}
    attended = Attended({}, np.zeros(0), np.zeros(0), [], [], None, None, blocking)
    return RESPONDENT | SETTING | {"condition": condition, "item": scale}, attended


def points_of_each_panel(*turns):
    figure = attention_figures(["blocking"], Attention(turns))["blocking"]
    panels = []
    for axes in figure.axes:
        labels = [label.get_text().replace("-\n", "-") for label in axes.get_yticklabels()]
        names = [" ".join(label.split()) for label in labels]
        points = axes.collections[-1].get_offsets()
        panels.append({names[int(line)]: share for share, line in points})
    return panels


def test_arms_that_were_blocked_in_different_ways():
    first = {"all layers": 0.9, "control span": 0.1, "layers 1-2": 0.5}
    second = {"all layers": 0.8, "layers 1-8": 0.3}
    panels = points_of_each_panel(turn("a", first), turn("b", second))
    assert panels == [pytest.approx(first), pytest.approx(second)]


def test_an_arm_whose_items_are_on_two_scales():
    turns = turn("a", {"all layers": 0.5}), turn("a", {"all layers": 0.25}, "log-probability")
    assert points_of_each_panel(*turns) == [
        {"all layers (probability)": 0.5, "all layers (log-probability)": 0.25}
    ]
