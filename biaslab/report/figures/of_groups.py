"""The figures of group studies. Each cast has its own, since one has a panel for each arm."""

from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import replace
from typing import NamedTuple

from matplotlib.figure import Figure

from biaslab.analysis.grouping import Studies
from biaslab.report.analysis import Analysis
from biaslab.report.figures import by_round, on_network
from biaslab.report.figures.opinions import Opinions, each_opinions
from biaslab.report.figures.style import MOST_HEIGHT_INCHES


class Kind(NamedTuple):
    draw: Callable[[Opinions], Figure]
    arms_of: Callable[[Opinions], list[str]]
    caption: str


KINDS = {
    "by-round": Kind(by_round.by_round, by_round.arms_of, "the members' answers"),
    "on-network": Kind(
        on_network.on_network, on_network.arms_of, "one group's members with their answers"
    ),
}


def opinions_of(analysis: Analysis, studies: Studies, kind: str) -> list[Opinions]:
    return each_opinions(analysis.valid_and_derived, studies, kind, analysis.names)


def group_figures(
    analysis: Analysis, studies: Studies, kinds: Collection[str]
) -> dict[str, Figure]:
    """By name: the kind, with the study and a count if there are several of that kind."""
    figures = {}
    for kind in KINDS:
        if kind not in kinds:
            continue
        all_opinions = opinions_of(analysis, studies, kind)
        drawn_of_study: Counter[str] = Counter()
        for opinions in all_opinions:
            study = opinions.study.name
            drawn_of_study[study] += 1
            name = kind if len(all_opinions) == 1 else f"{kind}-{study}-{drawn_of_study[study]}"
            figures[name] = KINDS[kind].draw(opinions)
    return figures


def in_parts(opinions: Opinions, kind: str) -> list[Figure]:
    """For the page: one figure, or as many as it takes for each to fit."""
    arm_count = len(KINDS[kind].arms_of(opinions))
    return _parts(replace(opinions, is_for_page=True), kind, 0, arm_count)


def _parts(opinions: Opinions, kind: str, start: int, stop: int) -> list[Figure]:
    figure = KINDS[kind].draw(replace(opinions, part=slice(start, stop)))
    if figure.get_figheight() <= MOST_HEIGHT_INCHES or stop - start == 1:
        return [figure]
    middle = (start + stop + 1) // 2
    return _parts(opinions, kind, start, middle) + _parts(opinions, kind, middle, stop)
