"""Making a table in a paper's shape from its lines."""

from collections.abc import Callable, Sequence

import biaslab

from .doubts import name_in_a_table, notes_on_doubts
from .lines import Row
from .scorers import has_several_scorers, note_on_the_only_scorer
from .sources import note_on_the_paper

Columns = dict[str, Callable[[Row], str]]


def paper_table(
    results: "biaslab.StudyResults",
    lines: Sequence[Row],
    title: str | Callable[[Row], str],
    columns: Columns,
    notes: Sequence[str] | Callable[[Row], Sequence[str]],
) -> "biaslab.Table":
    """Published values are there for comparison, so with no measured line the table is empty."""
    import pandas as pd

    if all(line["published"] for line in lines):
        lines = []
    on_the_scorer = note_on_the_only_scorer(lines)

    def notes_of(line: Row) -> list[str]:
        own_notes = note_on_the_paper(title(line) if callable(title) else title)
        own_notes += notes(line) if callable(notes) else notes
        if line["published"]:
            return own_notes
        return [*own_notes, *on_the_scorer, *notes_on_doubts(results, line)]

    # The report gives the study and its version to every line, and so to the published ones too.
    frame = pd.DataFrame(list(lines)).drop(columns=["study", "version"], errors="ignore")
    return biaslab.Table(frame, title, columns, notes_of, section="paper")


def whose_columns(lines: Sequence[Row], header: str = "respondent") -> Columns:
    """The name with any doubt, and the scorer if the lines have several."""
    if has_several_scorers(lines):
        return {header: name_in_a_table, "scorer": lambda line: line["scored_by"]}
    return {header: name_in_a_table}


def which_study(results: "biaslab.StudyResults", stock_name: str) -> str:
    """The end of a title, which keeps a user's variant or a later version from the stock study."""
    ending = ""
    if results.study.name != stock_name:
        ending += f", {results.study.name}"
    if results.version > 1:
        ending += f", version {results.version}"
    return ending
