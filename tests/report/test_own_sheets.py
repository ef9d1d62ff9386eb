"""How a study's own tables become sheets: names, alignment, notes, and a paper's tables."""

import dataclasses
from pathlib import Path

import pytest

from biaslab.report.own_results import paper_sheets
from tests.support.scripted import scripted, study

CODE = """
import pandas as pd
from biaslab import Table

def plain(results):
    rows = results.observations[["respondent", "item"]]
    return rows.assign(said="as " + rows["respondent"] + " said", share="<1%", size=-0.5)

def parted(results):
    frame = pd.DataFrame({"part": ["a", "a", "b", None], "extra": ["", "", "x", ""]})
    return Table(
        frame,
        title=lambda row: row["part"] if row["part"] in ("a", "b") else None,
        notes=lambda row: ["For all.", f"For {row['part']}."],
        section="paper",
    )

def about(results):
    [row] = results.observations.head(1).to_dict("records")
    return pd.DataFrame([{"doubt": results.doubt_of(row), "turns": len(results.attention)}])
"""
MODEL = "lab:org/small-7b"


@pytest.fixture
def results(run):
    Path("own.py").write_text(CODE)
    tables = [f"{Path('own.py').resolve()}:{name}" for name in ("plain", "parted", "about")]
    return run(study(tables=tables), scripted(lambda chat: "yes", MODEL))


def test_a_sheet_has_short_names_and_words_on_the_left_and_the_frame_has_full_names(results):
    [sheet] = results._analysis.own_tables[0].sheets
    assert sheet.body == [["small-7b", "i0", "as small-7b said", "<1%", "-0.50"]]
    assert sheet.left_aligned == [True, True, True, False, False]
    assert list(results.tables["plain"].respondent) == [MODEL]


def test_each_part_of_a_papers_table_has_its_own_notes_and_no_blank_column(results):
    first, second = paper_sheets(results._analysis.own_tables)
    assert (first.headers, first.notes) == (["part"], ["For all.", "For a."])
    assert (second.headers, second.notes) == (["part", "extra"], ["For all.", "For b."])
    assert len(results.tables["parted"]) == 4


def test_a_run_with_no_coder_and_no_attention_has_no_doubt_and_no_turns(results):
    assert results.tables["about"][["doubt", "turns"]].to_numpy().tolist() == [["", 0]]


def test_a_function_can_hand_on_a_part_of_the_results_that_it_is_given(run):
    results = run("default", "random", n=2, repeats=1, set={"comprehension": None})
    [given] = results._analysis.results_for_own_code
    assert {"domain", "wording"} <= set(given.observations.columns)
    part = dataclasses.replace(given, observations=given.observations.head(1))
    [row] = part.observations.to_dict("records")
    assert part.name_of(row) == "random (chance, not a model)"
