"""A terminal's table keeps its words and numbers whole, at any usual width."""

import io

import pytest
from rich.console import Console

from biaslab.report.sheets import Sheet
from biaslab.report.terminal import Printout

HEADERS = "contrast|respondent|effect|reference's|difference|95% interval|p|margin|verdict|note"
ROWS = [
    "framing|random (chance, not a model)|-20.0 pp|+28.7 pp|-48.7 pp|[-80.9 to -9.9]|0.009|"
    "±10 pp|less biased|",
    "anchor/chicago|SmolLM2-135M-Instruct|+1,000,250 inhabitants|+1,964,484 inhabitants|"
    "-964,234 inhabitants|[-2,000,111 to +71,643]|0.502|±0.1 inhabitants|undecided|1,2,3,4",
]
WIDE = Sheet("comparison", "Title", HEADERS.split("|"), [row.split("|") for row in ROWS])


def printed(sheet, width):
    output = io.StringIO()
    Console(file=output, width=width).print(Printout(lambda _: [sheet], notes=[]))
    return output.getvalue()


@pytest.mark.parametrize("width", range(50, 200, 3))
def test_no_word_is_broken_or_lost(width):
    text = printed(WIDE, width)
    words = " ".join([HEADERS, *ROWS]).replace("|", " ").split()
    assert {word for word in text.split() if "─" not in word} == {"Title", *words}
    assert max(map(len, text.splitlines())) <= width


def test_each_part_of_a_split_table_names_its_rows():
    parts = printed(WIDE, 100).split("\n\n")
    assert len(parts) > 1
    assert all("anchor/chicago" in part and "SmolLM2-135M-Instruct" in part for part in parts)


def test_a_table_whose_words_fit_stays_in_one_piece():
    assert printed(WIDE, 135).count("contrast") == 1


def test_a_word_that_is_wider_than_the_terminal_is_folded():
    sheet = Sheet("names", "Title", ["address", "n"], [["x" * 150, "12"]])
    text = printed(sheet, 80)
    assert text.count("x") == 150
    assert "12" in text
