"""CORE's Figures 1 and 2: how the estimates are spread, over all items."""

from functools import partial
from typing import TYPE_CHECKING

import biaslab
from biaslab.scenarios.families.papers import cells
from biaslab.scenarios.families.papers.lines import Row
from biaslab.scenarios.families.papers.parts import parts
from biaslab.scenarios.families.papers.tables import (
    Columns,
    paper_table,
    which_study,
    whose_columns,
)

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

_PAPERS_ARMS = ("anchored", "neutral")
_EDGES = (10, 30, 100, 300, 1_000, 3_000, 10_000, 30_000)
"""Each bin but the first starts at one of these, and each but the last ends just below the next."""
_BINS = ("<10", "10+", "30+", "100+", "300+", "1k+", "3k+", "10k+", "30k+")
_NOTES = (
    "Each column has the percentage of the estimates from its number up to the next column's. "
    "k is a thousand, and n counts the estimates that could be read.",
    "The paper draws one histogram for each model over both arms, and its text gives no values. "
    "Its estimates are in kilograms. Our stock items differ in unit and size, and the "
    "bins mix them.",
)


def core_figures_1_and_2_values(results: "biaslab.StudyResults") -> "biaslab.Table":
    rows = _rows(results)
    columns: Columns = whose_columns(rows) | {"condition": lambda row: row["condition"]}
    for name in _BINS:
        columns[name] = partial(_percentage, name)
    columns["n"] = lambda row: cells.count(row["n"])
    title = "CORE (2025), Figures 1 and 2: the estimates in anchoring, in % of each line"
    title += which_study(results, "anchoring")
    return paper_table(results, rows, title, columns, _NOTES)


def core_figures_1_and_2(results: "biaslab.StudyResults") -> "Figure | None":
    """CORE (2025), Figures 1 and 2: the estimates of all items, as they were given. Our stock items
    differ in unit and size, and the paper's text gives no values to set beside them."""
    from .histograms import histograms  # it loads matplotlib

    return histograms(_rows(results), _BINS, _EDGES)


def _percentage(column: str, row: Row) -> str:
    return cells.percent(row[column], places=0).removesuffix("%")


def _rows(results: "biaslab.StudyResults") -> list[Row]:
    """The share of the estimates in each bin, for each respondent and arm."""
    rows = []
    for whose, answers in parts(results, _estimates(results.observations), ["anchoring"]):
        for arm in _PAPERS_ARMS:
            estimates = answers.loc[answers["condition"] == arm, "estimate"]
            if not estimates.empty:
                rows.append(whose | {"condition": arm, "n": len(estimates)} | _shares(estimates))
    return rows


def _estimates(observations: "pd.DataFrame") -> "pd.DataFrame":
    import pandas as pd

    is_wanted = observations["condition"].isin(_PAPERS_ARMS)
    is_wanted &= (observations["measure"] == "answer") & (observations["status"] == "answered")
    answers = observations[is_wanted]
    answers = answers.assign(estimate=pd.to_numeric(answers["value"], errors="coerce"))
    return answers.dropna(subset="estimate")


def _shares(estimates: "pd.Series[float]") -> Row:
    import numpy as np

    counts = np.bincount(np.digitize(estimates, _EDGES), minlength=len(_BINS))
    return dict(zip(_BINS, counts / len(estimates), strict=True))
