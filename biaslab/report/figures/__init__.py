"""The figures that studies declare, and those that every study has."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any

import matplotlib
import pandas as pd
from matplotlib.figure import Figure

from biaslab.analysis.grouping import Effect, Studies
from biaslab.report.figures import by_contrast
from biaslab.report.figures.dumbbell import dumbbell
from biaslab.report.figures.fingerprint import fingerprint
from biaslab.report.figures.forest import forest
from biaslab.report.figures.histograms import histograms
from biaslab.report.figures.lines import lines
from biaslab.report.figures.panels import Panel, panels
from biaslab.report.figures.shares import shares

_KINDS: dict[str, tuple[str, Callable[[list[Panel]], Figure]]] = {
    "dumbbell": ("summaries", dumbbell),
    "fingerprint": ("effects", fingerprint),
    "histograms": ("observations", histograms),
    "lines": ("effects", lines),
    "forest": ("effects", forest),
    "shares": ("summaries", shares),
}
DECLARED = tuple(_KINDS)
KINDS = (*_KINDS, "effects", "cells")
STYLE: dict[Any, Any] = {"text.parse_math": False, "font.size": 10, "figure.dpi": 150}


def figures(
    kinds: Collection[str],
    frames: Callable[[str], pd.DataFrame],
    studies: Studies,
    effects: Sequence[Effect],
) -> Iterator[tuple[str, Figure]]:
    """Each of the kinds for which there is something to draw."""
    declared = {figure.kind for study in studies.values() for figure in study.figures}
    strips = by_contrast.strips(effects)
    pairs = [s for s in strips if [cell.weight for cell in s.contrast.cells] == [1, -1]]
    with matplotlib.rc_context(STYLE):
        drawn: dict[str, Figure] = {
            kind: draw(found)
            for kind, (frame, draw) in _KINDS.items()
            if kind in kinds and kind in declared
            if (found := list(panels(frames(frame), studies, kind)))
        }
        if "effects" in kinds and strips:
            drawn["effects"] = by_contrast.effects(strips)
        if "cells" in kinds and pairs:
            drawn["cells"] = by_contrast.cells(pairs)
    yield from drawn.items()
