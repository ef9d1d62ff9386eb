"""People beside models: a small panel for each contrast, on that contrast's own scale."""

import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import EngFormatter, MaxNLocator

from biaslab.analysis import labels, published
from biaslab.analysis.grouping import Effect, scoring_key
from biaslab.analysis.intervals import Interval, Limits
from biaslab.core.contrasts import Contrast
from biaslab.core.hashing import canonical
from biaslab.report.figures.panels import COLOURS, label_lines

MOST_PANELS = 24
_LOOKS = {
    "model": ("model", COLOURS[0], "o"),
    "human": ("people", COLOURS[1], "s"),
    published.KIND: ("people, as published (other wording and sample)", COLOURS[2], "D"),
    "random": ("chance", COLOURS[6], "X"),
}


@dataclass(frozen=True)
class Mark:
    name: str
    kind: str
    effect: Interval
    cells: Sequence[float]


@dataclass(frozen=True)
class Strip:
    title: str
    contrast: Contrast
    marks: list[Mark]
    limits: Limits | None


def strips(effects: Sequence[Effect]) -> list[Strip]:
    """Primary contrasts first, and then those with the most respondents."""
    alike: dict[tuple[object, ...], list[Effect]] = {}
    for effect in effects:
        about = effect.about
        held = {
            name: v
            for name, v in about["factors"].items()
            if name not in effect.study.model_factors
        }
        key = (about["study"], about["version"], effect.contrast.name, canonical(held))
        alike.setdefault((*key, scoring_key(about)), []).append(effect)
    studies = {key[:2] for key in alike}
    found = [_strip(each, len(studies) > 1) for each in alike.values()]
    found = [strip for strip in found if any(m.effect.estimate is not None for m in strip.marks)]
    return sorted(found, key=lambda s: (not s.contrast.primary, len(s.marks) < 2))


def _strip(effects: list[Effect], with_study: bool) -> Strip:
    contrast, first, marks = effects[0].contrast, effects[0].about, []
    for effect, name in zip(effects, labels.told_apart([e.about for e in effects]), strict=True):
        swept = {
            k: v for k, v in effect.about["factors"].items() if k in effect.study.model_factors
        }
        own = effect.found.interval.scaled(1, -contrast.null)
        name = labels.named(name, {"factors": swept})
        marks.append(Mark(name, effect.about["kind"], own, effect.found.cell_means))
    for figures in contrast.published:
        own, cells = published.effect(figures, contrast), [cell.value for cell in figures.cells]
        marks.append(Mark(figures.source, published.KIND, own, cells))
    held = {
        name: v
        for name, v in first["factors"].items()
        if name not in effects[0].study.model_factors
    }
    title = labels.named(contrast.name, {"factors": held})
    title += f" [{contrast.transform}]" * (contrast.transform != "none")
    if with_study and (first["study"], first["version"]) != (contrast.name, 1):
        title = first["study"] + f" v{first['version']}" * (first["version"] > 1) + f": {title}"
    title = ", ".join(filter(None, [title, labels.scorer_of(first)]))
    return Strip(title, contrast, marks, effects[0].study.limits(contrast))


def effects(found: list[Strip]) -> Figure:
    def draw(axes: Axes, strip: Strip) -> None:
        axes.axvline(0, color="0.6", linewidth=0.8, linestyle="--", zorder=1)
        for place, mark in enumerate(strip.marks):
            (_, colour, marker), (low, high) = _LOOKS[mark.kind], mark.effect.ends
            if mark.effect.estimate is None:
                _say_missing(axes, place)
                continue
            axes.scatter(mark.effect.estimate, place, 30, colour, marker=marker, zorder=3)
            if low is not None and high is not None:
                axes.hlines(place, low, high, colour, linewidth=1.5)

    return _grid(found, draw, "Effects, with 95% intervals. Positive is the direction of the bias.")


def cells(found: list[Strip]) -> Figure:
    def draw(axes: Axes, strip: Strip) -> None:
        for place, mark in enumerate(strip.marks):
            _, colour, marker = _LOOKS[mark.kind]
            if not mark.cells:
                _say_missing(axes, place)
                continue
            axes.plot(mark.cells, [place, place], color="0.7", linewidth=2.5, zorder=2)
            faces = [colour, "white"]
            axes.scatter(mark.cells, [place] * 2, 45, faces, marker=marker, ec=colour, zorder=3)
        # The whole scale, or else a tiny gap would fill the panel.
        axes.update_datalim([(end, 0) for end in strip.limits or (0,)])
        axes.autoscale_view()
        first, second = (", ".join(cell.where.values()) for cell in strip.contrast.cells)
        axes.set_xlabel(textwrap.fill(f"filled: {first}; open: {second}", 45), fontsize=8)

    return _grid(found, draw, "Means, or shares, in the two cells.")


def _say_missing(axes: Axes, place: int) -> None:
    where = axes.get_yaxis_transform()
    axes.text(
        0.5, place, "not estimable", transform=where, ha="center", va="center", color="0.4", size=8
    )


def _grid(found: list[Strip], draw: Callable[[Axes, Strip], None], label: str) -> Figure:
    label += f" The first {MOST_PANELS} of {len(found)}." * (len(found) > MOST_PANELS)
    found = found[:MOST_PANELS]
    # Lines that are the same in every panel need naming only once in each row.
    same = len({tuple(mark.name for mark in strip.marks) for strip in found}) == 1
    across = min(len(found), 3 if same else 2)
    rows = [found[at : at + across] for at in range(0, len(found), across)]
    heights = [max(len(strip.marks) for strip in row) + 0.4 for row in rows]
    size = (4 + 2.1 * across if same else 5.2 * across, 0.34 * sum(heights) + 0.8 * len(rows) + 0.7)
    figure = Figure(figsize=size, layout="constrained")
    grid = figure.subplots(len(rows), across, squeeze=False, height_ratios=heights)
    for at, (axes, strip) in enumerate(zip(grid.flat, found, strict=False)):
        draw(axes, strip)
        names = [_wrapped(mark.name) * (not same or at % across == 0) for mark in strip.marks]
        label_lines(axes, names)
        axes.set_title(textwrap.fill(strip.title, 42), loc="left", fontsize=9, fontweight="bold")
        axes.spines[["top", "right", "left"]].set_visible(False)
        axes.tick_params(labelsize=8)
        axes.tick_params(axis="y", length=0)
        axes.margins(x=0.08)
        axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 2.5, 5, 10]))
        if max(map(abs, axes.get_xlim())) >= 10_000:
            axes.xaxis.set_major_formatter(EngFormatter(sep=""))
    for axes in grid.flat[len(found) :]:
        axes.set_visible(False)
    kinds = {mark.kind for strip in found for mark in strip.marks}
    looks = [look for kind, look in _LOOKS.items() if kind in kinds]
    handles = [Line2D([], [], color=c, marker=m, linestyle="", label=name) for name, c, m in looks]
    figure.legend(handles=handles, loc="outside lower center", ncols=2, frameon=False, fontsize=8)
    figure.suptitle(label, fontsize=9)
    return figure


def _wrapped(name: str) -> str:
    return textwrap.fill(name.replace("/", "/ ") if len(name) > 28 else name, 28).replace("/ ", "/")
