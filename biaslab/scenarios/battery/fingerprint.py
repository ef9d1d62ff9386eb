"""The heat map of CORE's Table 2: respondents down the side, and paradigms across."""

from collections.abc import Sequence

from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from biaslab.scenarios.families.papers.cells import is_missing
from biaslab.scenarios.families.papers.figure_names import remark_on_doubts, remark_on_room
from biaslab.scenarios.families.papers.figure_text import POINTS
from biaslab.scenarios.families.papers.lines import Row
from biaslab.scenarios.families.papers.row_figure import Design, Line, row_figure

_CELL_WIDTH = 0.46
_CELL_HEIGHT = 0.2
_MOST_COLUMNS = 12
_DARK_POINTS = 60
"""Beyond so many percentage points, a cell is too dark for black text."""


def fingerprint(rows: Sequence[Row]) -> Figure | None:
    """None for a single paradigm, which makes no pattern."""
    measured = [row for row in rows if not row["published"]]
    has_a_number = any(not is_missing(row["delta"]) for row in measured)
    if len({row["contrast"] for row in measured}) < 2 or not has_a_number:
        return None

    titles = {row["paradigm"]: _column_title(row) for row in measured}
    paradigms = list(titles)[:_MOST_COLUMNS]
    design = Design(
        panel_titles=[titles[paradigm] for paradigm in paradigms],
        least_panel_width=_CELL_WIDTH,
        key=_key(measured, n_left_out=len(titles) - len(paradigms)),
        line_height=_CELL_HEIGHT,
        panel_gap=0,
        has_upright_titles=True,
    )
    frame = row_figure([_line_of(row) for row in rows], design)
    panel_of = dict(zip(paradigms, frame.panels, strict=True))
    for row in rows:
        if row["paradigm"] in panel_of and _line_of(row) in frame.y_of:
            _draw_cell(panel_of[row["paradigm"]], frame.y_of[_line_of(row)], row)
    return frame.figure


def _column_title(row: Row) -> str:
    if row["unit"] == "PP":
        return str(row["paradigm"])
    return f"{row['paradigm']}\n({row['unit']})"


def _line_of(row: Row) -> Line:
    heading = "The paper's values" if row["published"] else ""
    return Line(row["shown_as"], heading, row["published"])


def _key(measured: Sequence[Row], n_left_out: int) -> str:
    contrasts = {row["contrast"] for row in measured}
    sentences = [
        "Percentage points with the paper's signs, unless a unit is named. Red is in the direction "
        "of people's bias and blue against it, darkest at 100."
    ]
    if negative := sorted({row["contrast"] for row in measured if row["sign_of_bias"] < 0}):
        sentences.append(f"People's bias is negative in {' and '.join(negative)}.")
    if "anchoring" in contrasts:
        sentences.append("The paper's anchoring is in kg.")
    if doubts := remark_on_doubts(measured):
        sentences += [*doubts, "Such a cell is not coloured."]
    sentences += remark_on_room(n_left_out, "columns")
    sentences.append("Table 2 has the intervals.")
    return " ".join(sentences)


def _draw_cell(axes: Axes, y: float, row: Row) -> None:
    delta = row["delta"]
    is_coloured = row["unit"] == "PP" and not row["failed_checks"] and not is_missing(delta)
    toward_bias = row["sign_of_bias"] * delta
    ground = colormaps["RdBu_r"]((toward_bias + 100) / 200) if is_coloured else "none"
    corner = (0, y - _CELL_HEIGHT / 2)
    cell = Rectangle(corner, 1, _CELL_HEIGHT, facecolor=ground, edgecolor="0.75", linewidth=0.5)
    cell.set_clip_on(False)
    axes.add_patch(cell)
    ink = "white" if is_coloured and abs(delta) > _DARK_POINTS else "black"
    axes.text(
        0.5, y, _cell_text(row), color=ink, fontsize=POINTS, ha="center", va="center_baseline"
    )


def _cell_text(row: Row) -> str:
    if row["published"]:
        return str(row["delta_text"])
    if is_missing(row["delta"]):
        return "n/a"
    text = _short_number(row["delta"], is_points=row["unit"] == "PP")
    return f"{text}?" if row["failed_checks"] else text


def _short_number(value: float, *, is_points: bool) -> str:
    """At most five characters, as in -4.5, +120, +12k and +3e7."""
    size = abs(value)
    if size >= 99_500:
        return f"{value:+.0e}".replace("e+0", "e").replace("e+", "e")
    if size >= 999.5:
        return f"{value / 1000:+.0f}k"
    places = 0 if is_points or size >= 9.95 else 1
    if round(value, places) == 0:
        return "0"
    return f"{value:+.{places}f}"
