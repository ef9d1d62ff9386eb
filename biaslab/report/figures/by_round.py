"""The members' opinions by round: a line for each member's numbers, or the shares of choices."""

import math
import textwrap
from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from biaslab.errors import counted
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

MOST_ARMS = 12
MOST_LINES = 50
"""A larger group is drawn as bands."""

_PANEL_INCHES = 1.9
_BAR_INCHES = 0.42
_LEGEND_INCHES = 0.8
_MOST_TICKS = 6
_TITLE_CHARACTERS = 28
_CHARACTERS_PER_INCH = 15
_HATCHES = ("", "...", "\\\\\\", "++", "oo", "--")
"""So that the answers can be told apart without colour."""


def by_round(opinions: Opinions) -> Figure:
    if opinions.are_numbers:
        return _of_numbers(opinions)
    return _of_choices(opinions)


def _of_numbers(opinions: Opinions) -> Figure:
    """The members of one item are drawn, since another's numbers may be on another scale."""
    answers = opinions.answers[opinions.answers["item"] == opinions.first_item]
    arms = opinions.arms_in(answers)
    pooled = opinions.answers if opinions.have_one_scale else answers
    stages = opinions.stages_in(pooled)
    by_arm = {arm: answers[answers["arm"] == arm] for arm in arms[:MOST_ARMS]}
    drawn = pd.concat([first_group(rows) for rows in by_arm.values()])
    notes = [f"The first group in each condition, on the item {opinions.first_item}."]
    items = pooled["item"].nunique()
    if items > 1:
        notes.append(f"The dashed line is over all {items:,} items.")
    if needs_log_scale(drawn):
        notes.append("The scale is logarithmic.")
    unreadable = int((~drawn["answered"]).sum())
    if unreadable:
        notes.append(f"Left out: {counted(unreadable, 'unreadable answer')}.")
    notes += _note_on_confederates(opinions) + note_on_arms(arms, MOST_ARMS)

    figure, all_axes = _panels(opinions, list(by_arm), stages, notes, "Round")
    for axes, (arm, rows) in zip(all_axes, by_arm.items(), strict=True):
        _draw_group(axes, first_group(rows), stages)
        _draw_all_groups(axes, pooled[pooled["arm"] == arm], stages)
    if needs_log_scale(drawn):
        all_axes[0].set_yscale("log")
        label_plainly(all_axes[0].yaxis)
    _label_values(figure, opinions.declared.axis or ", ".join(opinions.declared.measures))
    legend_below(figure, columns=2)
    return figure


def _draw_group(axes: Axes, answers: pd.DataFrame, stages: Sequence[Stage]) -> None:
    readable = answers[answers["answered"]].astype({"value": float})
    if readable.empty:
        axes.text(0.5, 0.9, UNREADABLE, ha="center", color="0.3", transform=axes.transAxes)
        return
    values = _by_stage(readable, "member", stages)
    x = np.arange(len(stages))
    if len(values) > MOST_LINES:
        _draw_bands(axes, values)
    else:
        lines = axes.plot(x, values.to_numpy().T, "o-", color=COLOURS[0], lw=0.8, ms=2.5, alpha=0.6)
        lines[0].set_label("a member")
    if len(values) > 1:
        # Of a live group, only the people or only one model's members may be drawn.
        label = "their median" if answers["live_group"].notna().any() else "the group's median"
        axes.plot(x, values.median(), "s-", color="black", linewidth=2, markersize=4, label=label)


def _draw_all_groups(axes: Axes, answers: pd.DataFrame, stages: Sequence[Stage]) -> None:
    readable = answers[answers["answered"]].astype({"value": float})
    readable = readable.assign(group=readable.groupby(["item", "group"]).ngroup())
    if readable["group"].nunique() > 1:
        medians = _by_stage(readable, "group", stages).median()
        label = "median of all groups' medians"
        axes.plot(range(len(stages)), medians, "D--", color=COLOURS[1], markersize=4, label=label)


def _by_stage(readable: pd.DataFrame, row: str, stages: Sequence[Stage]) -> pd.DataFrame:
    """The median answer for each member or group, with a column for each stage."""
    medians = readable.groupby([row, "measure", "round"])["value"].median()
    table = pd.DataFrame(medians.unstack(["measure", "round"]))
    return table.reindex(columns=pd.MultiIndex.from_tuples(stages))


def _draw_bands(axes: Axes, values: pd.DataFrame) -> None:
    x = np.arange(values.shape[1])
    for tail, alpha in ((0.05, 0.25), (0.25, 0.6)):
        low = values.quantile(tail)
        high = values.quantile(1 - tail)
        label = f"the middle {1 - 2 * tail:.0%} of the members"
        axes.bar(x, high - low, bottom=low, width=0.6, color=COLOURS[0], alpha=alpha, label=label)
    axes.use_sticky_edges = False


def _of_choices(opinions: Opinions) -> Figure:
    answers = opinions.choices
    items = answers["item"].nunique()
    whose = f"the item {opinions.first_item}" if items == 1 else f"{items:,} items"
    arms = opinions.arms_in(answers)
    along = "Round"
    if _is_one_round_in_turn(opinions):
        answers = answers.assign(round=answers["member"])
        along = "Member, answering in turn"
    stages = opinions.stages_in(answers)
    measures = ", ".join(opinions.declared.measures)
    notes = [f"All groups on {whose}. Measured: {measures}."]
    notes += _note_on_confederates(opinions) + note_on_arms(arms, MOST_ARMS)
    arms = arms[:MOST_ARMS]
    categories = in_legend_order(answers["category"])
    label = opinions.declared.axis or "Share of answers"

    if len(stages) == 1:
        figure = opinions.frame(_BAR_INCHES * len(arms) + _LEGEND_INCHES + 0.4, notes)
        axes = figure.subplots()
        counts = pd.crosstab(answers["arm"], answers["category"]).reindex(arms)
        _draw_shares(axes, counts, categories, upright=False)
        axes.set_yticks(range(len(arms)), [textwrap.fill(arm, 24) for arm in arms], fontsize=9)
        axes.invert_yaxis()
        axes.set_xlabel(label, fontsize=9)
    else:
        figure, all_axes = _panels(opinions, arms, stages, notes, along)
        for axes, arm in zip(all_axes, arms, strict=True):
            rows = answers[answers["arm"] == arm]
            counts = pd.crosstab([rows["measure"], rows["round"]], rows["category"])
            _draw_shares(axes, counts.reindex(stages, fill_value=0), categories, upright=True)
        _label_values(figure, label)
    legend_below(figure, columns=3)
    return figure


def _is_one_round_in_turn(opinions: Opinions) -> bool:
    """Opinion then moves from member to member, and not from round to round."""
    [stage, *later_stages] = opinions.stages_in(opinions.choices)
    if later_stages or opinions.are_imported or not opinions.study.group:
        return False
    members = opinions.choices.groupby(["arm", "item", "group"])["member"].nunique()
    if not 1 < members.max() <= MOST_LINES:
        return False
    name = stage.measure.partition("/")[0]
    steps = [step for step in opinions.study.group.steps if step.name == name]
    return any(step.turns == "in-turn" and not (step.shuffle or step.roles) for step in steps)


def _label_values(figure: Figure, label: str) -> None:
    characters = int(_CHARACTERS_PER_INCH * (figure.get_figheight() - 2 * _LEGEND_INCHES))
    figure.supylabel(textwrap.fill(label, characters), fontsize=9)


def _draw_shares(
    axes: Axes, counts: pd.DataFrame, categories: Sequence[str], *, upright: bool
) -> None:
    """A bar for each row of counts. A few bars are told how many answers each stands for."""
    totals = counts.sum(axis=1).to_numpy()
    places = np.arange(len(counts))
    ends = np.zeros(len(counts))
    looks = dict(zip(categories, zip(COLOURS, _HATCHES, strict=False), strict=False))
    for category, (colour, hatch) in (looks | {UNREADABLE: ("0.45", "xxx")}).items():
        if category not in counts:
            continue
        shares = counts[category].to_numpy() / np.maximum(totals, 1)
        draw = axes.bar if upright else axes.barh
        bars = draw(places, shares, 0.8, ends, color=colour, label=shortened(category, 18))
        for bar in bars:
            bar.set(hatch=hatch, edgecolor="white", linewidth=0)
        ends = ends + shares

    axes.spines[["top", "right"]].set_visible(False)
    if upright:
        axes.set(ylim=(0, 1.14), yticks=(0, 0.5, 1))
        axes.yaxis.set_major_formatter(PercentFormatter(xmax=1))
    else:
        axes.set(xlim=(0, 1.22), xticks=(0, 0.5, 1))
        axes.xaxis.set_major_formatter(PercentFormatter(xmax=1))
    for place, total in enumerate(totals):
        if not upright:
            axes.text(1.02, place, f"n={total:,}", va="center", fontsize=8)
        elif total and len(counts) <= _MOST_TICKS:
            prefix = "n=" if place == 0 else ""
            axes.text(place, 1.02, f"{prefix}{total:,}", ha="center", fontsize=7)


def _panels(
    opinions: Opinions,
    arms: Sequence[str],
    stages: Sequence[Stage],
    notes: Sequence[str],
    along: str,
) -> tuple[Figure, list[Axes]]:
    """Two arms to a row, on one scale, with the stages along the bottom."""
    columns = min(len(arms), 2)
    rows = math.ceil(len(arms) / columns)
    figure = opinions.frame(_PANEL_INCHES * rows + _LEGEND_INCHES, notes)
    names = _names_of(stages)
    ticks = range(0, len(stages), math.ceil(len(stages) / _MOST_TICKS))
    all_axes: list[Axes] = []
    for place, arm in enumerate(arms):
        axes = figure.add_subplot(rows, columns, place + 1, sharey=all_axes[0] if place else None)
        axes.set_title(textwrap.fill(arm, _TITLE_CHARACTERS), fontsize=9, fontweight="bold")
        axes.spines[["top", "right"]].set_visible(False)
        axes.set_xticks(ticks, [names[tick] for tick in ticks])
        axes.set_xlim(-0.5, len(stages) - 0.5)
        axes.tick_params(which="both", labelsize=8, labelleft=place % columns == 0)
        if len({stage.measure for stage in stages}) == 1:
            axes.set_xlabel(along, fontsize=9)
        elif len(ticks) * max(map(len, names)) > _TITLE_CHARACTERS:
            axes.tick_params(axis="x", labelrotation=30, labelrotation_mode="xtick")
        all_axes.append(axes)
    return figure, all_axes


def _names_of(stages: Sequence[Stage]) -> list[str]:
    measures = [stage.measure for stage in stages]
    if len(set(measures)) == 1:
        return [str(stage.round or "all") for stage in stages]
    steps = {measure: measure.partition("/")[0] for measure in measures}
    steps_suffice = len(set(steps.values())) == len(steps)
    names = []
    for stage in stages:
        name = shortened(steps[stage.measure] if steps_suffice else stage.measure, 20)
        names.append(name if measures.count(stage.measure) == 1 else f"{name} {stage.round}")
    return names


def _note_on_confederates(opinions: Opinions) -> list[str]:
    keys = opinions.study.group
    if keys and keys.scripted and not opinions.are_imported:
        return ["Scripted members are left out."]
    return []
