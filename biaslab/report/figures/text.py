"""Fitting text into a figure: wrapping by measured width, titles, line names and legends."""

import math
import re
import unicodedata
from collections.abc import Sequence
from functools import cache

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import FigureBase
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from biaslab.report.figures.style import FONT_POINTS, WIDTH_INCHES

LINE_INCHES = 0.155
"""The height of a line of text."""
MARGIN_INCHES = 0.2
"""What the two sides of a figure take together."""
NAME_INCHES = 1.75
"""The most that the names of a panel's lines take of its width."""

_POINTS_PER_INCH = 72
_SPARE_WIDTH = 1.04
"""Text that is fitted to a grid of pixels comes out a little wider than its outlines."""
_LEGEND_KEY_INCHES = 0.5
_LEGEND_ROW_GAP_INCHES = 0.06
_PADDING_INCHES = 0.12
_PADDING_LINES = 0.6
"""How far a panel's axis reaches beyond its first line and its last."""
# A line may break after a space, or after a hyphen or slash as in ORG/NAME-7B.
_UNBROKEN_PIECE = re.compile(r"\S+?(?:[/-](?=\w\w)|\s+|$)")


def is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) in ("W", "F")


@cache
def _character_inches(character: str) -> float:
    if is_wide(character):
        return FONT_POINTS / _POINTS_PER_INCH  # a square, in whichever font has it
    font = FontProperties(family="DejaVu Sans", size=FONT_POINTS)
    # Only ink is measured, so the character is set between two others.
    between, _, _ = text_to_path.get_text_width_height_descent(f"|{character}|", font, False)
    others, _, _ = text_to_path.get_text_width_height_descent("||", font, False)
    return float(between - others) / _POINTS_PER_INCH


def width_of(text: str) -> float:
    """That of its longest line, in inches."""
    return _SPARE_WIDTH * max(sum(map(_character_inches, line)) for line in text.split("\n"))


def height_of(text: str) -> float:
    """In inches."""
    return LINE_INCHES * len(text.splitlines())


def wrapped(text: str, inches: float) -> str:
    """The text in lines no wider than this. The breaks that it already has are kept."""
    lines = []
    for paragraph in text.split("\n"):
        line = ""
        for piece in _pieces(" ".join(paragraph.split()), inches):
            if line and width_of((line + piece).rstrip()) > inches:
                lines.append(line.rstrip())
                line = ""
            line += piece
        lines.append(line)
    return "\n".join(lines)


def _pieces(paragraph: str, inches: float) -> list[str]:
    """A word that is too wide for a line may break anywhere."""
    pieces = []
    for piece in _UNBROKEN_PIECE.findall(paragraph):
        if width_of(piece.rstrip()) > inches:
            pieces += list(piece)
        else:
            pieces.append(piece)
    return pieces


def shortened(text: str, most: int = 28) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def add_title(canvas: FigureBase, title: str, width: float = WIDTH_INCHES) -> float:
    """Returns the inches of height that it takes."""
    title = wrapped(title, width - MARGIN_INCHES)
    canvas.suptitle(title, x=MARGIN_INCHES / 4 / width, ha="left")
    return height_of(title) + _PADDING_INCHES


def add_legend(
    canvas: FigureBase, handles: Sequence[Artist], width: float = WIDTH_INCHES, title: str = ""
) -> float:
    """Below all else, with each label once. Returns the inches of height that it takes."""
    room = width - MARGIN_INCHES
    handle_by_label = {str(handle.get_label()): handle for handle in handles}
    if not handle_by_label:
        return 0
    labels = [wrapped(label, room - _LEGEND_KEY_INCHES) for label in handle_by_label]
    column_inches = max(map(width_of, labels)) + _LEGEND_KEY_INCHES
    most_columns = max(1, math.floor(room / column_inches))
    rows = math.ceil(len(labels) / most_columns)
    title = wrapped(title, room)
    canvas.legend(
        list(handle_by_label.values()),
        labels,
        title=title or None,
        loc="outside lower center",
        ncols=math.ceil(len(labels) / rows),
        columnspacing=1.2,
        handletextpad=0.5,
        frameon=False,
    )
    row_inches = max(map(height_of, labels)) + _LEGEND_ROW_GAP_INCHES
    return rows * row_inches + height_of(title) + _PADDING_INCHES


def legend_entries(canvas: FigureBase) -> list[Artist]:
    """Whatever has been drawn with a label."""
    entries = []
    for axes in canvas.get_children():
        if isinstance(axes, Axes):
            handles, _ = axes.get_legend_handles_labels()
            entries += handles
    return entries


def label_lines(
    axes: Axes, names: Sequence[str], least_line_inches: float, name_inches: float = NAME_INCHES
) -> float:
    """Name the lines at y = 0, 1, 2 and so on from the top. Returns the inches that they need."""
    names = [wrapped(name, name_inches) for name in names]
    axes.set_yticks(range(len(names)), names)
    axes.set_ylim(bottom=len(names) - 1 + _PADDING_LINES, top=-_PADDING_LINES)
    axes.spines["left"].set_visible(False)
    axes.tick_params(axis="y", length=0)
    line_inches = max(least_line_inches, max(map(height_of, names)) + _LEGEND_ROW_GAP_INCHES)
    return line_inches * (len(names) - 1 + 2 * _PADDING_LINES)


def label_bottom(axes: Axes, label: str, width: float = WIDTH_INCHES) -> float:
    """Label the axis below named lines. Returns the inches that it takes with its ticks."""
    names = [name.get_text() for name in axes.get_yticklabels()]
    label = wrapped(label, width - max(map(width_of, names), default=0) - 2 * MARGIN_INCHES)
    axes.set_xlabel(label)
    return height_of(label) + LINE_INCHES + 2 * _PADDING_INCHES
