"""The members' opinions by round: a line for each member's numbers, or the shares of choices."""

import math
from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from biaslab.errors import counted
from biaslab.report.figures import text
from biaslab.report.figures.group_frame import (
    finish,
    label_plainly,
    note_on_arms,
    note_on_confederates,
)
from biaslab.report.figures.one_round import BAND_TAILS, choices_once, numbers_once
from biaslab.report.figures.opinions import (
    UNREADABLE,
    Opinions,
    Stage,
    first_group,
    needs_log_scale,
)
from biaslab.report.figures.round_shares import draw_shares
from biaslab.report.figures.style import COLOURS, GREY_TEXT, set_number_ticks

MOST_ARMS = 12
MOST_LINES = 50
"""A larger group is drawn as bands."""

_PLOT_INCHES = 1.2
_LEAST_PLOTS_INCHES = 1.8
_PLOTS_WIDTH_INCHES = 3.1
"""What the labels at the left leave for a row of panels."""
_MOST_TICKS = 6
_TICK_GAP_INCHES = 0.08


def by_round(opinions: Opinions) -> Figure:
    if opinions.are_numbers:
        return _of_numbers(opinions)
    return _of_choices(opinions)


def arms_of(opinions: Opinions) -> list[str]:
    """Those that are drawn."""
    return _all_arms(opinions)[:MOST_ARMS]


def _all_arms(opinions: Opinions) -> list[str]:
    return opinions.arms_in(opinions.of_first_item if opinions.are_numbers else opinions.choices)


def _notes_on_all(opinions: Opinions) -> list[str]:
    return note_on_confederates(opinions) + note_on_arms(_all_arms(opinions), MOST_ARMS)


def _note_on_groups(answers: pd.DataFrame) -> str:
    items = answers["item"].unique()
    if len(items) == 1:
        return f"All groups on the item '{items[0]}'."
    return f"All groups on {len(items):,} items."


def _notes_on_numbers(drawn: pd.DataFrame, *, is_logarithmic: bool) -> list[str]:
    notes = []
    if is_logarithmic:
        notes.append("The scale is logarithmic.")
    unreadable = int((~drawn["answered"]).sum())
    if unreadable:
        notes.append(f"Left out: {counted(unreadable, 'unreadable answer')}.")
    return notes


def _of_numbers(opinions: Opinions) -> Figure:
    """The members of one item are drawn, since another's numbers may be on another scale."""
    answers = opinions.of_first_item
    arms = arms_of(opinions)[opinions.part]
    pooled = opinions.answers if opinions.have_one_scale else answers
    stages = opinions.stages_in(pooled)
    if len(stages) == 1:
        drawn = pooled[pooled["arm"].isin(arms)]
        notes = _notes_on_numbers(drawn, is_logarithmic=needs_log_scale(drawn))
        notes = [_note_on_groups(drawn), *notes, *_notes_on_all(opinions)]
        return numbers_once(opinions, drawn, arms, notes)

    first_groups = [first_group(answers[answers["arm"] == arm]) for arm in arms]
    drawn = pd.concat(first_groups)
    notes = [f"The first group in each condition, on the item '{opinions.first_item}'."]
    items = pooled["item"].nunique()
    if items > 1:
        notes.append(f"The dashed line is over all {items:,} items.")
    notes += _notes_on_numbers(drawn, is_logarithmic=needs_log_scale(drawn))

    figure, inches = _panels(arms, stages, "Round", opinions.value_label)
    for axes, arm, group in zip(figure.axes, arms, first_groups, strict=True):
        _draw_group(axes, group, stages)
        _draw_all_groups(axes, pooled[pooled["arm"] == arm], stages)
    figure.axes[0].update_datalim([(0, end) for end in opinions.scale_ends])
    figure.axes[0].autoscale_view(scalex=False)
    set_number_ticks(figure.axes[0].yaxis)
    if needs_log_scale(drawn):
        figure.axes[0].set_yscale("log")
        label_plainly(figure.axes[0].yaxis)
    return finish(figure, opinions, inches, notes + _notes_on_all(opinions))


def _draw_group(axes: Axes, answers: pd.DataFrame, stages: Sequence[Stage]) -> None:
    readable = answers[answers["answered"]].astype({"value": float})
    if readable.empty:
        axes.text(0.5, 0.9, UNREADABLE, ha="center", color=GREY_TEXT, transform=axes.transAxes)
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
    for tail, alpha in BAND_TAILS:
        low = values.quantile(tail)
        high = values.quantile(1 - tail)
        label = f"the middle {1 - 2 * tail:.0%} of the members"
        axes.bar(x, high - low, bottom=low, width=0.6, color=COLOURS[0], alpha=alpha, label=label)
    axes.use_sticky_edges = False


def _of_choices(opinions: Opinions) -> Figure:
    answers = opinions.choices
    arms = arms_of(opinions)[opinions.part]
    along = "Round"
    if _is_one_round_in_turn(opinions):
        answers = answers.assign(round=answers["member"])
        along = "Member, in turn"
    stages = opinions.stages_in(answers)
    notes = [_note_on_groups(answers), *_notes_on_all(opinions)]
    if len(stages) == 1:
        return choices_once(opinions, answers, arms, notes)

    figure, inches = _panels(arms, stages, along, opinions.share_label)
    for axes, arm in zip(figure.axes, arms, strict=True):
        rows = answers[answers["arm"] == arm]
        counts = pd.crosstab([rows["measure"], rows["round"]], rows["category"])
        draw_shares(axes, opinions, counts.reindex(stages, fill_value=0), upright=True)
    return finish(figure, opinions, inches, notes)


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


def _panels(
    arms: Sequence[str], stages: Sequence[Stage], along: str, value_label: str
) -> tuple[Figure, float]:
    """Two arms to a row on one scale, with the stages along the bottom, and their height."""
    columns = min(len(arms), 2)
    rows = math.ceil(len(arms) / columns)
    plot_width = _PLOTS_WIDTH_INCHES / columns
    titles = [text.wrapped(arm, plot_width) for arm in arms]
    ticks = range(0, len(stages), math.ceil(len(stages) / _MOST_TICKS))
    all_names = _names_of(stages)
    names, rotation, name_inches = _fitted([all_names[tick] for tick in ticks], plot_width)
    is_one_measure = len({stage.measure for stage in stages}) == 1

    figure = Figure(layout="constrained")
    for place, title in enumerate(titles):
        axes = figure.add_subplot(
            rows, columns, place + 1, sharey=figure.axes[0] if place else None
        )
        axes.set_title(title)
        axes.set_xticks(ticks, names, rotation=rotation)
        axes.set_xlim(-0.5, len(stages) - 0.5)
        axes.tick_params(which="both", labelleft=place % columns == 0)
        if is_one_measure:
            axes.set_xlabel(along)

    text_inches = max(map(text.height_of, titles)) + name_inches + 2 * text.LINE_INCHES
    if is_one_measure:
        text_inches += text.LINE_INCHES
    inches = max(rows * _PLOT_INCHES, _LEAST_PLOTS_INCHES) + rows * text_inches
    figure.supylabel(text.wrapped(value_label, inches - text.MARGIN_INCHES))
    return figure, inches


def _fitted(names: Sequence[str], plot_width: float) -> tuple[list[str], int, float]:
    """The ticks' labels, the angle at which they do not touch, and the height that they take."""
    room = plot_width / len(names) - _TICK_GAP_INCHES
    words = [word for name in names for word in name.replace("-", "- ").split()]
    if max(map(text.width_of, words)) <= room:
        in_lines = [text.wrapped(name, room) for name in names]
        return in_lines, 0, max(map(text.height_of, in_lines))
    return list(names), 90, max(map(text.width_of, names))


def _names_of(stages: Sequence[Stage]) -> list[str]:
    measures = [stage.measure for stage in stages]
    if len(set(measures)) == 1:
        return [str(stage.round or "all") for stage in stages]
    steps = {measure: measure.partition("/")[0] for measure in measures}
    steps_suffice = len(set(steps.values())) == len(steps)
    names = []
    for stage in stages:
        name = text.shortened(steps[stage.measure] if steps_suffice else stage.measure, 20)
        names.append(name if measures.count(stage.measure) == 1 else f"{name} {stage.round}")
    return names
