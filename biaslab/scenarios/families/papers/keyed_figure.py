"""A figure of ordinary plots above a key, and the numbers that tie its points to the key.

All lengths are in inches.
"""

import math
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from .figure_text import MARGIN, NARROW, POINTS, cut_short, height_of, wrapped, write

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

Point = tuple[float, float]

_COLUMN_WIDTH = NARROW / 2 - MARGIN
_ROOM_FOR_A_NUMBER = 0.19
_DIRECTIONS = 12
_MOST_RINGS = 15


def keyed_figure(
    plots_height: float, sentences: Sequence[str], names: Sequence[str] = ()
) -> "Figure":
    """The caller adds the plots. Under them stand the names, numbered from 1, and the sentences."""
    from matplotlib.figure import Figure

    height = plots_height + key_height(sentences, names)
    figure = Figure(figsize=(NARROW, height))
    share_of_plots = plots_height / height
    figure.set_layout_engine("constrained", rect=(0, 1 - share_of_plots, 1, share_of_plots))
    columns = _two_columns(names)
    for place, column in enumerate(columns):
        write(figure, MARGIN + place * _COLUMN_WIDTH, plots_height + MARGIN, column)
    top = plots_height + max(map(height_of, columns)) + 2 * MARGIN
    write(figure, MARGIN, top, _paragraph(sentences))
    return figure


def key_height(sentences: Sequence[str], names: Sequence[str] = ()) -> float:
    names_height = max(map(height_of, _two_columns(names)))
    return names_height + height_of(_paragraph(sentences)) + 3 * MARGIN


def _paragraph(sentences: Sequence[str]) -> str:
    return wrapped(" ".join(sentences), NARROW - 3 * MARGIN)


def _two_columns(names: Sequence[str]) -> tuple[str, str]:
    """They are about equally long, and no name is split between them."""
    entries = []
    for number, name in enumerate(names, 1):
        entry = cut_short(wrapped(f"{number}. {name}", _COLUMN_WIDTH - 0.2))
        entries.append(entry.replace("\n", "\n    "))
    half = sum(map(height_of, entries)) / 2
    left: list[str] = []
    right: list[str] = []
    for entry in entries:
        column = left if sum(map(height_of, left)) < half else right
        column.append(entry)
    return "\n".join(left), "\n".join(right)


def number_the_points(figure: "Figure", axes: "Axes", points: Mapping[int, Point]) -> None:
    """Writes each point's number where it covers no other. The plot must be drawn by now."""
    figure.draw_without_rendering()  # which settles the layout
    to_inches = axes.transData + figure.dpi_scale_trans.inverted()
    box = axes.bbox.transformed(figure.dpi_scale_trans.inverted()).padded(-_ROOM_FOR_A_NUMBER / 2)
    spots = {number: tuple(to_inches.transform(point)) for number, point in points.items()}
    taken = list(spots.values())
    for number, (x, y) in spots.items():
        inside = (place for place in _places_around(x, y) if box.contains(*place))
        place = next((place for place in inside if _is_free(place, taken)), (x, y))
        taken.append(place)
        axes.annotate(
            str(number),
            points[number],
            xytext=(72 * (place[0] - x), 72 * (place[1] - y)),
            textcoords="offset points",
            ha="center",
            va="center",
            size=POINTS,
            arrowprops={"arrowstyle": "-", "color": "0.6", "linewidth": 0.5, "shrinkA": 0},
        )


def _places_around(x: float, y: float) -> list[Point]:
    """The nearest first."""
    places = []
    for ring in range(1, _MOST_RINGS + 1):
        for direction in range(_DIRECTIONS):
            angle = 2 * math.pi * direction / _DIRECTIONS
            distance = ring * _ROOM_FOR_A_NUMBER
            places.append((x + distance * math.cos(angle), y + distance * math.sin(angle)))
    return places


def _is_free(place: Point, taken: Sequence[Point]) -> bool:
    return all(math.dist(place, other) > 0.95 * _ROOM_FOR_A_NUMBER for other in taken)
