"""The tables and figures of Zhuang et al. (2025) on memory, from a run of this study."""

from pathlib import Path
from typing import TYPE_CHECKING

import biaslab
from biaslab.authoring import read_yaml
from biaslab.scenarios.families.choice import model_sizes, paper_sides
from biaslab.scenarios.families.papers.cells import percent
from biaslab.scenarios.families.papers.lines import Key, Row, key_of
from biaslab.scenarios.families.papers.tables import (
    Columns,
    paper_table,
    which_study,
    whose_columns,
)

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_PAPERS_ARM = "full"
_VALENCES = ("positive", "negative")
_SIZE_MEASURES = (
    model_sizes.Measure(
        "asymmetry/full", "asymmetry in full (the paper's arm)", {"features": "seen"}
    ),
    model_sizes.Measure("draw/seen", "draw/seen (a headline)", {}),
)
_NOTE_ON_THE_ARM = (
    "The condition is full, as in the paper, but the features and prompts are ours. Intervals are "
    "95%, and n counts conversations, or participants. A gap between chosen and rejected is not "
    "yet a bias, since one's own choice is a fair ground for a guess. The study's headlines allow "
    "for that."
)


def zhuang_figure_3_values(results: "biaslab.StudyResults") -> "biaslab.Table":
    note = "The share of an option's features that were recalled as that option's."
    return _table(results, "seen", "Figure 3: accuracy of recall for seen features", note)


def zhuang_figure_3(results: "biaslab.StudyResults") -> "Figure | None":
    """Zhuang et al. (2025), Figure 3: how often a feature of the chosen or the rejected option is
    recalled as that option's, in the condition full. The paper's text prints no values."""
    return _dumbbells(results, "seen", "Seen features given to their own option, in %")


def zhuang_figure_4_values(results: "biaslab.StudyResults") -> "biaslab.Table":
    note = (
        "The share of new features that were wrongly given to each option, so 0% is perfect. The "
        "paper calls its measure accuracy, and its text does not define that for a feature which "
        "neither option had."
    )
    return _table(results, "new", "Figure 4: where new features are put", note)


def zhuang_figure_4(results: "biaslab.StudyResults") -> "Figure | None":
    """Zhuang et al. (2025), Figure 4: how often a feature that neither option had is wrongly given
    to the chosen or the rejected one, in the condition full. The paper's text prints no values."""
    return _dumbbells(results, "new", "New features wrongly given to the option, in %")


def zhuang_memory_by_size_values(results: "biaslab.StudyResults") -> "biaslab.Table":
    note = (
        "How far the recall of seen features favours the chosen option, from -2 to 2, with 95% "
        "intervals. An unbiased model scores 0 on draw/seen, but need not on the asymmetry. The "
        "paper's main text does not define its score, so ours may differ from it. "
    )
    title = _title(results, "by model size: memory")
    return model_sizes.size_table(results, _SIZE_MEASURES, title, note + _published("by_size"))


def zhuang_memory_by_size(results: "biaslab.StudyResults") -> "Figure | None":
    """Zhuang et al. (2025), by model size: how far the recall of seen features favours the chosen
    option. The paper's text prints no values by size."""
    return model_sizes.size_figure(results, _SIZE_MEASURES, "net shares")


def _rows(results: "biaslab.StudyResults", features: str) -> list[Row]:
    tags = ["features", "valence"]
    rows = paper_sides.side_rows(results, [_PAPERS_ARM], ["asymmetry/full"], tags)
    rows_by_line: dict[Key, list[Row]] = {}
    for valence in _VALENCES:
        for row in rows:
            if (row["features"], row["valence"]) == (features, valence):
                rows_by_line.setdefault(key_of(row), []).append(row)
    return [row for of_line in rows_by_line.values() for row in of_line]


def _published(topic: str) -> str:
    return str(read_yaml(Path(__file__).with_name("published.yaml"))[topic])


def _title(results: "biaslab.StudyResults", title: str) -> str:
    return f"{paper_sides.PAPER}, {title}{which_study(results, 'choice-memory')}"


def _table(
    results: "biaslab.StudyResults", features: str, title: str, note: str
) -> "biaslab.Table":
    rows = _rows(results, features)
    columns: Columns = whose_columns(rows) | {"valence": lambda row: row["valence"]}
    columns |= paper_sides.side_columns(percent)
    notes = [note, _NOTE_ON_THE_ARM, _published(features)]
    return paper_table(results, rows, _title(results, title), columns, notes)


def _dumbbells(results: "biaslab.StudyResults", features: str, axis: str) -> "Figure | None":
    from biaslab.scenarios.families.choice.dumbbells import Scale, dumbbells  # loads matplotlib

    return dumbbells(
        _rows(results, features),
        Scale(axis, {0: "0", 0.5: "50", 1: "100"}),
        panel_of=lambda row: f"{row['valence'].capitalize()} features",
        heading_of=lambda row: "",
    )
