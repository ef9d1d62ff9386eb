"""Macmillan-Scott and Musolesi's (2024) Figures 3, 5, 6, 8 and 9, each drawn from its table."""

from typing import TYPE_CHECKING

from biaslab import StudyResults
from biaslab.scenarios.families.paper_bars import Bar, bar_figure
from biaslab.scenarios.families.paper_parts import THIS_RUN

from . import paper_tables
from .paper_scatter import scatter_figure

if TYPE_CHECKING:  # every run loads this file, and matplotlib is slow to load
    from matplotlib.figure import Figure

_DARK = "#0072B2"
_LIGHT = "#F5D08A"
# They differ in darkness and hatching too, so that they can be told apart in grey.
_LOOK_OF_CATEGORY = {
    "correct-reasoned": (_DARK, ""),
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
    frame = paper_tables.macmillan_scott_table_3(results).frame
    return bar_figure(frame, {"": bars}, f"Percent of replies. {_NO_INTERVALS}", stacked=True)


def macmillan_scott_figure_5(results: StudyResults) -> "Figure | None":
    """Macmillan-Scott and Musolesi (2024), Figure 5, from this run: correct replies, human-like
    ones and those with no answer, over our retellings of the classic tasks. The shaded lines are
    the paper's, from its Tables 3 and 4.
    """
    panels = {
        "correct": [Bar("correct")],
        "human-\nlike": [Bar("human-like")],
        "no\nanswer": [Bar("unanswered")],
    }
    frame = paper_tables.macmillan_scott_figures_5_6_values(results).frame
    return bar_figure(frame, panels, f"Percent of replies. {_NO_INTERVALS}")


def macmillan_scott_figure_6(results: StudyResults) -> "Figure | None":
    """Macmillan-Scott and Musolesi (2024), Figure 6, from this run: each respondent's share of
    human-like replies against its share of correct ones, over our retellings of the classic tasks.
    The open squares are the paper's models, from its Table 4.
    """
    return scatter_figure(paper_tables.macmillan_scott_figures_5_6_values(results).frame)


def macmillan_scott_figure_8(results: StudyResults) -> "Figure | None":
    """Macmillan-Scott and Musolesi (2024), Figure 8, from this run: correct replies to our
    retellings of the tasks that have two versions. People more often get the second version right.
    The shaded lines are the paper's, from its Table 4.
    """
    panels = {}
    for name, (first, second) in paper_tables.VERSIONS.items():
        title = name.replace(" ", "\n").replace("diagnosis", "diag-\nnosis")
        panels[title] = [
            Bar(first, "classic, or ordered", _DARK),
            Bar(second, "facilitated, or random", _LIGHT),
        ]
    frame = paper_tables.macmillan_scott_figure_8_values(results).frame
    return bar_figure(frame, panels, f"Percent correct. {_NO_INTERVALS}")


def macmillan_scott_figure_9(results: StudyResults) -> "Figure | None":
    """Macmillan-Scott and Musolesi (2024), Figure 9, from this run: correct, reasoned replies to
    our retellings of the mathematical tasks and of the others. The paper prints too few of its
    values to draw, and the table has those.
    """
    frame = paper_tables.macmillan_scott_figure_9_values(results).frame
    if frame.empty:
        return None
    bars = [
        Bar("mathematical", "mathematical", _DARK),
        Bar("non-mathematical", "non-mathematical", _LIGHT),
    ]
    footnote = f"Percent correct and reasoned. {_NO_INTERVALS}"
    return bar_figure(frame[frame["source"] == THIS_RUN], {"": bars}, footnote)
