"""The frame of a figure with a line for each respondent, and panels side by side.

It fits a phone if it can, and an A4 page always. All lengths are in inches.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import TYPE_CHECKING, NamedTuple

from .figure_names import remark_on_room
from .figure_text import (
    MARGIN,
    NARROW,
    POINTS,
    TALLEST,
    cut_short,
    height_of,
    width_of,
    wrapped,
    write,
)

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_WIDE = 7.0
_HEADING_PADDING = 0.1
_FEW_LINES = 8
_TICKS_HEIGHT = 0.25
_LEGEND_COLUMNS = 2
_LEGEND_LINE_HEIGHT = 0.21


class Line(NamedTuple):
    name: str
    heading: str = ""
    """Neighbouring lines with one heading stand under it together."""
    is_published: bool = False


@dataclass(frozen=True)
class Design:
    """What a figure has around its lines."""

    panel_titles: Sequence[str]
    least_panel_width: float
    axis_label: str = ""
    """Without one, the panels have no scale."""
    key: str = ""
    """The sentences at the foot."""
    legend: Sequence["Artist"] = ()
    line_height: float = 0.2
    panel_gap: float = 0.12
    has_upright_titles: bool = False


class RowFigure(NamedTuple):
    figure: "Figure"
    panels: list["Axes"]
    y_of: dict[Line, float]
    """The middle of each line that there was room for. It counts inches, downward."""


@dataclass(frozen=True)
class _Layout:
    design: Design
    lines: Sequence[Line]
    width: float
    name_width: float
    """0 if each name stands above its line."""
    n_left_out: int = 0

    @property
    def panel_width(self) -> float:
        n_panels = len(self.design.panel_titles)
        room = self.width - 2 * MARGIN - self.name_width
        return room / n_panels - self.design.panel_gap

    def across(self, text: str) -> str:
        return wrapped(text, self.width - 3 * MARGIN)

    def name(self, line: Line) -> str:
        room = self.name_width or self.width - 2 * MARGIN
        return cut_short(wrapped(line.name, room - MARGIN))

    @property
    def titles(self) -> list[str]:
        if self.design.has_upright_titles:
            return [cut_short(wrapped(title, 1.6), 3) for title in self.design.panel_titles]
        return [cut_short(wrapped(title, self.panel_width)) for title in self.design.panel_titles]

    @property
    def key(self) -> str:
        return self.across(" ".join([*remark_on_room(self.n_left_out), self.design.key]))

    @property
    def legend_height(self) -> float:
        return _LEGEND_LINE_HEIGHT * ceil(len(self.design.legend) / _LEGEND_COLUMNS)

    @property
    def head_height(self) -> float:
        if self.design.has_upright_titles:
            return max(map(width_of, self.titles)) + 2 * MARGIN
        return max(map(height_of, self.titles)) + 2 * MARGIN

    @property
    def foot_height(self) -> float:
        height = self.legend_height + height_of(self.key) + 2 * MARGIN
        if self.design.axis_label:
            height += _TICKS_HEIGHT + height_of(self.across(self.design.axis_label))
        return height

    def heading_height(self, place: int) -> float:
        """0 unless the line in that place begins a section."""
        heading = self.lines[place].heading
        if not heading or (place > 0 and self.lines[place - 1].heading == heading):
            return 0
        return height_of(self.across(heading)) + _HEADING_PADDING

    def line_height(self, line: Line) -> float:
        name_height = height_of(self.name(line))
        if self.name_width:
            return max(self.design.line_height, name_height + 0.04)
        return self.design.line_height + name_height + 0.04

    @property
    def body_height(self) -> float:
        headings = sum(self.heading_height(place) for place in range(len(self.lines)))
        return headings + sum(self.line_height(line) for line in self.lines)

    @property
    def height(self) -> float:
        return self.head_height + self.body_height + self.foot_height


def row_figure(lines: Sequence[Line], design: Design) -> RowFigure:
    """Empty panels, with all that stands around them. Published lines come last, on grey."""
    from matplotlib.figure import Figure

    measured = [line for line in dict.fromkeys(lines) if not line.is_published]
    published = [line for line in dict.fromkeys(lines) if line.is_published]
    headings = list(dict.fromkeys(line.heading for line in measured))
    measured.sort(key=lambda line: headings.index(line.heading))
    layout = _fitting_layout(measured, published, design)

    figure = Figure(figsize=(layout.width, layout.height))
    y_of = _write_lines(figure, layout)
    panels = [_panel(figure, layout, place) for place in range(len(design.panel_titles))]
    _write_foot(figure, layout)
    return RowFigure(figure, panels, y_of)


def _fitting_layout(measured: list[Line], published: list[Line], design: Design) -> _Layout:
    lines = [*measured, *published]
    longest_name = max(width_of(line.name) for line in lines) + 2 * MARGIN
    least_for_panels = len(design.panel_titles) * (design.least_panel_width + design.panel_gap)

    room_for_names = NARROW - 2 * MARGIN - least_for_panels
    narrow_layouts = []
    # Names above the lines leave several panels the whole width, if there is height to spare.
    prefers_names_above = len(design.panel_titles) > 1 and len(lines) <= _FEW_LINES
    if room_for_names >= longest_name and not prefers_names_above:
        narrow_layouts.append(_Layout(design, lines, NARROW, longest_name))
    if room_for_names >= 0:
        narrow_layouts.append(_Layout(design, lines, NARROW, name_width=0))
    if room_for_names >= 1:
        narrow_layouts.append(_Layout(design, lines, NARROW, room_for_names))
    for layout in narrow_layouts:
        if layout.height <= TALLEST:
            return layout

    name_width = max(1, min(longest_name, _WIDE - 2 * MARGIN - least_for_panels))
    width = min(_WIDE, max(NARROW, name_width + least_for_panels + 2 * MARGIN))
    most_that_could_fit = int(TALLEST / design.line_height)
    for n_shown in range(min(len(measured), most_that_could_fit), 0, -1):
        shown = [*measured[:n_shown], *published]
        layout = _Layout(design, shown, width, name_width, len(measured) - n_shown)
        if layout.height <= TALLEST:
            break
    return layout


def _write_lines(figure: "Figure", layout: _Layout) -> dict[Line, float]:
    has_grid = bool(layout.design.axis_label)
    y_of = {}
    y = 0.0
    for place, line in enumerate(layout.lines):
        if heading_height := layout.heading_height(place):
            _band(figure, layout.head_height + y, heading_height, line, covers_panels=has_grid)
            top = layout.head_height + y + _HEADING_PADDING * 0.7
            write(figure, MARGIN, top, layout.across(line.heading), style="italic")
            y += heading_height

        height = layout.line_height(line)
        name = layout.name(line)
        top = layout.head_height + y
        _band(figure, top, height, line, covers_panels=False)
        if layout.name_width:
            write(figure, MARGIN, top + (height - height_of(name)) / 2 + 0.015, name)
            y_of[line] = y + height / 2
        else:
            _band(figure, top, height - layout.design.line_height, line, covers_panels=has_grid)
            write(figure, MARGIN, top + 0.05, name)
            y_of[line] = y + height - layout.design.line_height / 2
        y += height
    return y_of


def _band(figure: "Figure", top: float, height: float, line: Line, *, covers_panels: bool) -> None:
    """The ground of a strip across the figure. Behind text, it hides the panels' grid."""
    from matplotlib.patches import Rectangle

    colour = "0.9" if line.is_published else "white"
    corner = (0, figure.get_figheight() - top - height)
    band = Rectangle(corner, figure.get_figwidth(), height, transform=figure.dpi_scale_trans)
    band.set(color=colour, linewidth=0, zorder=1 if covers_panels else -1)
    figure.add_artist(band)


def _panel(figure: "Figure", layout: _Layout, place: int) -> "Axes":
    design = layout.design
    step = layout.panel_width + design.panel_gap
    left = MARGIN + layout.name_width + place * step + design.panel_gap / 2
    width, height = figure.get_size_inches()
    box = (
        left / width,
        layout.foot_height / height,
        layout.panel_width / width,
        layout.body_height / height,
    )
    axes = figure.add_axes(box, facecolor="none")
    axes.set_ylim(layout.body_height, 0)
    axes.set_yticks([])
    axes.spines[["top", "left", "right"]].set_visible(False)
    axes.tick_params(labelsize=POINTS)
    if not design.axis_label:
        axes.set_axis_off()

    title = layout.titles[place]
    middle = left + layout.panel_width / 2
    rotation = 90 if design.has_upright_titles else 0
    bottom = layout.head_height - MARGIN
    write(figure, middle, bottom, title, ha="center", va="bottom", rotation=rotation)
    return axes


def _write_foot(figure: "Figure", layout: _Layout) -> None:
    design = layout.design
    y = figure.get_figheight() - layout.foot_height
    if design.axis_label:
        label = layout.across(design.axis_label)
        write(figure, layout.width / 2, y + _TICKS_HEIGHT, label, ha="center")
        y += _TICKS_HEIGHT + height_of(label)
    if design.legend:
        figure.legend(
            handles=design.legend,
            loc="center",
            bbox_to_anchor=(0.5, 1 - (y + layout.legend_height / 2) / figure.get_figheight()),
            ncols=_LEGEND_COLUMNS,
            frameon=False,
            fontsize=POINTS,
        )
        y += layout.legend_height
    write(figure, MARGIN, y + MARGIN, layout.key)
