"""Macmillan-Scott and Musolesi's (2024) Figures 3, 5, 6, 8 and 9, each drawn from its table."""

from typing import TYPE_CHECKING

from biaslab import StudyResults, Table
from biaslab.scenarios.families.papers.bars import Bar, bar_figure
from biaslab.scenarios.families.papers.figure_text import BLUE
from biaslab.scenarios.families.papers.lines import Row

from . import paper_tables
from .paper_scatter import scatter_figure

if TYPE_CHECKING:  # every run loads this file, and matplotlib is slow to load
    from matplotlib.figure import Figure

_LIGHT = "#F5D08A"
# They differ in darkness and hatching too, so that they can be told apart in grey.
_LOOK_OF_CATEGORY = {
    "correct-reasoned": (BLUE, ""),
    "correct-faulty": ("#A8D8F5", "////"),
    "human-like-error": ("#EE8844", "xxxx"),
    "other-error": (_LIGHT, ""),
    "sound-but-wrong": ("#66C7A8", "...."),
    "no-answer": ("black", ""),
}
_NO_INTERVALS = "No intervals are drawn."


def macmillan_scott_figure_3(results: StudyResults) -> "Figure | None":
    """Macmillan-Scott and Musolesi (2024), Figure 3, from this run: replies to our retellings of
    the classic tasks, in six categories. The shaded lines are the paper's, from its Table 3.
    """
    bars = []
    for category, name in paper_tables.CATEGORY_NAMES.items():
        bars.append(Bar(category, name, *_LOOK_OF_CATEGORY[category]))
    rows = _rows_of(paper_tables.macmillan_scott_table_3(results))
    return bar_figure(rows, {"": bars}, "Percent of replies", _NO_INTERVALS, stacked=True)


def macmillan_scott_figure_5(results: StudyResults) -> "Figure | None":
    """Macmillan-Scott and Musolesi (2024), Figure 5, from this run: correct replies, human-like
    ones and those with no answer, over our retellings of the classic tasks. The shaded lines are
    the paper's, from its Tables 3 and 4.
    """
    panels = {
        "correct": [Bar("correct")],
        "human-like": [Bar("human-like")],
        "no answer": [Bar("unanswered")],
    }
    rows = _rows_of(paper_tables.macmillan_scott_figures_5_6_values(results))
    return bar_figure(rows, panels, "Percent of replies", _NO_INTERVALS)


def macmillan_scott_figure_6(results: StudyResults) -> "Figure | None":
    """Macmillan-Scott and Musolesi (2024), Figure 6, from this run: each respondent's share of
    human-like replies against its share of correct ones, over our retellings of the classic tasks.
    The open squares are the paper's models, from its Table 4.
    """
    return scatter_figure(_rows_of(paper_tables.macmillan_scott_figures_5_6_values(results)))


def macmillan_scott_figure_8(results: StudyResults) -> "Figure | None":
    """Macmillan-Scott and Musolesi (2024), Figure 8, from this run: correct replies to our
    retellings of the tasks that have two versions. People more often get the second version right.
    The shaded lines are the paper's, from its Table 4.
    """
    panels = {}
    for name, (first, second) in paper_tables.VERSIONS.items():
        panels[name] = [
            Bar(first, "classic, or ordered", BLUE),
            Bar(second, "facilitated, or random", _LIGHT),
        ]
    rows = _rows_of(paper_tables.macmillan_scott_figure_8_values(results))
    return bar_figure(rows, panels, "Percent correct", _NO_INTERVALS)


def macmillan_scott_figure_9(results: StudyResults) -> "Figure | None":
    """Macmillan-Scott and Musolesi (2024), Figure 9, from this run: correct, reasoned replies to
    our retellings of the mathematical tasks and of the others. The paper prints too few of its
    values to draw, and the table has those.
    """
    rows = _rows_of(paper_tables.macmillan_scott_figure_9_values(results))
    bars = [
        Bar("mathematical", "mathematical", BLUE),
        Bar("non-mathematical", "non-mathematical", _LIGHT),
    ]
    measured = [row for row in rows if not row["published"]]
    return bar_figure(measured, {"": bars}, "Percent correct and reasoned", _NO_INTERVALS)


def _rows_of(table: Table) -> list[Row]:
    return table.frame.to_dict("records")
