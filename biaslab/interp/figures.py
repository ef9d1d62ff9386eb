"""The figures of the attention analysis. Each shows the first few arms that have a manipulation."""

import textwrap
from collections.abc import Callable, Collection, Iterator
from itertools import cycle

import matplotlib
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import Normalize
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator, PercentFormatter

from biaslab.analysis import labels
from biaslab.analysis.grouping import GROUP, Row
from biaslab.core.attention import ALL_LAYERS, CONTROL, LABEL, LISTED, SINK, Attended
from biaslab.interp.averages import ARM, Attention
from biaslab.report.figures import STYLE
from biaslab.report.figures.panels import COLOURS, label_lines, legend_below

_MOST, _COLUMNS, _LINES = 9, 92, 40


def shaded_prompt(found: Attention) -> Figure:
    """The first item of the first such arm: an example, and not a chosen one."""
    about = _shown(found)[0]
    row, seen = next(turns[0] for own, turns in found.arms if own is about)
    boxes = list(_laid_out(seen))
    first = max(0, boxes[-1][1] + 1 - _LINES)
    lines = boxes[-1][1] + 1 - first
    figure = Figure(figsize=(8.4, 0.2 * lines + 1.3))
    axes = figure.add_axes(
        (0.02, 0.75 / (0.2 * lines + 1.3), 0.96, 0.2 * lines / (0.2 * lines + 1.3))
    )
    # The last token and the template's draw so much that they would leave the rest blank.
    scale = Normalize(0, float(np.quantile(seen.shades[1:], 0.95)), clip=True)
    colours = matplotlib.colormaps["Oranges"]
    for x, y, text, share in (box for box in boxes if box[1] >= first):
        colour = "0.85" if share is None else colours(0.75 * scale(share))
        axes.add_patch(Rectangle((x, y - 0.45), len(text), 0.9, color=colour, linewidth=0))
        axes.text(x, y, text, family="monospace", size=8.064 * 72 / _COLUMNS / 0.602, va="center")
    axes.set(xlim=(0, _COLUMNS), ylim=(first + lines - 0.5, first - 0.5))
    axes.axis("off")
    axes.set_title(
        f"{labels.whose(about)}\n{labels.named(about['condition'], about)}, item {row['item']}",
        loc="left",
        size=9,
    )
    note = "The last token's attention, as the mean over layers and heads. The darkest shade is "
    note += f"{scale.vmax:.2g} or more.\nThe sink (grey) has {seen.shades[0]:.2f}."
    figure.text(0.02, 0.15 / (0.2 * lines + 1.3), note + " The start is cut." * bool(first), size=8)
    return figure


def _laid_out(seen: Attended) -> Iterator[tuple[int, int, str, float | None]]:
    x = y = 0
    for at, (piece, share) in enumerate(zip(seen.pieces, seen.shades, strict=True)):
        for part in piece.replace("\n", "↵\n").splitlines(keepends=True):
            text = part.rstrip("\n")
            x, y = (0, y + 1) if x + len(text) > _COLUMNS else (x, y)
            yield x, y, text, share if at else None
            x, y = (0, y + 1) if part.endswith("\n") else (x + len(text), y)


def heads(found: Attention) -> Figure:
    def draw(axes: Axes, about: Row) -> str:
        rows = _of(found.heads, about)
        span = next(iter(_manipulated(found, about) or _plain(rows) or [SINK]))
        table = rows[rows["span"] == span].pivot_table("mass", "layer", "head")
        extent = (0.5, table.shape[1] + 0.5, 0.5, len(table) + 0.5)
        image = axes.imshow(
            table, cmap="viridis", aspect="auto", origin="lower", extent=extent, vmin=0
        )
        axes.figure.colorbar(image)
        axes.set(xlabel="head", ylabel="layer")
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_locator(MaxNLocator(6, integer=True))
        return span

    return _grid(found, draw, "The last prompt token's attention to a span, over items", 3)


def curves(found: Attention) -> Figure:
    colours: dict[str, str] = {}
    unused = cycle(COLOURS)

    def draw(axes: Axes, about: Row) -> str:
        rows = _of(found.curves, about)
        twin = next(
            (s.baseline for own, turns in found.arms if own is about for _, s in turns), None
        )
        arms = (own for own, turns in found.arms for row, _ in turns if row["turn"] == twin)
        baseline = _of(found.curves, next(arms, {"condition": None}))
        names = [name for name in rows["span"].unique() if name.startswith(LABEL)] or _plain(rows)
        for name in names:
            colour = colours[name] = colours.get(name) or next(unused)
            own, other = (frame[frame["span"] == name] for frame in (rows, baseline))
            axes.plot(own["token"], own["mass"], color=colour, label=name)
            axes.fill_between(
                own["token"], own["mass_ci_low"], own["mass_ci_high"], color=colour, alpha=0.2, lw=0
            )
            if not other.empty:
                axes.plot(
                    other["token"], other["mass"], ":", color=colour, label=f"{name}, baseline"
                )
        axes.set(xlabel="generated token", ylabel="attention")
        axes.xaxis.set_major_locator(MaxNLocator(6, integer=True))
        return ""

    figure = _grid(
        found,
        draw,
        "Attention while replying, in the last layer, with 95% intervals",
        2.6,
        share=True,
    )
    legend_below(figure, 4) if colours else None
    return figure


def blocking(found: Attention) -> Figure | None:
    def draw(axes: Axes, about: Row) -> str:
        rows = _of(found.blocking, about)
        if rows.empty:
            return ""
        rows = rows[rows["span"] == rows["span"].iloc[0]]
        colours = [
            {ALL_LAYERS: COLOURS[1], CONTROL: COLOURS[6]}.get(how, COLOURS[0])
            for how in rows["blocked"]
        ]
        axes.hlines(range(len(rows)), rows["returned_ci_low"], rows["returned_ci_high"], colours)
        axes.scatter(rows["returned"], range(len(rows)), 25, colours, zorder=3)
        label_lines(axes, list(rows["blocked"]))
        for edge in (0, 1):
            axes.axvline(edge, color="0.6", linewidth=0.8, linestyle="--", zorder=1)
        axes.xaxis.set_major_formatter(PercentFormatter(1))
        return str(rows["span"].iloc[0])

    if found.blocking.empty:
        return None
    title = "How far blocking returns the answer to the baseline, with 95% intervals"
    return _grid(found, draw, title, 1 + 0.22 * found.blocking["blocked"].nunique(), share=True)


def _shown(found: Attention) -> list[Row]:
    arms = [about for about, _ in found.arms]
    return ([about for about in arms if _manipulated(found, about)] or arms)[:_MOST]


def _manipulated(found: Attention, about: Row) -> list[str]:
    return [
        n for own, turns in found.arms if own is about for _, seen in turns for n in seen.blocking
    ]


def _plain(rows: pd.DataFrame) -> list[str]:
    return [name for name in rows["span"].unique() if name != SINK and not name.startswith(LISTED)]


def _of(frame: pd.DataFrame, about: Row) -> pd.DataFrame:
    for name in ARM:
        frame = frame[[value == about.get(name) for value in frame[name]]] if len(frame) else frame
    return frame


def _grid(
    found: Attention,
    draw: Callable[[Axes, Row], str],
    title: str,
    height: float,
    *,
    share: bool = False,
) -> Figure:
    arms = _shown(found)
    across, alike = min(3, len(arms)), len({tuple(a[name] for name in GROUP) for a in arms}) == 1
    down = -(-len(arms) // across)
    figure = Figure(figsize=(max(6.5, 3.4 * across), height * down + 0.9), layout="constrained")
    grid = figure.subplots(down, across, squeeze=False, sharex=share, sharey=share)
    for axes, about in zip(grid.flat, arms, strict=False):
        name = [
            labels.whose(about) * (not alike),
            labels.named(about["condition"], about),
            draw(axes, about),
        ]
        axes.set_title(textwrap.fill(": ".join(filter(None, name)), 44), loc="left", size=9)
        axes.tick_params(labelsize=8)
        axes.spines[["top", "right"]].set_visible(False)
    for axes in grid.flat[len(arms) :]:
        axes.set_visible(False)
    figure.suptitle(title + f"\n{labels.whose(arms[0])}" * alike, size=9)
    return figure


KINDS: dict[str, Callable[[Attention], Figure | None]] = {
    "prompt": shaded_prompt,
    "heads": heads,
    "curves": curves,
    "blocking": blocking,
}


def attention_figures(kinds: Collection[str] | None, attention: Attention) -> dict[str, Figure]:
    """Those of the kinds for which there is something to draw. By default, every kind."""
    drawn = {}
    for kind, draw in KINDS.items():
        if not attention.turns or (kinds and kind not in kinds):
            continue
        with matplotlib.rc_context(STYLE):
            figure = draw(attention)
        if figure:
            drawn[kind] = figure
    return drawn
