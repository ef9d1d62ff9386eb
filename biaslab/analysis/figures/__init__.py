"""The figures that studies declare."""

from collections.abc import Callable, Iterator
from typing import Any

import matplotlib
import pandas as pd
from matplotlib.figure import Figure

from biaslab.analysis.figures.dumbbell import dumbbell
from biaslab.analysis.figures.fingerprint import fingerprint
from biaslab.analysis.figures.forest import forest
from biaslab.analysis.figures.histograms import histograms
from biaslab.analysis.figures.panels import Panel, panels
from biaslab.analysis.figures.shares import shares
from biaslab.analysis.tables import Studies

_KINDS: dict[str, tuple[str, Callable[[list[Panel]], Figure]]] = {
    "dumbbell": ("summaries", dumbbell),
    "fingerprint": ("effects", fingerprint),
    "histograms": ("observations", histograms),
    "forest": ("effects", forest),
    "shares": ("summaries", shares),
}
STYLE: dict[Any, Any] = {"text.parse_math": False, "font.size": 10, "figure.dpi": 150}


def figures(frames: dict[str, pd.DataFrame], studies: Studies) -> Iterator[tuple[str, Figure]]:
    """Each kind of figure for which there is something to draw."""
    for kind, (frame, draw) in _KINDS.items():
        if found := list(panels(frames[frame], studies, kind)):
            with matplotlib.rc_context(STYLE):
                figure = draw(found)
            yield kind, figure
