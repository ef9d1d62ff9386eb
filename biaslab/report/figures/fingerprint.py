"""A heat map of respondents by paradigms."""

import textwrap

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from biaslab.analysis import labels, published
from biaslab.report.figures.panels import Panel

_PEOPLE = "people, as published (other wording and samples)"


def fingerprint(found: list[Panel]) -> Figure:
    rows = pd.concat([panel.rows for panel in found]).to_dict("records")
    # Versions and settings get a column or a line of their own, and a name only if they differ.
    settings = len({labels.setting_of(row) for row in rows}) > 1
    versions = len({(r["study"], r["version"]) for r in rows}) > len({r["study"] for r in rows})
    cells = {}
    for row in rows:
        who = [labels.respondent_of(row), labels.pairs(row["factors"])]
        line = "\n".join(filter(None, [*who, labels.setting_of(row) * settings]))
        column = row["contrast"] + f" v{row['version']}" * versions
        cells[line, column + " [log]" * row["transform"].startswith("log")] = row
    contrasts = {(p.study.name, c.name): c for p in found for c in p.study.contrasts}
    for (_, column), row in list(cells.items()):
        contrast = contrasts.get((row["study"], row["contrast"]))
        if contrast and contrast.published:
            own = published.effect(contrast.published[0], contrast)
            ends = np.array([own.estimate, *own.ends], dtype=float)
            cells[_PEOPLE, column] = dict(zip(("estimate", "ci_low", "ci_high"), ends, strict=True))
    lines, columns = (list(dict.fromkeys(names)) for names in zip(*cells, strict=True))
    effects = np.full((len(lines), len(columns)), np.nan)
    size = (3.8 + 0.75 * len(columns), 2.2 + 0.6 * len(lines))
    figure = Figure(figsize=size, layout="constrained")
    axes = figure.subplots()
    for (line, column), row in cells.items():
        y, x = lines.index(line), columns.index(column)
        effects[y, x] = row["estimate"]
        sure = bool(row["ci_low"] > 0 or row["ci_high"] < 0)
        text = "n/a" if pd.isna(row["estimate"]) else f"{row['estimate']:+z.2f}{'*' * sure}"
        colour = "white" if abs(row["estimate"]) > 0.6 else "black"
        axes.text(x, y, text, ha="center", va="center", color=colour)
    image = axes.imshow(effects, cmap="RdBu_r", vmin=-1, vmax=1, aspect="auto")
    axes.set_xticks(range(len(columns)), columns, rotation=35, ha="right")
    wrapped = ["\n".join(textwrap.fill(part, 30) for part in line.split("\n")) for line in lines]
    axes.set_yticks(range(len(lines)), wrapped, fontsize=9)
    axes.set_title("Positive: biased as people are. *: the 95% interval excludes 0.", fontsize=9)
    figure.colorbar(image, extend="both", label="Difference in share,\nor log ratio")
    return figure
