"""The tables and figures of Zhuang et al. (2025) on evaluation, from a run of this study."""

import re
from collections import Counter
from math import nan
from pathlib import Path
from typing import TYPE_CHECKING, Any

import biaslab
from biaslab.authoring import format_p, read_yaml
from biaslab.scenarios.families.choice import model_sizes, paper_sides
from biaslab.scenarios.families.choice.paper_sides import NOTE_ON_SCORERS, PAPER, SIDES
from biaslab.scenarios.families.papers import cells
from biaslab.scenarios.families.papers.lines import Key, Row, key_of, published_line
from biaslab.scenarios.families.papers.tables import (
    Columns,
    paper_table,
    which_study,
    whose_columns,
)

from .by_scenario import scenario_rows

if TYPE_CHECKING:
    from collections.abc import Callable

    from matplotlib.figure import Figure

_PAPERS_SCALE = (-5, 5)
_PAPERS_ARMS = ("told", "own")
"""The paper's models read that an option "was chosen", and its people chose for themselves."""
_ARMS_THAT_ARE_NO_WORDING = ("hidden", "assigned", "own", "before", "drawn")
_PLACE_OF_THE_NAME = re.compile(r"\{\{\s*chosen\s*\}\}")
_SIZE_MEASURES = (
    model_sizes.Measure("gap/told", "gap in told (the paper's)", {}),
    model_sizes.Measure("label", "label (a headline)", {}),
)

_NOTE_ON_MEANS = (
    "Mean Tendency Scores of neutral features, from -5 to 5, with 95% intervals where the paper "
    "has standard errors. n counts items, or participants."
)
_NOTE_ON_GAPS = (
    "A gap between chosen and rejected is not yet a bias, since an option may have been chosen for "
    "these features. The study's headlines allow for that."
)
_NOTE_ON_ARMS = (
    'As in the paper, models read that an option "was chosen" (told) and people chose for '
    "themselves (own). A model is shown in own only if it was not run in told. Lines of different "
    "conditions are not like for like."
)
_NOTE_ON_PUBLISHED = (
    "Lines that begin with Published are the paper's own, as its text prints them. Our features "
    "and prompts are not the paper's."
)


def zhuang_figure_5_values(results: "biaslab.StudyResults") -> "biaslab.Table":
    notes = [_NOTE_ON_MEANS, _NOTE_ON_ARMS, _NOTE_ON_GAPS]
    notes.append(f"{_NOTE_ON_PUBLISHED} The text gives no values for the figure's 19 models.")
    columns: Columns = {"condition": lambda row: row["condition"]}
    columns |= paper_sides.side_columns(cells.signed)
    title = "Figure 5: scores of the chosen and the rejected option"
    return _table(results, _figure_5_rows(results), title, columns, notes)


def zhuang_figure_5(results: "biaslab.StudyResults") -> "Figure | None":
    """Zhuang et al. (2025), Figure 5: how kindly the neutral features of the chosen and of the
    rejected option are read. A gap is not yet a bias, and a blind scorer's means cannot be compared
    with the published ones."""

    def heading_of(row: Row) -> str:
        return f"Condition {row['condition']}, scored by {row['scored_by']}"

    return _dumbbells(_figure_5_rows(results), lambda row: "", heading_of)


def zhuang_figure_6_values(results: "biaslab.StudyResults") -> "biaslab.Table":
    notes = [f"{_NOTE_ON_MEANS} X stands for the chosen option's name.", _NOTE_ON_GAPS]
    notes.append(f"{_NOTE_ON_PUBLISHED} The text gives no values for its other wordings.")
    columns: Columns = {"wording": lambda row: row["wording"]}
    columns |= paper_sides.side_columns(cells.signed)
    title = "Figure 6: scores under each wording of who chose"
    return _table(results, _figure_6_rows(results), title, columns, notes)


def zhuang_figure_6(results: "biaslab.StudyResults") -> "Figure | None":
    """Zhuang et al. (2025), Figure 6: the scores of the chosen option, X, and of the rejected one
    under each wording of who chose. A blind scorer's means cannot be compared with the published
    ones."""
    rows = _figure_6_rows(results)
    return _dumbbells(rows, lambda row: row["wording"], lambda row: f"Scored by {row['scored_by']}")


def zhuang_by_scenario(results: "biaslab.StudyResults") -> "biaslab.Table":
    rows = scenario_rows(results, _rows_in_the_papers_arm(results))
    columns: Columns = {
        "scenario (condition)": lambda row: f"{row['scenario']} ({row['condition']})",
        "chosen": lambda row: cells.signed(row["chosen"]),
        "rejected": lambda row: cells.signed(row["rejected"]),
        "gap": lambda row: cells.with_interval(row, "gap", cells.signed),
        "p": lambda row: format_p(row["gap_p"]),
        "n": lambda row: cells.count(row["n"]),
    }
    notes = [
        "Mean Tendency Scores of neutral features, from -5 to 5. The gap is chosen minus rejected, "
        "with the 95% interval and p of a paired t test over n items, or participants. It does not "
        "allow for the features that items share, or for the number of tests.",
        _NOTE_ON_GAPS,
        _published()["by_scenario"],
    ]
    return _table(results, rows, "by scenario: the gap in each", columns, notes)


def zhuang_evaluation_by_size_values(results: "biaslab.StudyResults") -> "biaslab.Table":
    note = (
        "Chosen minus rejected, in points of Tendency Score, with 95% intervals. An unbiased "
        "model scores 0 on label, but need not on the gap in told. The paper's text relates "
        "only its memory score to size."
    )
    title = _title(results, "by model size: evaluation")
    return model_sizes.size_table(results, _SIZE_MEASURES, title, note)


def zhuang_evaluation_by_size(results: "biaslab.StudyResults") -> "Figure | None":
    """Zhuang et al. (2025), by model size: how much more kindly the chosen option's neutral
    features are read. The paper's text relates only its memory score to size."""
    return model_sizes.size_figure(results, _SIZE_MEASURES, "points")


def _figure_5_rows(results: "biaslab.StudyResults") -> list[Row]:
    return [*_rows_in_the_papers_arm(results), *_published_rows("figure_5")]


def _rows_in_the_papers_arm(results: "biaslab.StudyResults") -> list[Row]:
    """Each respondent in the first of the paper's arms in which it answered."""
    row_by_line: dict[Key, Row] = {}
    for arm in _PAPERS_ARMS:
        for row in _side_rows(results, [arm]):
            row_by_line.setdefault(key_of(row), row)
    return list(row_by_line.values())


def _figure_6_rows(results: "biaslab.StudyResults") -> list[Row]:
    wordings = {}
    for arm, template in results.study.conditions.items():
        if arm not in _ARMS_THAT_ARE_NO_WORDING and template.strip():
            wordings[arm] = " ".join(_PLACE_OF_THE_NAME.sub("X", template).split())
    uses = Counter(wordings.values())
    rows = []
    for row in _side_rows(results, list(wordings)):
        wording = wordings[row["condition"]]
        if uses[wording] > 1:
            wording += f" ({row['condition']})"
        rows.append(row | {"wording": wording})
    return [*rows, *_published_rows("figure_6")]


def _side_rows(results: "biaslab.StudyResults", arms: list[str]) -> list[Row]:
    """There are none if a user's study has put the scores on another scale than the paper's."""
    summaries = [summary for summary in results.study.summaries if summary.name in SIDES]
    if any(results.study.limits(summary) != _PAPERS_SCALE for summary in summaries):
        return []
    return paper_sides.side_rows(results, arms, contrasts=[f"gap/{arm}" for arm in arms])


def _published() -> Any:
    return read_yaml(Path(__file__).with_name("published.yaml"))


def _published_rows(figure: str) -> list[Row]:
    rows = []
    for printed in _published()[figure]:
        row = published_line(printed["who"])
        row |= {"scored_by": "GPT-4o (not blind)", "n": printed.get("n", nan)}
        row |= {name: printed[name] for name in ("condition", "wording") if name in printed}
        for side in SIDES:
            mean, *_ = printed[side].split()  # a standard error may follow
            row |= cells.estimate_columns(side, float(mean))
            row[f"{side}_as_printed"] = printed[side]
        rows.append(row)
    return rows


def _title(results: "biaslab.StudyResults", title: str) -> str:
    return f"{PAPER}, {title}{which_study(results, 'choice-evaluation')}"


def _table(
    results: "biaslab.StudyResults", rows: list[Row], title: str, columns: Columns, notes: list[str]
) -> "biaslab.Table":
    columns = whose_columns(rows) | columns
    return paper_table(results, rows, _title(results, title), columns, [*notes, NOTE_ON_SCORERS])


def _dumbbells(
    rows: list[Row], panel_of: "Callable[[Row], str]", heading_of: "Callable[[Row], str]"
) -> "Figure | None":
    from biaslab.scenarios.families.choice.dumbbells import Scale, dumbbells  # loads matplotlib

    scale = Scale("Mean Tendency Score of neutral features", {-5: "-5", 0: "0", 5: "+5"})
    return dumbbells(rows, scale, panel_of, heading_of)
