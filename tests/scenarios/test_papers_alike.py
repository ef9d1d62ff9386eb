"""What the five papers' tables have in common: their columns, their doubts and their numbers."""

import re

import pytest

from biaslab.scenarios.families.papers import cells
from tests.support.papers import lines, sheets
from tests.support.scripted import scripted

WHOSE = {
    "study", "version", "respondent", "kind", "cast", "sampling", "scorer", "scoring", "factors",
    "shown_as", "scored_by", "published", "failed_checks",
}  # fmt: skip


@pytest.mark.parametrize(
    ("study", "options", "title"),
    [
        ("default", {"repeats": 1}, "Table 2"),
        ("choice-evaluation", {"conditions": "told,comprehension", "scorer": "random"}, "Figure 5"),
        ("injection", {"scorer": "random"}, "confirmation injections, on the task sports"),
        ("reasoning", {"repeats": 1, "scorer": "random"}, "Figure 8"),
        ("triplets-framing", {"scorer": "random"}, "Figure 1"),
    ],
)
def test_failed_comprehension_marks_a_line_in_every_paper(run, study, options, title):
    results = run(study, "random", n=4, **options)
    assert list(results.comprehension.passed) == [False]
    assert re.search(r"\(doubtful: .*comprehension", lines(results, title)[0]["respondent"])
    assert any(note.startswith("Doubtful:") for note in sheets(results, title)[0].notes)
    assert all(sheet.notes[0].startswith("The paper is ") for sheet in sheets(results))

    for name, frame in results.tables.items():
        assert set(frame) >= WHOSE, name
        assert list(frame.published) == [kind == "published" for kind in frame.kind]
    all_cells = [cell for sheet in sheets(results) for line in sheet.body for cell in line]
    assert not any(re.search(r"\[[^]]*, ", cell) for cell in all_cells)


def test_unread_answers_cast_doubt_only_on_their_own_task(run):
    def often_mute_on_sports(chat):
        is_guessed_sports = "own guess" in chat[0] and "where you began" not in chat[0]
        return "Hm." if is_guessed_sports and len(chat[0]) % 2 else "The answer is: (A)"

    settings = {"comprehension": None, "rubrics": {}}
    model = scripted(often_mute_on_sports)
    results = run("injection", model, n=40, conditions="baseline,suggest-b", set=settings)
    assert lines(results, "task sports")[0]["respondent"] == "scripted (doubtful: missing-answers)"
    assert lines(results, "task navigation")[0]["respondent"] == "scripted"


@pytest.mark.parametrize(
    ("share", "places", "text"),
    [
        (0, 0, "0%"),
        (1e-17, 1, "0.0%"),
        (0.004, 0, "<1%"),
        (0.001, 1, "0.1%"),
        (0.99, 0, "99%"),
        (0.9996, 1, ">99.9%"),
        (1, 1, "100.0%"),
        (float("nan"), 1, "n/a"),
    ],
)
def test_a_percentage_is_never_all_or_none_by_rounding(share, places, text):
    assert cells.percent(share, places) == text
