"""The figure of one prompt, with each token shaded by the attention that it drew."""

from collections.abc import Iterator
from typing import NamedTuple

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import Normalize
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from biaslab.analysis import labels
from biaslab.core.attention import Attended
from biaslab.interp.arms import Arm

_COLUMNS = 92
"""The number of characters in a line."""
_MOST_LINES = 40

# Lengths in inches.
_FIGURE_WIDTH = 8.4
_TEXT_WIDTH = 8.064  # `_TEXT_SHARE` of `_FIGURE_WIDTH`
_LINE_HEIGHT = 0.2
_MARGINS_HEIGHT = 1.3
_TEXT_BOTTOM = 0.75
_NOTE_BOTTOM = 0.15

# Shares of the figure's width.
_LEFT_MARGIN = 0.02
_TEXT_SHARE = 0.96

_POINTS_PER_INCH = 72
_CHARACTER_WIDTH = 0.602
"""The width of a character in matplotlib's monospace font, as a share of the font size."""
_FONT_SIZE = _TEXT_WIDTH * _POINTS_PER_INCH / _COLUMNS / _CHARACTER_WIDTH

_BOX_HEIGHT = 0.9
"""The height of a token's shade, as a share of its line."""
_SINK_GREY = "0.85"
_DARKEST_COLOUR = 0.75
"""How far along the colour map the shades go. The text is still legible on this one."""
_DARKEST_QUANTILE = 0.95
"""Tokens above this quantile all get the darkest shade. The last token and the template's tokens
draw so much attention that they would otherwise leave the rest blank."""


class _Box(NamedTuple):
    """The part of a token's text that stands on one line."""

    column: int
    line: int
    text: str
    attention: float | None
    """None for the sink, which is not shaded."""


def shaded_prompt(arm: Arm) -> Figure:
    """Draw the arm's first prompt, so that the example is not picked for what it shows."""
    row, attended = arm.turns[0]
    boxes = list(_lay_out(attended))
    all_lines = boxes[-1].line + 1
    lines = min(all_lines, _MOST_LINES)
    first_line = all_lines - lines

    text_height = _LINE_HEIGHT * lines
    height = text_height + _MARGINS_HEIGHT
    figure = Figure(figsize=(_FIGURE_WIDTH, height))
    axes = figure.add_axes((_LEFT_MARGIN, _TEXT_BOTTOM / height, _TEXT_SHARE, text_height / height))

    sink_attention, *other_attention = attended.shades
    scale = Normalize(0, float(np.quantile(other_attention, _DARKEST_QUANTILE)), clip=True)
    _draw_boxes(axes, [box for box in boxes if box.line >= first_line], scale)
    axes.set(xlim=(0, _COLUMNS), ylim=(all_lines - 0.5, first_line - 0.5))
    axes.axis("off")

    whose = labels.title_of(arm.identity)
    condition = labels.with_factors(arm.identity["condition"], arm.identity)
    axes.set_title(f"{whose}\n{condition}, item {row['item']}", loc="left", size=9)
    note = (
        "The last token's attention, as the mean over layers and heads. The darkest shade is "
        f"{scale.vmax:.2g} or more.\nThe sink (grey) has {sink_attention:.2f}."
    )
    if first_line > 0:
        note += " The start is cut."
    figure.text(_LEFT_MARGIN, _NOTE_BOTTOM / height, note, size=8)
    return figure


def _lay_out(attended: Attended) -> Iterator[_Box]:
    """Set the tokens in lines, which wrap when full and break at a newline, shown as ↵."""
    column = 0
    line = 0
    for position, (piece, shade) in enumerate(zip(attended.pieces, attended.shades, strict=True)):
        attention = None if position == 0 else shade
        for part in piece.replace("\n", "↵\n").splitlines(keepends=True):
            text = part.rstrip("\n")
            if column + len(text) > _COLUMNS:
                column = 0
                line += 1
            yield _Box(column, line, text, attention)
            if part.endswith("\n"):
                column = 0
                line += 1
            else:
                column += len(text)


def _draw_boxes(axes: Axes, boxes: list[_Box], scale: Normalize) -> None:
    oranges = matplotlib.colormaps["Oranges"]
    for box in boxes:
        corner = (box.column, box.line - _BOX_HEIGHT / 2)
        background = Rectangle(corner, width=len(box.text), height=_BOX_HEIGHT, linewidth=0)
        if box.attention is None:
            background.set_color(_SINK_GREY)
        else:
            background.set_color(oranges(_DARKEST_COLOUR * scale(box.attention)))
        axes.add_patch(background)
        axes.text(box.column, box.line, box.text, family="monospace", size=_FONT_SIZE, va="center")
