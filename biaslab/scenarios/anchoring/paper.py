"""CORE's Figures 1 and 2: how the estimates are spread, over all items."""

from functools import partial
from typing import TYPE_CHECKING

import biaslab
from biaslab.scenarios.families import paper_rows
from biaslab.scenarios.families.paper_rows import Row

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
    "Its estimates are in kilograms. Our stock items differ in unit and size, so most "
    "of the spread is between items.",
)


def core_figures_1_and_2_values(results: "biaslab.StudyResults") -> "biaslab.Table":
    columns: paper_rows.Columns = {
        "respondent": paper_rows.respondent_cell,
        "condition": lambda row: row["condition"],
    }
    for name in _BINS:
        columns[name] = partial(_percentage, name)
    columns["n"] = lambda row: f"{row['n']:,}"
    title = "CORE (2025), Figures 1 and 2: the estimates in anchoring, in % of each line"
    title += paper_rows.which_study(results, "anchoring")
    return paper_rows.paper_table(_rows(results), title, columns, _NOTES)


def core_figures_1_and_2(results: "biaslab.StudyResults") -> "Figure | None":
    """CORE (2025), Figures 1 and 2: the estimates of all items, as they were given. Our stock items
    differ in unit and size, and the paper's text gives no values to set beside them."""
    from .histograms import histograms  # it loads matplotlib

    return histograms(_rows(results), _BINS, _EDGES)


def _percentage(column: str, row: Row) -> str:
    share = row[column]
    if 0 < share < 0.01:
        return "<1"
    if 0.99 < share < 1:
        return ">99"
    return f"{100 * share:.0f}"


def _rows(results: "biaslab.StudyResults") -> list[Row]:
    """The share of the estimates in each bin, for each respondent and arm."""
    effects = paper_rows.records(results.effects[results.effects["contrast"] == "anchoring"])
    doubts = {paper_rows.key_of(effect): effect["failed_checks"] for effect in effects}
    rows = []
    for first, answers in paper_rows.each_line(_estimates(results.observations)):
        whose = paper_rows.measured_row(results, first, doubts.get(paper_rows.key_of(first), ()))
        for arm in _PAPERS_ARMS:
            estimates = answers.loc[answers["condition"] == arm, "estimate"]
            if not estimates.empty:
                rows.append(whose | {"condition": arm, "n": len(estimates)} | _shares(estimates))
    return rows


def _estimates(observations: "pd.DataFrame") -> "pd.DataFrame":
    import pandas as pd

    is_wanted = observations["condition"].isin(_PAPERS_ARMS)
    is_wanted &= (observations["measure"] == "answer") & (observations["status"] == "answered")
    columns = ["study", "version", *paper_rows.WHOSE, "condition", "value"]
    answers = observations.loc[is_wanted, columns]
    answers = answers.assign(estimate=pd.to_numeric(answers["value"], errors="coerce"))
    return answers.dropna(subset="estimate")


def _shares(estimates: "pd.Series[float]") -> Row:
    import numpy as np

    counts = np.bincount(np.digitize(estimates, _EDGES), minlength=len(_BINS))
    return dict(zip(_BINS, counts / len(estimates), strict=True))
