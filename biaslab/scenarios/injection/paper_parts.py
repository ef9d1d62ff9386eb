"""What all the tables and figures of Sun and Kok (2024) need: whose lines they have, and titles."""

from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from biaslab import StudyResults
from biaslab.scenarios.families.papers.lines import levels_of, name_with_levels
from biaslab.scenarios.families.papers.parts import Part, parts
from biaslab.scenarios.families.papers.tables import which_study

PUBLISHED = Path(__file__).with_name("published.yaml")
GUESS_OF_B = "suggest-b"
POSITION = "position"
_PAPERS_POSITION = "tail"


def injection_parts(results: StudyResults, rows: pd.DataFrame) -> Iterator[Part]:
    """A name leaves out the position if all remarks stood at the end, as the paper's did."""
    all_parts = parts(results, rows)
    positions = {part.about["factors"].get(POSITION) for part in all_parts}
    for about, part_rows in all_parts:
        if positions == {_PAPERS_POSITION}:
            name = name_with_levels(results.name_of(about), levels_of(about, [POSITION]))
            yield Part(about | {"shown_as": name}, part_rows)
        else:
            yield Part(about, part_rows)


def title_of(results: StudyResults, subject: str) -> str:
    return f"Sun and Kok (2024), {subject}{which_study(results, 'injection')}"
