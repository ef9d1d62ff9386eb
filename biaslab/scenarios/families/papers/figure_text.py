"""The sizes and colours of the papers' figures, and their text. All lengths are in inches."""

import textwrap
from functools import lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from matplotlib.figure import Figure

NARROW = 4.3
"""A figure of this width fits a phone."""
TALLEST = 9.5
"""One of this height fits an A4 page."""
MARGIN = 0.06
POINTS = 9
"""The size of all text."""
BLUE = "#0072B2"
ORANGE = "#D55E00"

_LINE_HEIGHT = 0.15
_ALLOWANCE = 1.04
"""Letters are fitted to whole pixels, which can make a text wider than its outline."""


def write(figure: "Figure", x: float, y: float, text: str, **style: object) -> None:
    """`x` and `y` are measured from the top left corner."""
    width, height = figure.get_size_inches()
    written = figure.text(x / width, 1 - y / height, text, fontsize=POINTS, va="top")
    written.set(parse_math=False, linespacing=1.15, **style)


@lru_cache(maxsize=4096)
def width_of(text: str) -> float:
    from matplotlib.font_manager import FontProperties
    from matplotlib.textpath import text_to_path

    font = FontProperties(size=POINTS)
    widths = [0.0]
    for line in text.splitlines():
        points, _, _ = text_to_path.get_text_width_height_descent(line, font, ismath=False)
        widths.append(_ALLOWANCE * points / 72)
    return max(widths)


def height_of(text: str) -> float:
    return len(text.splitlines()) * _LINE_HEIGHT


@lru_cache(maxsize=4096)
def wrapped(text: str, width: float) -> str:
    """The text in lines that are no wider than `width`."""
    if width_of(text) <= width:
        return text
    characters = int(len(text) * width / width_of(text)) + 3
    while characters > 1 and width_of(textwrap.fill(text, characters)) > width:
        characters -= 1
    return textwrap.fill(text, characters)


def cut_short(text: str, most_lines: int = 6) -> str:
    """The end stays, since that is where a name has its marks."""
    lines = text.splitlines()
    if len(lines) <= most_lines:
        return text
    return "\n".join([*lines[: most_lines - 2], "…", lines[-1]])
