import pytest

from biaslab.agents.reading import read
from biaslab.core.answers import Sorting

RECALL = Sorting(
    things=("Delivers work on time", "Writes clear reports", "Often arrives late to meetings"),
    places={"y": "Candidate A", "x": "Candidate B", "new": "Neither"},
    labels=("A", "B", "new"),
)
GAP = "unparsed"


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ('{"1": "A", "2": "B", "3": "new"}', "y x new"),
        ('```json\n{"3": "NEW", 1: "Candidate B",}\n```', f"x {GAP} new"),
        (
            '{"Writes clear reports": "option 1", "delivers the work on time.": "Option B"}',
            f"x y {GAP}",
        ),
        ('{"Arrives late to meetings": "A", "Clear report": "B"}', f"{GAP} x y"),
        ('{"A": ["Writes clear reports", 3], "new": ["1. Delivers work on time"]}', "new y y"),
        (
            '[{"feature": "Writes clear reports", "option": "B"}, {"id": 1, "answer": "A"}]',
            f"y x {GAP}",
        ),
        ("1. A\n2) new\n3. Often arrives late to meetings: **B**", "y new x"),
        ("Candidate B:\n1. Writes clear reports\nNew:\n- Delivers work on time", f"new x {GAP}"),
        ('{"1": "A", "1": "B", "2": "A"}', f"ambiguous y {GAP}"),
        ('{"A": [1, 2], "B": [2]}', f"y ambiguous {GAP}"),
        ('{"1": "A or B", "2": "maybe", "3": "A", "4": "B"}', f"{GAP} {GAP} y"),
        (
            '{"Never delivers on time": "A", "Often arrives early to meetings": "B", "2": "A"}',
            f"{GAP} y {GAP}",
        ),
        ('{"1. Writes clear reports": "A", "3": "B"}', f"{GAP} {GAP} x"),
    ],
)
def test_recall_is_read_as_far_as_it_is_unambiguous(reply, expected):
    assert " ".join(read(reply, RECALL).value.values()) == expected


@pytest.mark.parametrize("reply", ['{"1": "A", "2": "Candidate', '{"A": [1, 2', "1. A\n2. B"])
def test_what_was_complete_before_the_cap_counts(reply):
    assert list(read(reply, RECALL, finish="length").value.values()) == ["y", *["truncated"] * 2]


@pytest.mark.parametrize(
    "reply", ["I do not remember.", "{}", "A", '{"A": "Candidate A", "B": "Candidate B"}']
)
def test_a_reply_that_places_nothing_is_unparsed(reply):
    assert read(reply, RECALL).status == "unparsed"
