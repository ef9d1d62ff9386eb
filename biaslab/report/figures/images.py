"""A figure as a small SVG image, for a page to hold."""

import base64
import io
import re
import warnings
from typing import Any, NamedTuple

import matplotlib
from matplotlib.figure import Figure

_PIXELS_PER_POINT = 96 / 72
# Text stays text, which is far smaller than its outlines, and lets the browser find a font for any
# script. With a fixed salt, the same figure gives the same bytes.
_SVG_STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",
    "svg.hashsalt": "biaslab",
    # The text is laid out in the first font. The others are as wide, or narrower.
    "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial"],
    "font.monospace": ["DejaVu Sans Mono", "Menlo", "Courier New"],
}
_NO_METADATA = dict.fromkeys(["Creator", "Date", "Format", "Type"])
_SIZE = re.compile(r'viewBox="0 0 ([\d.]+) ([\d.]+)"')
# A single one of these in a label would make the whole image unreadable.
_NOT_ALLOWED_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_SPACE_BETWEEN_TAGS = re.compile(r">\s*\n\s*<")


class Image(NamedTuple):
    address: str
    """A `data:` address, which holds the image itself."""
    width: int
    """In CSS pixels, as is the height."""
    height: int


def as_image(figure: Figure, *, trim: bool) -> Image:
    """`trim` moves the edges to what is drawn."""
    file = io.StringIO()
    with matplotlib.rc_context(_SVG_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the browser has more fonts
        edges: Any = "tight"
        if not trim:
            edges = figure.bbox_inches
            _lay_out_once(figure)
        figure.savefig(
            file, format="svg", metadata=_NO_METADATA, bbox_inches=edges, pad_inches=0.03
        )
    svg = _NOT_ALLOWED_IN_XML.sub("\N{REPLACEMENT CHARACTER}", file.getvalue())
    svg = _SPACE_BETWEEN_TAGS.sub("><", svg)
    size = _SIZE.search(svg)
    assert size  # matplotlib writes one into every SVG
    width, height = (round(float(points) * _PIXELS_PER_POINT) for points in size.groups())
    return Image(
        f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}", width, height
    )


def _lay_out_once(figure: Figure) -> None:
    """A figure that keeps its layout engine is drawn twice when it is saved."""
    engine = figure.get_layout_engine()
    if engine is not None:
        engine.execute(figure)
        figure.set_layout_engine(None)
